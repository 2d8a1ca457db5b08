//! Script and cast sheets: Passby's, Unreal's, Yarn Spinner's, and whatever a writer has made.

mod columns;
mod entry;
mod field;
mod guess;
mod listeners;
mod mapping;
mod quoting;
mod reader;
mod titles;
mod unreal;

pub(crate) use columns::{
    CAST_COLUMNS, CLIPBOARD_COLUMNS, COVERAGE_COLUMNS, RECORDING_COLUMNS, SCRIPT_COLUMNS,
};
pub(crate) use entry::Entry;
pub(crate) use field::Field;
pub(crate) use listeners::Listeners;
pub use mapping::Mapping;
pub(crate) use mapping::{Dialect, MappedColumn};
pub(crate) use reader::SheetReader;

/// The extensions that a file dialog offers for sheets.
pub(crate) const EXTENSIONS: &[&str] = &["csv", "xlsx", "tsv", "txt"];
