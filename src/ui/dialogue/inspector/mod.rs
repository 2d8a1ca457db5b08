//! The settings of whatever is selected.

mod cast;
mod line;
mod scene;
mod settings;
mod wave;

use std::collections::BTreeSet;

use egui::Ui;

pub use line::delete_lines;
pub use wave::add_context;

use crate::dialogue::LineAt;
use crate::ui::state::{Focus, View};
use crate::ui::widgets;

/// `lines` are the ones selected in the table.
pub fn show(ui: &mut Ui, view: &mut View, lines: &BTreeSet<LineAt>) {
    match (view.selection.focus, view.selection.line.and_then(|at| view.dialogue().line(at))) {
        (Focus::Settings, _) => settings::show(ui, view),
        (Focus::Voice(id), _) => cast::voice(ui, view, id),
        (Focus::Actor(id), _) => cast::actor(ui, view, id),
        (Focus::Scene, _) => scene::show(ui, view),
        (Focus::Line, Some(it)) if lines.len() > 1 => line::several(ui, view, it, lines),
        (Focus::Line, Some(it)) => {
            line::one(ui, view, it);
            wave::context(ui, view, it);
            wave::wave(ui, view, it);
        }
        (Focus::Line, None) => {
            widgets::empty_state(ui, "Select a line, a voice,\nan actor or a scene.")
        }
    }
}
