//! How a scene is heard: through whose ears, from which states, and with what for a missing line.

use egui::Ui;

use crate::dialogue::{Dialogue, Direction, Scene};
use crate::ui::state::{Request, View};
use crate::ui::widgets::{DropDown, DropDownItem, caption};

pub fn show(ui: &mut Ui, view: &mut View, scene: &Scene) {
    let dialogue = view.dialogue();
    let mut direction = view.direction.clone();
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ears_picker(ui, view, scene, &mut direction);
        state_pickers(ui, dialogue, scene, &mut direction);
        let help = "Choose what you hear for a line that has no take in this language.";
        caption(ui, "If unrecorded").on_hover_text(help);
        DropDown::new("If unrecorded", 148.0).choose(ui, &mut direction.stand_in, help);
    });
    ui.add_space(6.0);
    if direction != *view.direction {
        view.request(Request::Direct(direction));
    }
}

fn ears_picker(ui: &mut Ui, view: &View, scene: &Scene, direction: &mut Direction) {
    let actors = &view.dialogue().actors;
    let help = "You hear the scene from where this actor stands. The choice is not saved.";
    caption(ui, "Listen as").on_hover_text(help);
    let ears = view.dialogue_preview.performance.ears;
    let current = ears.map_or("Nobody", |id| actors.name_of(id));
    let cast = scene.cast.iter().map(|placement| placement.actor);
    let items = cast.map(|actor| DropDownItem::new(actor, actors.name_of(actor)));
    if let Some(actor) = DropDown::new("Ears", 96.0).pick(ui, current, items, help) {
        direction.ears = Some(actor);
    }
}

/// Shows a drop-down for each actor on the stage who has more than one voice.
fn state_pickers(ui: &mut Ui, dialogue: &Dialogue, scene: &Scene, direction: &mut Direction) {
    let voices = &dialogue.voices;
    let cast = scene.cast.iter().filter_map(|placement| {
        dialogue.actors.get(placement.actor).map(|actor| (placement.actor, actor))
    });
    for (index, (id, actor)) in cast.filter(|(_, actor)| actor.voices.len() > 1).enumerate() {
        if index == 0 {
            caption(ui, "States").on_hover_text("Choose the voice that each actor starts with.");
        }
        let chosen = direction.states.get(&id).filter(|voice| actor.voices.contains(voice));
        let current = voices.name_of(*chosen.unwrap_or(&actor.current));
        let items =
            actor.voices.iter().map(|&voice| DropDownItem::new(voice, voices.name_of(voice)));
        let name = format!("State of {}", actor.name);
        let help =
            format!("{} starts the scene with this voice. The choice is not saved.", actor.name);
        if let Some(voice) = DropDown::new(&name, 146.0).pick(ui, current, items, &help) {
            direction.states.insert(id, voice);
        }
    }
}
