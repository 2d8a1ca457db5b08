//! Bringing sounds, position logs and curves into a project.

mod log;

pub(crate) use log::fit_shot_to_logs;
