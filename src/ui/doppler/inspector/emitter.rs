//! An emitter's settings.

use egui::Ui;

use super::motion::MotionForm;
use super::sound;
use crate::exchange::position_log::Party;
use crate::project::Emitter;
use crate::ui::state::View;
use crate::ui::widgets::{Form, NumberField};
use crate::units::{Cents, Seconds};

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some((shot_id, shot)) = view.selection.shot.zip(view.shot()) else { return };
    let Some((id, mut emitter)) = view.selection.emitter.zip(view.emitter().cloned()) else {
        return;
    };
    let world = view.shot_world();
    let edit = Form::section(ui, "Emitter", id, |form| {
        form.text("Name", &mut emitter.name, "", "The name that the stage shows for this emitter.");
        sound::show(form, view, &mut emitter);
        let help = "The level of the sound when it is close to the listener.";
        form.number(NumberField::new(Emitter::GAIN, 0.1), &mut emitter.gain, help);
        let help = "The profile whose curve bends this sound's pitch.";
        form.entity("Profile", &mut emitter.profile, &view.project.profiles, help);
        let help = "How this sound fades, dulls and pans with its distance and direction.";
        form.entity("Attenuation", &mut emitter.attenuation, &view.project.attenuations, help);
        let listener = view.shot_preview.listener.as_ref();
        let motion_form = MotionForm {
            world,
            speed_unit: view.speed_unit(),
            middle: shot.duration * 0.5,
            listener,
        };
        motion_form.show(form, view, &mut emitter.motion, Party::Emitter);
        let changed = [emitter.base_pitch != Cents(0.0), emitter.start != Seconds(0.0)];
        form.more("Pitch and start", &changed, |form| playback_rows(form, &mut emitter));
    });
    if let Some(name) = edit {
        view.try_edit(name, move |project| {
            project.shots.try_update(shot_id, |shot| shot.replace_emitter(id, emitter))
        });
    }
}

fn playback_rows(form: &mut Form, emitter: &mut Emitter) {
    let help = "Transposes the sound. The Doppler shift comes on top.";
    form.number(NumberField::new(Emitter::BASE_PITCH, 2.0), &mut emitter.base_pitch, help);
    let help = "The time in the shot at which the sound starts.";
    form.number(NumberField::new(Emitter::START, 0.02), &mut emitter.start, help);
}
