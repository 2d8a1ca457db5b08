//! Remembered exports in format 1.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Export {
    pub output: String,
    pub content: Content,
    pub digest: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Content {
    Curve { profile: String, format: CurveFormat, tolerance: f64, object: String },
    Code { profile: String, language: CodeLanguage },
    Dialogue { format: DialogueFormat, language: Option<String> },
}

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

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CodeLanguage {
    Cpp,
    Csharp,
    Gdscript,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum DialogueFormat {
    Json,
    WwiseDialogueEvents,
    WwisePlayEvents,
    Unreal,
}
