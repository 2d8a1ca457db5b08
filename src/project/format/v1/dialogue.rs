//! The cast and the scenes in format 1.

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::shot::Motion;
use super::wave::{Tags, Wave};

/// The languages, the cast, the scenes and the waves.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dialogue {
    pub languages: Vec<String>,
    pub tags: Vec<String>,
    pub file_name_template: String,
    pub length_limit: f64,
    pub loudness_limit: f64,
    /// Each entry is a language and a folder of its recordings.
    pub folders: Vec<(String, String)>,
    pub voices: Vec<Voice>,
    pub actors: Vec<Actor>,
    pub scenes: Vec<Scene>,
    /// Waves are sorted by id, so that those added on two branches seldom land on the same line.
    pub waves: Vec<Wave>,
}

/// Someone who speaks, or is spoken to.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    pub id: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub export_name: String,
    pub gender: Gender,
    pub plurality: Plurality,
    pub performer: String,
    pub tags: Tags,
}

/// A voice's grammatical gender.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Gender {
    Neuter,
    Masculine,
    Feminine,
    Mixed,
}

/// Whether a voice is one person or several.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Plurality {
    Singular,
    Plural,
}

/// A character, with a voice for each of its states.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    pub id: String,
    pub name: String,
    pub voices: Vec<String>,
    pub current: String,
}

/// A conversation, with the places of those in it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub id: String,
    pub name: String,
    pub profile: Option<String>,
    pub cast: Vec<Placement>,
    pub steps: Vec<Step>,
}

/// Where one actor of a scene stands or moves.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub actor: String,
    pub facing: f64,
    pub path: Motion,
}

/// One turn to speak in a scene.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub wave: String,
    pub speaker: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub listeners: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub each: bool,
    pub gap: f64,
    /// Each entry is the id of an actor and the id of their new voice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changes: Vec<(String, String)>,
}
