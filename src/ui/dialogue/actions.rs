//! What more than one of the dialogue panels can do.

use std::collections::BTreeSet;

use egui::Ui;

use crate::dialogue::{Addressee, Context, Line, LineAt, Voice, Wave};
use crate::entity::Id;
use crate::ops::Place;
use crate::ui::state::{Request, View};
use crate::ui::widgets;

/// The label of the inspector's field for a line's text.
pub const TEXT_FIELD: &str = "Text";

pub fn select_line(view: &mut View, line: LineAt) {
    view.request(Request::GoTo(Place::Line(line)));
}

/// Puts the caret in the inspector's field for the selected line's text.
pub fn start_typing(ui: &Ui) {
    widgets::focus_field(ui, TEXT_FIELD);
}

pub fn delete_lines(view: &mut View, lines: BTreeSet<LineAt>) {
    view.try_edit_dialogue("Delete lines", move |dialogue| dialogue.remove_lines(&lines));
}

/// Adds a context with one empty line, and selects that line, ready to be typed.
pub fn add_context(
    ui: &Ui,
    view: &mut View,
    wave: Id<Wave>,
    speaker: Id<Voice>,
    addressee: Addressee,
) {
    let index = view.dialogue().waves.get(wave).map_or(0, |wave| wave.contexts.len());
    let context = Context::new(speaker, addressee, vec![Line::with_random_id()]);
    view.edit_dialogue("Add context", move |dialogue| {
        dialogue.waves.update(wave, |wave| wave.contexts.push(context));
    });
    select_line(view, LineAt { wave, context: index, line: 0 });
    start_typing(ui);
}
