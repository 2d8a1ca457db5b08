//! Waves and their lines in format 1. Defaults are left out, to keep large files small.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::defaults::is_default;

/// The value of each tag, by the tag's name.
pub type Tags = BTreeMap<String, String>;

/// One thing to say, with a context for each speaker and audience.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    pub id: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub export_name: String,
    /// The wave's rank among the waves. Ties go by id.
    pub order: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mature: bool,
    pub contexts: Vec<Context>,
}

/// The lines that one speaker says to one audience.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Context {
    pub speaker: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub listeners: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whole_group_only: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Tags,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shuffled: bool,
    pub lines: Vec<Line>,
}

/// One variation, with its version in each language.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cut: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub file_name: Option<String>,
    pub languages: BTreeMap<String, Version>,
}

/// A line's text and recordings in one language.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Version {
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub subtitle: String,
    #[serde(skip_serializing_if = "is_default")]
    pub translated_from: String,
    #[serde(skip_serializing_if = "is_default")]
    pub status: Status,
    #[serde(skip_serializing_if = "is_default")]
    pub audio: Audio,
    /// Each entry is a file and the text that it was recorded against.
    #[serde(skip_serializing_if = "is_default")]
    pub takes: Vec<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    pub chosen: usize,
}

/// Where a version's sound comes from.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Audio {
    #[default]
    Own,
    /// The fields are the id of a wave and the id of a line in it.
    SameAs(String, String),
    NotNeeded,
}

/// How far the recording of a version has come.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Unrecorded,
    Scratch,
    Final,
    Rerecord,
}
