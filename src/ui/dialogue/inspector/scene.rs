//! A scene, its selected step, and where its selected actor stands.

use egui::Ui;

use crate::dialogue::{Actor, Dialogue, Scene, StateChange, Step, Wave};
use crate::entity::Id;
use crate::motion::{HEADING, ParametricPath};
use crate::ops::Place;
use crate::ui::dialogue::{wave_label, wave_options};
use crate::ui::doppler::inspector::motion::MotionForm;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{Form, NumberField, named, notice};
use crate::units::{Seconds, Setting, round_to};

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some((id, scene)) = view.selection.scene.zip(view.selection.scene(view.project)) else {
        return;
    };
    let (project, mut name, mut profile) = (view.project, scene.name.clone(), scene.profile);
    let mut add = false;
    let edit = Form::section(ui, "Scene", id, |form| {
        form.text("Name", &mut name, "", "What the command line calls this scene.");
        let profiles = named(&project.profiles).map(|(id, name, help)| (Some(id), name, help));
        let options = [(None, "None".to_owned(), String::new())].into_iter().chain(profiles);
        let shown = profile.map_or("None", |id| project.profiles.name_of(id));
        profile = form
            .pick("Doppler", shown, options, "The profile that bends a moving speaker's lines.")
            .unwrap_or(profile);
        add = form.buttons(&[("Add step", "After the selected step.")]).is_some();
    });
    match edit {
        Some(_) if add => add_step(ui, view, id, scene),
        Some(edit) => view.edit_dialogue(edit, move |dialogue| {
            let old = dialogue.scenes.get(id).map(|scene| Scene::clone(scene)).unwrap_or_default();
            Ok(dialogue.scenes.put_named(id, Scene { name, profile, ..old })?)
        }),
        None => {}
    }
    if let Some((index, selected)) =
        view.selection.step.and_then(|index| Some((index, scene.steps.get(index)?)))
    {
        step(ui, view, id, index, selected.clone());
    }
    placement(ui, view, id, scene);
}

/// With the wave of the selected line, answering the step before.
fn add_step(ui: &Ui, view: &mut View, id: Id<Scene>, scene: &Scene) {
    let dialogue = view.dialogue();
    let index =
        view.selection.step.map_or(scene.steps.len(), |step| step + 1).min(scene.steps.len());
    let wave = dialogue.waves.existing_or_first(view.selection.line.map(|at| at.wave));
    let Some((wave, speaker)) = wave
        .and_then(|wave| Some((wave, speaker_of(dialogue, wave).or(dialogue.actors.first_id())?)))
    else {
        return notice::refuse(ui, "A step needs a line and an actor; add those first");
    };
    let answered = index
        .checked_sub(1)
        .map(|before| scene.steps[before].speaker)
        .filter(|&actor| actor != speaker);
    view.edit_scene("Add step", move |scene, world| {
        scene.put_step(usize::MAX, Step::new(wave, speaker, answered.into_iter().collect()), world);
        scene.steps[index..].rotate_right(1);
    });
    view.request(Request::GoTo(Place::Scene { scene: id, step: Some(index) }));
}

/// An actor who has a line in `wave`.
fn speaker_of(dialogue: &Dialogue, wave: Id<Wave>) -> Option<Id<Actor>> {
    let voice = dialogue.waves.get(wave)?.contexts.first()?.speaker;
    dialogue.actors.iter().find(|(_, actor)| actor.voices.contains(&voice)).map(|(id, _)| id)
}

fn step(ui: &mut Ui, view: &mut View, id: Id<Scene>, index: usize, mut step: Step) {
    let dialogue = view.dialogue();
    let mut action = None;
    let edit = Form::section(ui, "Step", (id, index), |form| {
        let shown =
            dialogue.waves.get(step.wave).map(|it| wave_label(it, dialogue.source_language()));
        let help = "The beat that is played: one line, with its versions for other speakers and listeners.";
        if let Some(wave) =
            form.pick("Wave", &shown.unwrap_or_default(), wave_options(dialogue), help)
        {
            step.wave = wave;
            step.speaker = speaker_of(dialogue, step.wave).unwrap_or(step.speaker);
        }
        form.entity(
            "Speaker",
            &mut step.speaker,
            &dialogue.actors,
            "Speaks with the voice of its present state.",
        );
        form.entities("Listeners", &mut step.listeners, &dialogue.actors, "Who is addressed.");
        if step.listeners.len() > 1 {
            form.switch(
                "Each alone",
                &mut step.per_listener,
                "Each listener hears a line of their own, and not the group's.",
            );
        }
        form.number(
            NumberField::new(Step::GAP, 0.01),
            &mut step.gap,
            "After the step before. A negative gap interrupts it.",
        );
        changes(form, &mut step, dialogue);
        action = form.buttons(&[
            ("Earlier", "Swap with the step before."),
            ("Later", "Swap with the step after."),
            ("Delete step", "Its wave stays."),
        ]);
    });
    let Some(name) = edit else { return };
    let last =
        view.selection.scene(view.project).map_or(0, |scene| scene.steps.len().saturating_sub(1));
    let other = if action == Some(0) { index.saturating_sub(1) } else { last.min(index + 1) };
    match action {
        None => view.edit_scene(name, move |scene, world| scene.put_step(index, step, world)),
        Some(2) => view.edit_scene(name, move |scene, _| _ = scene.steps.remove(index)),
        Some(_) => {
            view.edit_scene("Move step", move |scene, _| scene.steps.swap(index, other));
            view.request(Request::GoTo(Place::Scene { scene: id, step: Some(other) }));
        }
    }
}

fn changes(form: &mut Form, step: &mut Step, dialogue: &Dialogue) {
    let label = |StateChange { actor, voice }| {
        format!("{} → {}", dialogue.actors.name_of(actor), dialogue.voices.name_of(voice))
    };
    let options = || {
        let actors = dialogue.actors.iter().filter(|(_, actor)| actor.voices.len() > 1);
        actors
            .flat_map(|(id, actor)| {
                actor.voices.iter().map(move |&voice| StateChange { actor: id, voice })
            })
            .map(|it| (it, label(it), String::new()))
    };
    form.list("New states", &mut step.changes, label, options, "From this step on.");
}

fn placement(ui: &mut Ui, view: &mut View, id: Id<Scene>, scene: &Scene) {
    let index = view.selection.placement.min(scene.cast.len().saturating_sub(1));
    let (actors, mut joining, mut leaving) = (&view.dialogue().actors, None, false);
    let mut placement = scene.cast.get(index).copied();
    let edit = Form::section(ui, "On stage", (id, index), |form| {
        let shown = placement.map_or("Nobody yet", |it| actors.name_of(it.actor));
        let options = named(actors).map(|(actor, name, _)| {
            let help = if scene.placement(actor).is_some() {
                ""
            } else {
                "Not on the stage yet. Picking adds it."
            };
            (actor, name, help.to_owned())
        });
        joining = form.pick(
            "Actor",
            shown,
            options,
            "Whose place to set. You can also drag it on the stage.",
        );
        let Some(placement) = &mut placement else { return };
        let middle = view
            .dialogue_preview
            .performance
            .cues
            .iter()
            .find(|cue| cue.speaker == placement.actor);
        let middle = Seconds(round_to(middle.map_or(1.0, |cue| cue.playback.length.0 / 2.0), 2));
        MotionForm { world: view.project.world, middle, other: None }
            .show_path(form, &mut placement.path);
        if matches!(placement.path, ParametricPath::Line { .. } | ParametricPath::Teleport { .. }) {
            form.note("The time counts from the start of this actor's first line.", false);
        }
        let facing = NumberField::new(Setting { name: "Facing", ..HEADING }, 1.0);
        form.number(
            facing,
            &mut placement.facing,
            "Sets left and right when you listen through this actor.",
        );
        if scene.steps.iter().all(|step| step.actors().all(|actor| actor != placement.actor)) {
            leaving =
                form.buttons(&[("Take off the stage", "No step names this actor.")]).is_some();
        }
    });
    if let Some(actor) = joining {
        view.edit_scene("Place actor", move |scene, world| scene.place(actor, world));
        view.request(Request::Placement(
            id,
            scene.cast.iter().position(|it| it.actor == actor).unwrap_or(scene.cast.len()),
        ));
    } else if let Some((name, placement)) = edit.zip(placement) {
        view.edit_scene(name, move |scene, _| {
            _ = scene.cast.splice(index..=index, (!leaving).then_some(placement))
        });
    }
}
