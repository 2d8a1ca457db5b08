//! Bringing sounds, position logs and curves into a project.

mod classify;
mod curve;
mod curve_file;
mod log;
mod sound;

pub(crate) use classify::{FileKind, LogOrCurves, classify, read_log_or_curves};
pub(crate) use curve::{CurveImport, audit};
pub(crate) use curve_file::RemapError;
pub use curve_file::{Candidate, CurveFile};
pub(crate) use log::{fit_shot_to_logs, shot_of_log};
pub(crate) use sound::{add_take, change_sound, shot_of_sound};
