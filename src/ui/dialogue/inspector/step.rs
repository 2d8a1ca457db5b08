//! The settings of a scene's selected step, and adding a step.

use egui::Ui;
use strum::{EnumMessage, VariantArray};

use crate::dialogue::{Actor, Dialogue, Scene, StateChange, Step, Wave};
use crate::entity::Id;
use crate::ui::dialogue::actions;
use crate::ui::dialogue::wave_label::{WAVE_HELP, wave_items, wave_label};
use crate::ui::state::View;
use crate::ui::widgets::{DropDownItem, Form, NumberField, RowMove, notice};

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum StepAction {
    /// Swap this step with the one before it.
    #[strum(message = "Earlier")]
    Earlier,
    /// Swap this step with the one after it.
    #[strum(message = "Later")]
    Later,
    /// Remove this step from the scene. Its lines stay in the project.
    #[strum(message = "Delete step")]
    Delete,
}

pub fn show(ui: &mut Ui, view: &mut View, id: Id<Scene>, scene: &Scene) {
    let Some(index) = view.selection.step else { return };
    let Some(mut step) = scene.steps.get(index).cloned() else { return };
    let mut action = None;
    let edit = Form::section(ui, "Step", (id, index), |form| {
        rows(form, &mut step, view.dialogue());
        action = form.buttons(StepAction::VARIANTS);
    });
    let Some(name) = edit else { return };
    match action {
        None => view.edit_scene(name, move |scene, world| scene.put_step(index, step, world)),
        Some(StepAction::Earlier) => {
            actions::move_step(view, RowMove { from: index, to: index.saturating_sub(1) });
        }
        Some(StepAction::Later) => actions::move_step(view, RowMove { from: index, to: index + 1 }),
        Some(StepAction::Delete) => actions::delete_step(view, index),
    }
}

/// Adds a step after the selected one. It plays the selected line's wave to the previous speaker.
pub fn add(ui: &Ui, view: &mut View, scene: &Scene) {
    let dialogue = view.dialogue();
    let wave = dialogue.waves.existing_or_first(view.selection.line.map(|at| at.wave));
    let speaker =
        wave.and_then(|wave| first_speaker(dialogue, wave)).or(dialogue.actors.first_id());
    let Some((wave, speaker)) = wave.zip(speaker) else {
        return notice::refuse(ui, "A step needs a line and an actor; add those first");
    };
    let index = actions::next_step_index(view, scene);
    let step = Step::new(wave, speaker, Vec::from_iter(scene.last_other_speaker(index, speaker)));
    view.edit_scene("Add step", move |scene, world| scene.insert_step(index, step, world));
    actions::select_step(view, index);
}

/// Returns an actor who has the voice that speaks first in `wave`.
fn first_speaker(dialogue: &Dialogue, wave: Id<Wave>) -> Option<Id<Actor>> {
    let voice = dialogue.waves.get(wave)?.contexts.first()?.speaker;
    dialogue.actors.iter().find(|(_, actor)| actor.voices.contains(&voice)).map(|(id, _)| id)
}

fn rows(form: &mut Form, step: &mut Step, dialogue: &Dialogue) {
    let current = dialogue.waves.get(step.wave).map(|wave| wave_label(dialogue, wave));
    let current = current.unwrap_or_default();
    if let Some(wave) = form.pick("Wave", &current, wave_items(dialogue), WAVE_HELP) {
        step.wave = wave;
        step.speaker = first_speaker(dialogue, wave).unwrap_or(step.speaker);
    }
    let help = "This actor speaks, in the voice that they have at this point of the scene.";
    form.entity("Speaker", &mut step.speaker, &dialogue.actors, help);
    let help = "The speaker addresses these actors, which decides the line that plays.";
    form.entities("Listeners", &mut step.listeners, &dialogue.actors, help);
    if step.listeners.len() > 1 {
        let help = "Each listener hears a line of their own, and not the group's.";
        form.switch("Line for each", &mut step.per_listener, help);
    }
    let help = "This is the pause after the step before. A negative gap interrupts that step.";
    form.number(NumberField::new(Step::GAP, 0.01), &mut step.gap, help);
    state_change_rows(form, &mut step.changes, dialogue);
}

fn state_change_rows(form: &mut Form, changes: &mut Vec<StateChange>, dialogue: &Dialogue) {
    let label = |StateChange { actor, voice }| {
        format!("{} → {}", dialogue.actors.name_of(actor), dialogue.voices.name_of(voice))
    };
    let items = || {
        let actors = dialogue.actors.iter().filter(|(_, actor)| actor.voices.len() > 1);
        let possible = actors.flat_map(|(id, actor)| {
            actor.voices.iter().map(move |&voice| StateChange { actor: id, voice })
        });
        possible.map(|change| DropDownItem::new(change, label(change)))
    };
    let help = "Give an actor another of their voices from this step on.";
    form.list("State changes", changes, label, items, help);
}
