//! A profile's settings.

use egui::Ui;

use crate::doppler::{Profile, Smoothing, VelocitySource, World};
use crate::ui::state::View;
use crate::ui::widgets::{Form, NumberField};
use crate::units::Seconds;

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some((id, mut profile)) = view.selection.profile.zip(view.profile().cloned()) else {
        return;
    };
    let raw = view
        .shot_preview
        .pitch
        .as_ref()
        .is_some_and(|heard| heard.pass.clock.follows_log_rows && heard.profile == id);
    let mut guarded = false;
    let edit = Form::section(ui, "Profile", id, |form| {
        form.text(
            "Name",
            &mut profile.name,
            "",
            "What emitters and the command line call this profile.",
        );
        let help = "How strongly motion bends the pitch. 1 is physical, 0 is off.";
        form.number(NumberField::new(Profile::INTENSITY, 0.01), &mut profile.intensity, help);
        let help = "What the intensity multiplies. Engines differ, so the same number sounds different in each.";
        form.choice("Intensity rule", &mut profile.intensity_rule, help);
        let help = "Inside this distance the shift fades to nothing, which softens a near miss.";
        form.number(NumberField::new(Profile::NEAR_RADIUS, 0.1), &mut profile.near_radius, help);
        smoothing(form, &mut profile.smoothing);
        if raw {
            form.note("Raw replay: the log's own timestamps, and velocity from position.", true);
            form.switch(
                "Jump guard",
                &mut guarded,
                "Ends the raw replay, and takes a lone, very fast step for a teleport.",
            );
        } else {
            timing(form, &mut profile, &view.project.world);
        }
        let mut locked = profile.curve.rest_locked();
        if form.switch(
            "Lock rest point",
            &mut locked,
            "Keeps the curve at 0 cents at ratio 1, so that a still source is in tune.",
        ) {
            profile.curve.set_rest_locked(locked);
        }
        form.choice(
            "Target",
            &mut profile.target,
            "Where the curve will go. You hear that target's pitch limits.",
        );
        form.text(
            "Parameter",
            &mut profile.parameter,
            "Not named",
            "The game parameter that carries the ratio.",
        );
    });
    if let Some(name) = edit {
        if guarded {
            (profile.velocity, profile.jump_guard) = (VelocitySource::Position, true);
            view.edit_shot(&name, |shot| shot.raw = false);
        }
        view.try_edit(name, move |project| project.profiles.put_named(id, profile));
    }
}

fn smoothing(form: &mut Form, smoothing: &mut Smoothing) {
    let kinds = [
        (Smoothing::None, "None", "The ratio follows each update at once."),
        (Smoothing::Slew(1.0), "Slew rate", "The ratio changes no faster than a set rate."),
        (Smoothing::Filter(Seconds(0.25)), "Filter", "The ratio eases toward each update."),
    ];
    let help = "Calms the ratio, at the cost of lag. As on a Wwise game parameter.";
    form.kind("Smoothing", smoothing, kinds, std::mem::discriminant, help);
    match smoothing {
        Smoothing::None => false,
        Smoothing::Slew(rate) => form.number(
            NumberField::new(Profile::SLEW_RATE, 0.01),
            rate,
            "The most that the ratio changes in a second.",
        ),
        Smoothing::Filter(time) => form.number(
            NumberField::new(Profile::FILTER_TIME, 0.005),
            time,
            "The time to cover 99.5 % of a change.",
        ),
    };
}

fn timing(form: &mut Form, profile: &mut Profile, world: &World) {
    let help = "How often the game computes the ratio. A low rate is heard as steps.";
    form.number(NumberField::new(Profile::UPDATE_RATE, 0.5), &mut profile.update_rate, help);
    form.choice("Velocity", &mut profile.velocity, "How the game learns each party's speed.");
    if profile.velocity == VelocitySource::Exact {
        return;
    }
    form.switch(
        "Jump guard",
        &mut profile.jump_guard,
        "Takes a lone, very fast step for a teleport and not for a speed.",
    );
    let mut speed = profile.guard_speed.unwrap_or(world.sound_speed);
    let help = "A step faster than this is a teleport. It follows the speed of sound unless you set another.";
    if profile.jump_guard
        && form.number(NumberField::new(Profile::GUARD_SPEED, 1.0), &mut speed, help)
    {
        profile.guard_speed = (speed != world.sound_speed).then_some(speed);
    }
}
