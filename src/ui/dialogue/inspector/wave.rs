//! The settings of the selected line's wave.

use egui::Ui;
use strum::{EnumMessage, VariantArray};

use crate::dialogue::{LineAt, ScriptLine, Wave};
use crate::entity::Id;
use crate::ui::dialogue::actions;
use crate::ui::dialogue::wave_label::WAVE_HELP;
use crate::ui::state::View;
use crate::ui::widgets::{Form, notice};

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum WaveAction {
    /// Add a line to this wave for another speaker, or for other listeners.
    #[strum(message = "Add context")]
    AddContext,
    /// Copy this wave. The copy gets new line ids and no recordings.
    #[strum(message = "Duplicate")]
    Duplicate,
}

pub fn show(ui: &mut Ui, view: &mut View, entry: ScriptLine) {
    let id = entry.at.wave;
    let mut name = entry.wave.name.clone();
    let mut direction = entry.wave.direction.clone();
    let mut mature = entry.wave.mature;
    let mut action = None;
    let edit = Form::section(ui, "Wave", id, |form| {
        form.text("Name", &mut name, "", WAVE_HELP);
        form.more("Direction and rating", &[!direction.is_empty(), mature], |form| {
            let help = "The performers get this direction with every line of the wave.";
            form.paragraph("Wave direction", &mut direction, "", help);
            let help = "Mark the wave as mature, so that a game can filter it out.";
            form.switch("Mature content", &mut mature, help);
        });
        action = form.buttons(WaveAction::VARIANTS);
    });
    let Some(edit_name) = edit else { return };
    match action {
        Some(WaveAction::AddContext) => {
            match view.dialogue().unused_context(entry.wave, entry.context.speaker) {
                Some(context) => actions::add_contexts(ui, view, id, vec![context]),
                None => {
                    notice::refuse(ui, "Every voice already has a line for every listener here")
                }
            }
        }
        Some(WaveAction::Duplicate) => duplicate(view, entry),
        None => view.try_edit_dialogue(edit_name, move |dialogue| {
            let old = dialogue.waves.get(id).map(|wave| Wave::clone(wave)).unwrap_or_default();
            dialogue.waves.put_named(id, Wave { name, direction, mature, ..old })
        }),
    }
}

/// Copies the line's wave, and selects the same line in the copy.
fn duplicate(view: &mut View, entry: ScriptLine) {
    let id = Id::random();
    let copy = entry.wave.duplicate(view.dialogue().waves.copy_name(&entry.wave.name));
    view.edit_dialogue("Duplicate wave", move |dialogue| dialogue.waves.put(id, copy));
    actions::select_line(view, LineAt { wave: id, ..entry.at });
}
