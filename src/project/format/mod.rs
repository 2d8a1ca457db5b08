//! The `.passby` file: RON, laid out so that one edit changes few lines.
//!
//! Each format version has a schema that never changes once it is released. A new version gets a
//! module of its own, which reuses the structs that it leaves unchanged, and a migration from the
//! version before. Only the newest schema is mapped to the model.

mod file;
mod mapping;
mod markers;
mod syntax_error;
mod v1;
mod v2;

pub use file::{EXTENSION, parse, read, read_text, to_text, write};
pub(crate) use file::{UPGRADE_NOTE, is_outdated, text_for};
pub(crate) use markers::{mark_differences, mark_whole};
