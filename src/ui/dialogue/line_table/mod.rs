//! The table of lines.

mod clipboard;
mod columns;
mod query;
mod rows;
mod selection;
mod table;
mod toolbar;

pub use table::LineTable;
