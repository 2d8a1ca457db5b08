//! The settings of one line, or of several at once.

use std::collections::BTreeSet;

use egui::Ui;
use strum::{EnumMessage, VariantArray};

use super::recording;
use crate::dialogue::{Audio, Line, LineAt, ScriptLine, Spoken, Status, Version, lines_of};
use crate::ui::dialogue::actions::{self, TEXT_FIELD, delete_lines};
use crate::ui::state::View;
use crate::ui::widgets::{self, Form};
use crate::units::counted;

const TEXT_ROWS: usize = 4;
const CUT_HELP: &str = "A cut line stays in the project, but is neither played nor exported.";
const DIRECTION_HELP: &str = "Tell the performer how to say it. This goes on the recording script.";

pub fn show_one(ui: &mut Ui, view: &mut View, entry: ScriptLine) {
    let dialogue = view.dialogue();
    let language = view.direction.language.as_str();
    let at = entry.at;
    let mut line = entry.line.clone();
    let mut id = line.id.clone();
    let edit = Form::section(ui, "Line", (at, language), |form| {
        text_rows(form, &mut line, language, dialogue.source_language());
        form.paragraph("Direction", &mut line.direction, "", DIRECTION_HELP);
        line.update(language, |version| recording::rows(form, view, at, version));
        let help = "The studio records the line under this name. It follows the project's template \
            until you first export it, and is frozen from then on.";
        let suffix = if line.file_name.is_some() { "" } else { " (not frozen)" };
        form.fact("File name", &format!("{}{suffix}", dialogue.file_name(entry, language)), help);
        form.switch("Cut", &mut line.cut, CUT_HELP);
        let has_subtitle = !line.version(language).subtitle.is_empty();
        form.more("Subtitle and id", &[has_subtitle], |form| {
            let help =
                "Type a subtitle only if the player should read something other than the text.";
            line.update(language, |version| {
                form.paragraph("Subtitle", &mut version.subtitle, "Same as the text", help);
            });
            let help = "Sheets and the game know the line by this id. Changing it keeps the takes.";
            form.text("Id", &mut id, "", help);
        });
        if form.button("Delete line", "Delete this line. Its recordings stay on disk.") {
            delete_lines(view, [at].into());
        }
    });
    if let Some(name) = edit {
        if entry.line.is_unwritten() && !line.is_unwritten() {
            go_on_to_unwritten(ui, view, at);
        }
        let is_renamed = id != line.id;
        view.try_edit_dialogue(name, move |dialogue| {
            dialogue.update_line(at, |old| *old = line);
            if is_renamed { dialogue.rename_line(at, id.trim()) } else { Ok(()) }
        });
    }
}

/// After Enter, goes on to the wave's next empty line, so that a filled row or column is typed in one go.
fn go_on_to_unwritten(ui: &Ui, view: &mut View, written: LineAt) {
    let wave = view.dialogue().waves.get(written.wave);
    let mut lines = wave.into_iter().flat_map(|wave| lines_of(written.wave, wave, None));
    if ui.input(|input| input.key_pressed(egui::Key::Enter))
        && let Some(next) = lines.find(|entry| entry.at > written && entry.line.is_unwritten())
    {
        actions::select_line(view, next.at);
        actions::start_typing(ui);
    }
}

fn text_rows(form: &mut Form, line: &mut Line, language: &str, source_language: &str) {
    if language != source_language {
        form.note(&format!("{source_language}: {}", line.version(source_language).text));
    }
    let mut text = line.version(language).text.clone();
    let help = "Type what the speaker says. Shift+Enter breaks the line.";
    let mut sets_text = form.passage(TEXT_FIELD, &mut text, TEXT_ROWS, "", help);
    let words = Spoken::of(&text).words;
    if words != text {
        form.note(&format!("Spoken as: {words}"));
    }
    if widgets::lacks_font(form.ui, &text) {
        form.warning(widgets::MISSING_FONT_WARNING);
    }
    if text.contains(is_right_to_left) {
        form.note(
            "Right-to-left words are shown from left to right. They are saved and exported as typed.",
        );
    }
    if line.is_outdated(language, source_language) {
        let old_source = &line.version(language).translated_from;
        form.warning(&format!("Translated from \"{old_source}\", which has changed."));
        // Setting the same text again ties it to the source as that is now.
        let help = "Mark this translation as still right for the new source text.";
        sets_text |= form.button("Keep translation", help);
    }
    if sets_text {
        line.set_text(language, source_language, text);
    }
}

/// Whether a letter is in the Unicode blocks from Hebrew to Arabic, or their presentation forms.
fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum BulkAction {
    /// Keep these takes, although their texts have changed since they were recorded.
    #[strum(message = "Accept takes")]
    AcceptTakes,
    /// Delete these lines. Their recordings stay on disk.
    #[strum(message = "Delete lines")]
    Delete,
}

/// A change that is made to every selected line.
enum BulkChange {
    Direction(String),
    Status(Status),
    Audio(Audio),
    Cut(bool),
    AcceptTake,
}

impl BulkChange {
    fn apply(&self, line: &mut Line, language: &str) {
        match self {
            Self::Direction(direction) => line.direction.clone_from(direction),
            Self::Status(status) => line.update(language, |version| version.status = *status),
            Self::Audio(audio) => line.update(language, |version| version.audio.clone_from(audio)),
            Self::Cut(cut) => line.cut = *cut,
            Self::AcceptTake => line.update(language, Version::accept_take),
        }
    }
}

/// Shows the values of `first`, and sets any that is changed on all of `lines`.
pub fn show_several(ui: &mut Ui, view: &mut View, first: ScriptLine, lines: &BTreeSet<LineAt>) {
    let language = view.direction.language.clone();
    let mut change = None;
    let edit = Form::section(ui, "Lines", first.at, |form| {
        form.note(&format!("{} selected. A change applies to all.", counted(lines.len(), "line")));
        change = bulk_rows(form, first.line, &language);
        match form.buttons(BulkAction::VARIANTS) {
            Some(BulkAction::AcceptTakes) => change = Some(BulkChange::AcceptTake),
            Some(BulkAction::Delete) => delete_lines(view, lines.clone()),
            None => {}
        }
    });
    if let Some(name) = edit
        && let Some(change) = change
    {
        let lines = lines.clone();
        view.edit_dialogue(name, move |dialogue| {
            for at in lines {
                dialogue.update_line(at, |line| change.apply(line, &language));
            }
        });
    }
}

fn bulk_rows(form: &mut Form, line: &Line, language: &str) -> Option<BulkChange> {
    let version = line.version(language);
    let mut change = None;
    let mut direction = line.direction.clone();
    if form.paragraph("Direction", &mut direction, "", DIRECTION_HELP) {
        change = Some(BulkChange::Direction(direction));
    }
    let mut status = version.status;
    if form.choice("Status", &mut status, recording::STATUS_HELP) {
        change = Some(BulkChange::Status(status));
    }
    let mut needs_audio = version.audio != Audio::NotNeeded;
    let help = "Switch this off for lines that need no recording in this language.";
    if form.switch("Needs audio", &mut needs_audio, help) {
        change = Some(BulkChange::Audio(if needs_audio { Audio::Own } else { Audio::NotNeeded }));
    }
    let mut is_cut = line.cut;
    if form.switch("Cut", &mut is_cut, CUT_HELP) {
        change = Some(BulkChange::Cut(is_cut));
    }
    change
}
