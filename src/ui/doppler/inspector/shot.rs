//! The settings of a shot, its listener and its selected emitter.

use egui::Ui;

use super::motion::MotionForm;
use crate::doppler::{Falloff, World};
use crate::exchange::position_log::Party;
use crate::motion::{HEADING, Preset};
use crate::project::{BuiltIn, Camera, Emitter, Shot, SoundSource};
use crate::ui::state::{Command, View};
use crate::ui::widgets::{Choice, Form, NumberField, variants};
use crate::units::{Hertz, Setting};

pub fn shot(ui: &mut Ui, view: &mut View) {
    let Some((id, mut shot)) = view.selection.shot.zip(view.shot().cloned()) else { return };
    let edit = Form::section(ui, "Shot", id, |form| {
        form.text("Name", &mut shot.name, "", "What the command line calls this shot.");
        form.number(
            NumberField::new(Shot::DURATION, 0.05),
            &mut shot.duration,
            "How long the shot plays.",
        );
        let help = "Multiplies all speeds, for a player who has shrunk or grown.";
        form.number(NumberField::new(Shot::SCALE, 0.01), &mut shot.scale, help);
        let help = "Moves things in steps. It warbles where the profile takes velocity from position at another rate.";
        form.optional(
            NumberField::new(Shot::PHYSICS_RATE, 0.5),
            &mut shot.physics_rate,
            Hertz(50.0),
            "Smooth motion",
            help,
        );
    });
    if let Some(name) = edit {
        view.try_edit(name, move |project| project.shots.put_named(id, shot));
    }
}

pub fn listener(ui: &mut Ui, view: &mut View) {
    let Some(shot) = view.shot() else { return };
    let mut listener = shot.listener.clone();
    let edit = Form::section(ui, "Listener", view.selection.shot, |form| {
        let paths =
            MotionForm { world: view.project.world, middle: shot.duration * 0.5, other: None };
        paths.show(form, view, &mut listener.motion, Party::Listener);
        let facing = NumberField::new(Setting { name: "Facing", ..HEADING }, 1.0);
        form.number(
            facing,
            &mut listener.facing,
            "Sets left and right. 0° is up on the stage, 90° is to the right.",
        );
        camera(form, &mut listener.camera, &view.project.world);
    });
    if let Some(name) = edit {
        view.edit_shot(name, |shot| shot.listener = listener);
    }
}

fn camera(form: &mut Form, camera: &mut Option<Camera>, world: &World) {
    let mut on = camera.is_some();
    form.switch("Camera boom", &mut on, "A camera behind the character. Panning follows it.");
    let usual = Camera { length: 4.0 * world.units_per_metre, swing: 0.0, hears_doppler: false };
    *camera = on.then_some(camera.unwrap_or(usual));
    let Some(camera) = camera else { return };
    let length = NumberField::new(
        Setting { unit: world.length_unit(), ..Camera::LENGTH },
        0.05 * world.units_per_metre,
    );
    form.number(length, &mut camera.length, "From the character to the camera.");
    form.number(
        NumberField::new(Camera::SWING, 1.0),
        &mut camera.swing,
        "How fast the camera circles the character, clockwise.",
    );
    let kinds = [
        (false, "The character", "Turning the camera leaves the pitch alone."),
        (true, "The camera", "Turning the camera bends the pitch."),
    ];
    form.kind(
        "Doppler follows",
        &mut camera.hears_doppler,
        kinds,
        |it| *it,
        "Whose motion shifts the pitch, and whose distance sets the level.",
    );
}

pub fn emitter(ui: &mut Ui, view: &mut View) {
    let (Some(shot_id), Some(shot)) = (view.selection.shot, view.shot()) else { return };
    let Some((id, mut emitter)) = view.selection.emitter.zip(view.emitter().cloned()) else {
        return;
    };
    let (project, mut preset) = (view.project, None);
    let edit = Form::section(ui, "Emitter", id, |form| {
        form.text("Name", &mut emitter.name, "", "What the stage and the trace call this emitter.");
        sound(form, view, &mut emitter);
        form.entity(
            "Profile",
            &mut emitter.profile,
            &project.profiles,
            "The profile that bends this sound.",
        );

        preset = form.pick(
            "Preset",
            "Choose…",
            variants::<Preset>(),
            "Sets the paths of this emitter and the listener.",
        );
        let paths = MotionForm {
            world: project.world,
            middle: shot.duration * 0.5,
            other: view.shot_preview.listener.as_ref(),
        };
        paths.show(form, view, &mut emitter.motion, Party::Emitter);

        form.number(NumberField::new(Emitter::GAIN, 0.1), &mut emitter.gain, "The level close by.");
        if emitter.falloff.volume.is_none() {
            let help = "Beyond it, the level halves each time the distance doubles. Draw your own under Volume.";
            form.number(
                NumberField::new(Falloff::MIN_DISTANCE, 0.1),
                &mut emitter.falloff.min_distance,
                help,
            );
        }
        let help = "Transposes the sound. The Doppler shift comes on top.";
        form.number(NumberField::new(Emitter::BASE_PITCH, 2.0), &mut emitter.base_pitch, help);
        form.number(
            NumberField::new(Emitter::START, 0.02),
            &mut emitter.start,
            "When the sound starts.",
        );
        form.switch("Loop sound", &mut emitter.looped, "Repeat the sound, or play it once.");
    });
    let world = project.world;
    match (preset, edit) {
        (Some(preset), _) => {
            view.edit_shot("Apply preset", move |shot| shot.apply_preset(id, preset, &world))
        }
        (None, Some(name)) => view.try_edit(name, move |project| {
            project.shots.try_update(shot_id, |shot| shot.emitters.put_named(id, emitter))
        }),
        (None, None) => {}
    }
}

fn sound(form: &mut Form, view: &mut View, emitter: &mut Emitter) {
    let help = match (&emitter.sound, view.library.sound(&emitter.sound)) {
        (SoundSource::File(path), Some(sound)) => {
            format!("{}\n{}, {} Hz", path.display(), sound.duration(), sound.rate)
        }
        (SoundSource::File(path), None) => path.display().to_string(),
        (SoundSource::BuiltIn(_), _) => "A built-in sound. Drop your own on the window.".to_owned(),
    };
    let built_in = variants::<BuiltIn>().map(|(sound, label, help)| (Some(sound), label, help));
    let file =
        (None, Command::LoadSound.label().to_owned(), "WAV, AIFF, FLAC, Ogg or MP3.".to_owned());
    match form.pick("Sound", &emitter.sound.name(), built_in.chain([file]), &help) {
        Some(Some(sound)) => emitter.sound = SoundSource::BuiltIn(sound),
        Some(None) => view.run(Command::LoadSound),
        None => {}
    }
}
