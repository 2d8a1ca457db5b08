//! What more than one of the dialogue panels can do.

use std::collections::BTreeSet;

use egui::Ui;

use crate::dialogue::{Context, Line, LineAt, Scene, Wave};
use crate::entity::Id;
use crate::ops::Place;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{self, RowMove};

/// The label of the inspector's field for a line's text.
pub const TEXT_FIELD: &str = "Text";
/// The name of the field that asks what an empty scene is called.
pub const SCENE_NAME_FIELD: &str = "Scene name";
/// The name of the field in which a scene's next step is begun.
pub const SPEAKER_FIELD: &str = "Next speaker";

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

/// Adds the contexts, each with one empty line, and selects the first line, ready to be typed.
pub fn add_contexts(ui: &Ui, view: &mut View, wave: Id<Wave>, mut contexts: Vec<Context>) {
    let index = view.dialogue().waves.get(wave).map_or(0, |wave| wave.contexts.len());
    for context in &mut contexts {
        context.lines.push(Line::with_random_id());
    }
    let name = if contexts.len() == 1 { "Add context" } else { "Add contexts" };
    view.edit_dialogue(name, move |dialogue| {
        dialogue.waves.update(wave, |wave| wave.contexts.extend(contexts));
    });
    select_line(view, LineAt { wave, context: index, line: 0 });
    start_typing(ui);
}

/// Adds an empty scene and selects it, ready to be named.
pub fn add_scene(view: &mut View) {
    let scene = Id::random();
    view.edit_dialogue("Add scene", move |dialogue| {
        let name = dialogue.scenes.free_name("Scene");
        dialogue.scenes.put(scene, Scene::new(name));
    });
    view.request(Request::GoTo(Place::Scene { scene, step: None }));
    widgets::replace_field(view.ctx, SCENE_NAME_FIELD);
}

/// Puts the caret where the selected scene's next step is typed. If there is no scene, it adds one.
pub fn write_in_scene(view: &mut View) {
    let Some(scene) = view.selection.scene else { return add_scene(view) };
    view.request(Request::GoTo(Place::Scene { scene, step: view.selection.step }));
    widgets::focus_field(view.ctx, SPEAKER_FIELD);
}

/// Returns the index that a new step of `scene` takes: after the selected step, or else at the end.
pub fn next_step_index(view: &View, scene: &Scene) -> usize {
    let count = scene.steps.len();
    view.selection.step.map_or(count, |selected| count.min(selected + 1))
}

/// Selects a step of the selected scene.
pub fn select_step(view: &mut View, index: usize) {
    if let Some(scene) = view.selection.scene {
        view.request(Request::GoTo(Place::Scene { scene, step: Some(index) }));
    }
}

/// Moves a step of the selected scene, and selects it in its new place.
pub fn move_step(view: &mut View, RowMove { from, to }: RowMove) {
    let Some(scene) = view.selection.scene(view.project) else { return };
    let to = to.min(scene.steps.len().saturating_sub(1));
    view.edit_scene("Move step", move |scene, _| scene.move_step(from, to));
    select_step(view, to);
}

/// Deletes a step of the selected scene. Its wave stays.
pub fn delete_step(view: &mut View, index: usize) {
    view.edit_scene("Delete step", move |scene, _| {
        if index < scene.steps.len() {
            scene.steps.remove(index);
        }
    });
}
