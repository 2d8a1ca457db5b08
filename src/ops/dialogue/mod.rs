//! What a user can do with dialogue.

mod accept;
mod change_counts;
mod export;
mod holes;
mod import;
mod link;
mod merge_voices;
mod named_lines;
mod near_names;
mod orphans;
mod paste;
mod po_export;
mod proposal;
mod recordings;
mod resolve;
mod review;
mod search;
mod sheets;
mod takes;
mod word_diff;

pub(crate) use accept::{AcceptTakes, accept_takes, minor_changes};
pub(crate) use export::{DialogueExport, ExportFormat, ExportOptions};
pub(crate) use holes::{Hole, HoleCause, HoleFinder, HoleKind};
pub use import::import;
pub(crate) use link::link;
pub(crate) use merge_voices::MergeVoices;
pub(crate) use orphans::Orphan;
pub(crate) use paste::Paste;
pub(crate) use proposal::Change;
pub use proposal::Proposal;
pub(crate) use recordings::{LanguageReport, Measurements, Recording, RecordingsReport};
pub(crate) use resolve::Resolve;
pub(crate) use review::{ReviewTakes, list_takes};
pub(crate) use word_diff::{Passage, word_diff};
