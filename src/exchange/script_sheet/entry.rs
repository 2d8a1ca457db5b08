//! What one row of a script says.

use std::path::PathBuf;

use super::Listeners;
use super::samples::is_like_id;
use crate::dialogue::Status;
use crate::files::Row;

/// What one row says about one line. A field that is empty or `None` says nothing.
#[derive(Clone)]
pub struct Entry<'a> {
    pub row: Row<'a>,
    pub scene: &'a str,
    pub wave: &'a str,
    /// The line's id. The import fills it in if the row has none.
    pub id: String,
    pub speaker: &'a str,
    /// The speaker of a new line if `speaker` is empty: the name before a colon, or the default.
    /// It never moves a known line, because a translation may have translated the name.
    pub fallback_speaker: &'a str,
    pub listeners: Option<Listeners>,
    /// The row's texts, with that of the source language first. There is at least one.
    pub texts: Vec<Text<'a>>,
    /// The first column of text as it is written, with no name split off it.
    pub unsplit_text: &'a str,
    /// The language of the subtitle, the audio and the status.
    pub language: &'a str,
    pub subtitle: &'a str,
    pub direction: &'a str,
    pub audio: Option<PathBuf>,
    /// The name, without its extension, that the line's recording is to have.
    pub file_name: Option<String>,
    pub status: Option<Status>,
    /// The id of the line whose recording this one shares.
    pub same_as: Option<String>,
    /// The id that Passby 0.1 gave to the row's line, if that came from another column.
    pub former_id: &'a str,
    /// What the row translates, if it is a message of a PO file.
    pub original: Option<Original<'a>>,
}

/// What a row hands on to the row below it.
pub(super) struct RowAbove<'a> {
    pub row: Row<'a>,
    scene: &'a str,
    wave: &'a str,
    pub speaker: &'a str,
    /// These are kept only if rows are filled down, as a copy for every row is costly.
    listeners: Option<Listeners>,
}

/// The source of a translation, as the translator was given it.
#[derive(Clone, Copy)]
pub struct Original<'a> {
    pub language: &'a str,
    pub text: &'a str,
    pub subtitle: &'a str,
}

/// What a line says in one language.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// The language as the sheet spells it.
    pub language: &'a str,
    pub words: &'a str,
}

impl<'a> Entry<'a> {
    /// Returns the text by which the row is matched to a line.
    pub fn main_text(&self) -> Text<'a> {
        self.texts[0]
    }

    /// Returns the texts whose cells are not empty.
    pub fn given_texts(&self) -> impl Iterator<Item = &Text<'a>> {
        self.texts.iter().filter(|text| !text.words.is_empty())
    }

    /// Returns the speaker that the row's line is to have if it is new, which may be empty.
    pub fn speaker_of_new_line(&self) -> &'a str {
        if self.speaker.is_empty() { self.fallback_speaker } else { self.speaker }
    }

    /// A row with no id, speaker or text, such as one with only a scene, stands for no line.
    pub(super) fn is_heading(&self) -> bool {
        self.id.is_empty() && self.speaker.is_empty() && self.given_texts().next().is_none()
    }

    /// Returns whether the row's id is one of its own texts, and a phrase.
    pub(super) fn is_keyed_by_text(&self) -> bool {
        !is_like_id(&self.id) && self.texts.iter().any(|text| text.words == self.id)
    }

    pub(super) fn as_row_above(&self, fills_down: bool) -> RowAbove<'a> {
        let Self { row, scene, wave, speaker, .. } = *self;
        let listeners = if fills_down { self.listeners.clone() } else { None };
        RowAbove { row, scene, wave, speaker, listeners }
    }

    /// Fills a blank scene, wave or speaker from the row above. A wave does not run on into a new
    /// scene, nor do listeners into a new speaker's row.
    pub(super) fn fill_from(&mut self, above: &RowAbove<'a>) {
        if self.scene.is_empty() {
            self.scene = above.scene;
        }
        if self.wave.is_empty() && self.scene == above.scene {
            self.wave = above.wave;
        }
        if self.speaker.is_empty() {
            self.speaker = above.speaker;
            if self.listeners.is_none() {
                self.listeners.clone_from(&above.listeners);
            }
        }
    }
}
