//! How complete each language is, and which recordings stand out.

mod copies;
mod excerpts;
mod flags;
mod measurements;
mod pace;
mod report;

pub use measurements::Measurements;
pub use report::{LanguageReport, Recording, RecordingsReport};
