//! What is expected of recordings, and where they have come from.

use std::path::PathBuf;

use super::error::DialogueError;
use super::template;
use crate::units::{Setting, Unit};

/// What is expected of recordings, and where they have come from.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    /// The pattern of a recording's file name, such as `{speaker}_{line}`.
    pub template: String,
    /// How much longer than the source a translation may run, in percent.
    pub length_limit: f64,
    /// How far a take may lie from the median loudness of its voice, in loudness units.
    pub loudness_limit: f64,
    /// The folders that recordings were linked from. A sound in one that no line uses is an orphan.
    pub folders: Vec<LinkedFolder>,
}

/// A folder of recordings in one language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkedFolder {
    pub language: String,
    pub path: PathBuf,
}

impl Delivery {
    pub(crate) const LENGTH_LIMIT: Setting =
        Setting::new("Length limit", Unit::PERCENT, 0.0, 1000.0);
    pub(crate) const LOUDNESS_LIMIT: Setting =
        Setting::new("Loudness limit", Unit::LOUDNESS, 0.0, 60.0);
}

impl Default for Delivery {
    fn default() -> Self {
        Self {
            template: "{line}".to_owned(),
            length_limit: 10.0,
            loudness_limit: 3.0,
            folders: Vec::new(),
        }
    }
}

/// Refuses a template that would not give a legal file name on every system.
pub fn check_template(template: &str) -> Result<(), DialogueError> {
    if template::is_valid(template) { Ok(()) } else { Err(DialogueError::InvalidTemplate) }
}
