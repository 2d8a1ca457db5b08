//! Dialogue for the runtime that chooses lines in a game: its sources, its data and its test values.
//!
//! Nothing is spelled out for each audience, so the data grows only with the lines.

mod data;
mod row;
mod test_values;

use std::collections::HashMap;
use std::path::PathBuf;

use super::game_code::{Sources, source_file};
use crate::dialogue::{Audible, Direction, LinePlayback, Performance, Scene, ScriptLine};
use crate::project::{CodeLanguage, Project};
use crate::units::Seconds;

/// The guide for the programmer, which is exported with the code.
pub const GUIDE: &str = include_str!("../../../docs/game-dialogue.md");

pub fn sources(language: CodeLanguage) -> Sources {
    match language {
        CodeLanguage::Cpp => Sources {
            library: source_file!("templates/", "passby_dialogue_runtime.h"),
            self_check: source_file!("templates/", "passby_dialogue_check.cpp"),
        },
        CodeLanguage::Csharp => Sources {
            library: source_file!(
                "packages/unity/Packages/com.passby.runtime/Runtime/Core/",
                "PassbyDialogueRuntime.cs"
            ),
            self_check: source_file!("templates/", "PassbyDialogueCheck.cs"),
        },
        CodeLanguage::Gdscript => Sources {
            library: source_file!("packages/godot/addons/passby/", "passby_dialogue_runtime.gd"),
            self_check: source_file!("templates/", "passby_dialogue_check.gd"),
        },
    }
}

/// A take as the game has it.
pub struct GameRecording {
    /// Where the game finds it, counted from the data.
    pub path: String,
    pub length: Seconds,
}

/// The takes that can be read, by their files in the project.
pub type GameRecordings = HashMap<PathBuf, GameRecording>;

/// A project's dialogue as the game will play it, which is as `passby render --scene` does.
#[derive(Clone, Copy)]
pub struct GameDialogue<'a> {
    pub project: &'a Project,
    pub recordings: &'a GameRecordings,
}

impl GameDialogue<'_> {
    fn length_of(self, audible: Audible) -> Option<Result<Seconds, String>> {
        let Audible::Recording(file) = audible else { return None };
        Some(self.recordings.get(file).map(|recording| recording.length).ok_or_else(String::new))
    }

    fn hear(self, entry: ScriptLine, direction: &Direction) -> LinePlayback {
        self.project.dialogue.hear(entry, direction, &|audible| self.length_of(audible))
    }

    fn perform(self, scene: &Scene, direction: &Direction) -> Performance {
        self.project.dialogue.perform(scene, direction, &|audible| self.length_of(audible))
    }

    /// Returns a direction for each language, in the project's order.
    fn directions(self) -> Vec<Direction> {
        let languages = self.project.dialogue.languages.iter().cloned();
        languages.map(|language| Direction { language, ..Direction::default() }).collect()
    }
}
