//! The settings of whatever is selected.

mod cast;
mod context;
mod line;
mod placement;
mod recording;
mod scene;
mod settings;
mod step;
mod wave;

use std::collections::BTreeSet;

use egui::Ui;

use crate::dialogue::LineAt;
use crate::ui::state::{Focus, View};
use crate::ui::widgets;

const ADVICE: &str = "Select a line, a voice, an actor\nor a scene to see its settings.";

/// Shows the sections for what has the focus. `lines` are the ones that are selected in the table.
pub fn show(ui: &mut Ui, view: &mut View, lines: &BTreeSet<LineAt>) {
    match view.selection.focus {
        Focus::Settings => settings::show(ui, view),
        Focus::Voice(id) => cast::show_voice(ui, view, id),
        Focus::Actor(id) => cast::show_actor(ui, view, id),
        Focus::Scene => show_scene(ui, view),
        Focus::Line => show_lines(ui, view, lines),
    }
}

fn show_scene(ui: &mut Ui, view: &mut View) {
    let Some(id) = view.selection.scene else { return widgets::empty_state(ui, ADVICE) };
    let Some(scene) = view.dialogue().scenes.get(id) else { return };
    scene::show(ui, view, id, scene);
    step::show(ui, view, id, scene);
    placement::show(ui, view, id, scene);
}

fn show_lines(ui: &mut Ui, view: &mut View, lines: &BTreeSet<LineAt>) {
    match view.selection.line.and_then(|at| view.dialogue().line(at)) {
        Some(entry) if lines.len() > 1 => line::show_several(ui, view, entry, lines),
        Some(entry) => {
            line::show_one(ui, view, entry);
            context::show(ui, view, entry);
            wave::show(ui, view, entry);
        }
        None => widgets::empty_state(ui, ADVICE),
    }
}
