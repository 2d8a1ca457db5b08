//! Operations on a project's file as a whole.

mod create;
mod demo;
mod merge;
mod relink;

pub(crate) use create::create;
pub use demo::demo;
pub(crate) use demo::save_with_demo_audio;
pub(crate) use merge::MergeFiles;
pub(crate) use relink::Relink;
