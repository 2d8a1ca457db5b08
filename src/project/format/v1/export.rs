//! Remembered exports in format 1.

use serde::{Deserialize, Serialize};

/// An export that the project remembers.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Export {
    pub output: String,
    pub content: Content,
    pub digest: u64,
}

/// What a remembered export writes.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Content {
    Curve { profile: String, format: CurveFormat, tolerance: f64, object: String },
    Code { profile: String, language: CodeLanguage },
    Dialogue { format: DialogueFormat, language: Option<String> },
}

/// The format of an exported curve.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CurveFormat {
    Csv,
    Json,
    Wwise,
    UnrealTable,
    UnrealJson,
    UnrealFloat,
    Unity,
    Godot,
    Fmod,
}

/// The language of the game's code.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CodeLanguage {
    Cpp,
    Csharp,
    Gdscript,
}

/// The format of dialogue that is exported for a game.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum DialogueFormat {
    Json,
    WwiseDialogueEvents,
    WwisePlayEvents,
    Unreal,
}
