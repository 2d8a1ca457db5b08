//! gettext's PO files, in the form that Unreal's localisation gives them.
//!
//! A message's context is a namespace and a key, its id is the source text, and comments say who
//! speaks to whom. A subtitle is a message of its own, under the line's key and a suffix.

mod message;
mod read;
mod write;

pub(super) use read::{COLUMNS, complete, parse};
pub use write::write;

/// The extensions of a translation and of a template.
pub const EXTENSIONS: &[&str] = &["po", "pot"];
