//! A profile's settings.

use egui::Ui;
use strum::VariantArray;

use super::comparison;
use crate::curve::{Caps, Curve, RestCure};
use crate::doppler::{Profile, Smoothing, Target, VelocitySource};
use crate::ui::doppler::preview;
use crate::ui::state::View;
use crate::ui::widgets::{DropDownItem, Form, NumberField};
use crate::units::{Cents, Seconds};

/// A cap starts this far from rest when it is switched on.
const FIRST_CAP: Cents = Cents(1200.0);

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some((id, mut profile)) = view.selection.profile.zip(view.profile().cloned()) else {
        return;
    };
    let clock =
        preview::of_selected_profile(view).map(|pitch| pitch.pass.clock).unwrap_or_default();
    let mut ends_raw_replay = false;
    let edit = Form::section(ui, "Profile", id, |form| {
        comparison::unheard_rows(form, view, id);
        let help = "The name that emitters, the game and the command line know this profile by.";
        form.text("Name", &mut profile.name, "", help);
        let help =
            "How strongly motion bends the pitch. At 1 it is as in real air, and at 0 it is off.";
        form.number(NumberField::new(Profile::INTENSITY, 0.01), &mut profile.intensity, help);
        smoothing_rows(form, &mut profile.smoothing);
        target_rows(form, &mut profile);
        detune_rows(form, &mut profile.curve);
        if clock.follows_log_rows {
            form.warning("The log is replayed raw, at its own times and with no jump guard.");
            let help = "Ends the raw replay, and ignores a teleport in the log.";
            form.switch("Jump guard", &mut ends_raw_replay, help);
        }
        if clock.kept.is_some() {
            form.note("This kept pass plays the velocities that the game used.");
        }
        form.more("More settings", &changed_details(&profile), |form| {
            shaping_rows(form, view, &mut profile);
            cap_rows(form, &mut profile.curve);
            rest_lock_row(form, &mut profile.curve);
            if !clock.follows_log_rows {
                timing_rows(form, view, &mut profile);
            }
            if !profile.target.is_middleware() {
                parameter_row(form, &mut profile);
            }
            comparison::side_b_row(form, view);
        });
    });
    let Some(name) = edit else { return };
    if ends_raw_replay {
        profile.velocity = VelocitySource::Position;
        profile.jump_guard = true;
        view.edit_shot(&name, |shot| shot.raw = false);
    }
    view.try_edit(name, move |project| project.profiles.put_named(id, profile));
}

/// Says which of the folded settings differ from those of a new profile.
fn changed_details(profile: &Profile) -> [bool; 6] {
    let new = Profile::new("");
    let caps = profile.curve.caps();
    [
        profile.intensity_rule != new.intensity_rule,
        profile.near_radius != new.near_radius,
        caps.highest.is_some(),
        caps.lowest.is_some(),
        profile.update_rate != new.update_rate,
        profile.velocity != new.velocity,
    ]
}

fn shaping_rows(form: &mut Form, view: &View, profile: &mut Profile) {
    let help = "What the intensity multiplies. Engines differ, so the same number sounds \
        different in each.";
    form.choice("Intensity rule", &mut profile.intensity_rule, help);
    let help = "Inside this distance the shift fades to nothing, which softens a near miss.";
    let field = NumberField::new(Profile::NEAR_RADIUS, 0.1).shown_in(view.length_unit());
    form.number(field, &mut profile.near_radius, help);
}

fn cap_rows(form: &mut Form, curve: &mut Curve) {
    let mut caps = curve.caps();
    let help =
        "The shift never goes beyond this, here or in the game. The points stay as they are.";
    let mut row = |setting, cap, default| {
        form.optional(NumberField::new(setting, 2.0), cap, default, "No cap", help)
    };
    if row(Caps::HIGHEST, &mut caps.highest, FIRST_CAP)
        | row(Caps::LOWEST, &mut caps.lowest, -FIRST_CAP)
    {
        *curve = curve.with_caps(caps);
    }
}

fn smoothing_rows(form: &mut Form, smoothing: &mut Smoothing) {
    let kinds = [
        DropDownItem::new(Smoothing::None, "None")
            .with_help("The ratio follows each update at once."),
        DropDownItem::new(Smoothing::Slew(1.0), "Slew rate")
            .with_help("The ratio changes no faster than a set rate."),
        DropDownItem::new(Smoothing::Filter(Seconds(0.25)), "Filter")
            .with_help("The ratio eases toward each update."),
    ];
    let help = "Evens out jumps in the pitch, but makes it follow the motion a little later.";
    form.kind("Smoothing", smoothing, &kinds, std::mem::discriminant, help);
    match smoothing {
        Smoothing::None => {}
        Smoothing::Slew(rate) => {
            let help = "The most that the ratio changes in a second.";
            form.number(NumberField::new(Profile::SLEW_RATE, 0.01), rate, help);
        }
        Smoothing::Filter(time) => {
            let help = "How long the ratio takes to make 99.5 % of a change.";
            form.number(NumberField::new(Profile::FILTER_TIME, 0.005), time, help);
        }
    }
}

fn timing_rows(form: &mut Form, view: &View, profile: &mut Profile) {
    let help = "How often the game computes the ratio. A low rate is heard as steps.";
    form.number(NumberField::new(Profile::UPDATE_RATE, 0.5), &mut profile.update_rate, help);
    form.choice(
        "Velocity",
        &mut profile.velocity,
        "How the game finds the speed of the emitter and of the listener.",
    );
    if profile.velocity == VelocitySource::Exact {
        return;
    }
    let help = "Ignores a teleport, which would otherwise be heard as a chirp.";
    form.switch("Jump guard", &mut profile.jump_guard, help);
    if !profile.jump_guard {
        return;
    }
    let world = view.shot_world();
    let mut speed = profile.guard_speed.unwrap_or(world.sound_speed);
    let help = "A step faster than this is a teleport. It follows the speed of sound unless you \
        set another.";
    let field = NumberField::new(Profile::GUARD_SPEED, 1.0).shown_in(view.speed_unit());
    if form.number(field, &mut speed, help) {
        profile.guard_speed = (speed != world.sound_speed).then_some(speed);
    }
}

fn rest_lock_row(form: &mut Form, curve: &mut Curve) {
    let mut is_locked = curve.rest_locked();
    let help = "Keeps the curve at 0 cents at ratio 1, so that a still source is in tune.";
    if form.switch("Lock rest point", &mut is_locked, help) {
        curve.set_rest_locked(is_locked);
    }
}

fn detune_rows(form: &mut Form, curve: &mut Curve) {
    if let Some(detune) = curve.detune() {
        form.warning(&format!("A still source is {detune:+} out of tune."));
        if let Some(cure) = form.buttons(RestCure::VARIANTS) {
            curve.tune_rest(cure);
        }
    }
}

fn target_rows(form: &mut Form, profile: &mut Profile) {
    let help = "The engine or middleware that will play this curve. You hear its limits on pitch.";
    form.choice("Target", &mut profile.target, help);
    if profile.target.is_middleware() {
        parameter_row(form, profile);
    }
    if profile.target == Target::Wwise {
        let help = "The path or GUID of the Wwise object that gets this curve. A push fills it in.";
        form.text("Object", &mut profile.wwise_object, "Not known", help);
    }
}

fn parameter_row(form: &mut Form, profile: &mut Profile) {
    let help = "The game parameter in which the game sends the ratio to Wwise or FMOD.";
    form.text("Parameter", &mut profile.parameter, "Not named", help);
}
