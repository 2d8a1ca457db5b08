//! Where a scene's selected actor stands, and how it moves.

use egui::Ui;

use crate::dialogue::{Actor, Placement, Scene};
use crate::entity::{Collection, Id};
use crate::motion::{HEADING, ParametricPath};
use crate::ui::doppler::inspector::motion::MotionForm;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{Form, NumberField, entity_items};
use crate::units::{Seconds, Setting, round_to};

pub fn show(ui: &mut Ui, view: &mut View, id: Id<Scene>, scene: &Scene) {
    let index = view.selection.placement.min(scene.cast.len().saturating_sub(1));
    let mut placement = scene.cast.get(index).copied();
    let mut picked_actor = None;
    let mut leaves = false;
    let edit = Form::section(ui, "On stage", (id, index), |form| {
        picked_actor = actor_row(form, &view.dialogue().actors, scene, placement);
        let Some(placement) = &mut placement else { return };
        motion_rows(form, view, placement);
        let mut needed_actors = scene.steps.iter().flat_map(|step| step.actors());
        if !needed_actors.any(|actor| actor == placement.actor) {
            let help = "Remove this actor from the scene. No step needs them.";
            leaves = form.button("Take off the stage", help);
        }
    });
    if let Some(actor) = picked_actor {
        let index = scene.cast.iter().position(|placement| placement.actor == actor);
        view.edit_scene("Place actor", move |scene, world| scene.place(actor, world));
        view.request(Request::Placement(id, index.unwrap_or(scene.cast.len())));
    } else if let Some(name) = edit
        && let Some(placement) = placement
    {
        view.edit_scene(name, move |scene, _| {
            if leaves {
                scene.cast.remove(index);
            } else {
                scene.cast[index] = placement;
            }
        });
    }
}

/// Offers every actor of the project, and returns the one that was picked.
fn actor_row(
    form: &mut Form,
    actors: &Collection<Actor>,
    scene: &Scene,
    current: Option<Placement>,
) -> Option<Id<Actor>> {
    let current = current.map_or("Nobody yet", |placement| actors.name_of(placement.actor));
    let items = entity_items(actors).map(|item| match scene.placement(item.value) {
        Some(_) => item,
        None => item.with_help("Pick this actor to add them to the stage."),
    });
    let help = "Choose the actor to place. You can also drag actors on the stage.";
    form.pick("Actor", current, items, help)
}

fn motion_rows(form: &mut Form, view: &View, placement: &mut Placement) {
    // A new path is centred on the middle of the actor's first line.
    let mut cues = view.dialogue_preview.performance.played_cues();
    let first_cue = cues.find(|cue| cue.speaker == placement.actor);
    let middle = Seconds(round_to(first_cue.map_or(1.0, |cue| cue.playback.length.0 / 2.0), 2));
    let world = view.project.world;
    let speed_unit = view.speed_unit_in(&world);
    let motion_form = MotionForm { world, speed_unit, middle, listener: None };
    motion_form.show_parametric(form, &mut placement.path);
    if matches!(placement.path, ParametricPath::Line { .. } | ParametricPath::Teleport { .. }) {
        form.note("The time counts from the start of this actor's first line.");
    }
    let facing = NumberField::new(Setting { name: "Facing", ..HEADING }, 1.0);
    let help = "The actor faces this way, which sets left and right when you listen as them.";
    form.number(facing, &mut placement.facing, help);
}
