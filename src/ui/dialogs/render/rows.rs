//! The rows of the dialogs that render.

use crate::doppler::Model;
use crate::project::{Bake, Finish, Level, SampleFormat, Variations};
use crate::ui::widgets::{self, DropDownItem, Form, NumberField};
use crate::units::{Decibels, Seconds, Setting, Unit};

const SEED: Setting = Setting::new("Seed", Unit::NONE, 0.0, 1e9);
const PEAK_LEVEL: Setting = Setting { name: "Peak level", ..Finish::PEAK };
const DEFAULT_CLOSEST_TIME: Seconds = Seconds(0.5);
const SAMPLE_RATES: [u32; 7] = [22_050, 24_000, 32_000, 44_100, 48_000, 96_000, 192_000];

/// Shows the model, and those of its switches that matter to a shot which reaches `top_mach`.
pub fn model(form: &mut Form, bake: &mut Bake, top_mach: f64) {
    form.choice(
        "Model",
        &mut bake.model,
        "Chooses the Doppler model that the file is rendered with.",
    );
    if bake.model == Model::Physical {
        let help = "Leaves out the time that sound takes to arrive from the closest point, so that \
            the pass lines up with the game's.";
        form.switch("Skip delay", &mut bake.aligned, help);
    }
    if bake.subsonic || bake.subsonic_factor(top_mach) < 1.0 {
        let help = "Scales the speeds down to Mach 0.7, and keeps every time and distance.";
        form.switch("Subsonic", &mut bake.subsonic, help);
    }
}

pub fn timing(form: &mut Form, bake: &mut Bake, shot_duration: Seconds) {
    closest_point(form, &mut bake.peak_at);
    let default = bake.peak_at.map_or(shot_duration, |peak| peak + Seconds(1.0));
    let default = Seconds(Bake::LENGTH.clamp(default.0));
    let field = NumberField::new(Bake::LENGTH, 0.02);
    let help = "Sets the length of the file, before any trimming.";
    form.optional(field, &mut bake.length, default, "As in the shot", help);
    if bake.peak_at.is_none() {
        form.switch("Cue marker", &mut bake.cue, "Marks the closest point in the file.");
    }
}

/// The label says what is placed. The fields keep the setting's name, which the command line shares.
fn closest_point(form: &mut Form, time: &mut Option<Seconds>) {
    let help = "Moves the pass so that its closest point is heard at this time in the file, \
        where it gets a cue marker.";
    form.row("Closest at", help, |ui, _| {
        let mut is_set = time.is_some();
        let toggle = widgets::switch(ui, "Set peak at", &mut is_set);
        *time = is_set.then_some(time.unwrap_or(DEFAULT_CLOSEST_TIME));
        let Some(time) = time else { return toggle | ui.weak("As in the shot") };
        let field = NumberField::new(Bake::PEAK_AT, 0.005).keeping_width();
        toggle | field.show(ui, ui.available_width(), time)
    });
}

pub fn finish(form: &mut Form, finish: &mut Finish) {
    let help = "Cuts off the start and the tail where they are this far below the peak level. \
        While Closest at is set, only the tail is cut.";
    let field = NumberField::new(Finish::TRIM, 0.2);
    form.optional(field, &mut finish.trim, Decibels(-40.0), "No trimming", help);
    let help = "The file rises from silence over this time.";
    form.number(NumberField::new(Finish::FADE_IN, 0.002), &mut finish.fade_in, help);
    let help = "The file falls to silence over this time.";
    form.number(NumberField::new(Finish::FADE_OUT, 0.002), &mut finish.fade_out, help);
    level(form, &mut finish.level);
}

fn level(form: &mut Form, level: &mut Option<Level>) {
    let kinds = [
        DropDownItem::new(None, "No").with_help("The level is the one that you hear."),
        DropDownItem::new(Some(Level::Peak(Decibels(-1.0))), "By peak")
            .with_help("The highest sample gets a set level."),
        DropDownItem::new(Some(Level::Loudness(-18.0)), "By loudness")
            .with_help("The whole file gets a set loudness."),
    ];
    let kind = |level: &Option<Level>| level.as_ref().map(std::mem::discriminant);
    form.kind("Normalise", level, &kinds, kind, "Gives every file the same level.");
    match level {
        Some(Level::Peak(peak)) => {
            let help = "The highest sample is brought to this level, in dBFS.";
            form.number(NumberField::new(PEAK_LEVEL, 0.1), peak, help);
        }
        Some(Level::Loudness(lufs)) => {
            let help = "The file is brought to this loudness, as ITU-R BS.1770 measures it.";
            form.number(NumberField::new(Finish::LOUDNESS, 0.1), lufs, help);
        }
        None => {}
    }
}

pub fn variations(form: &mut Form, variations: &mut Variations) {
    let Variations { count, seed, speed_spread, distance_spread } = variations;
    let mut typed_count = f64::from(*count);
    let help = "Writes this many files, each at its own speed and distance. Several are named \
        NAME_01.wav and so on, and replace any files with those names.";
    form.number(NumberField::new(Variations::COUNT, 0.05).decimals(0), &mut typed_count, help);
    *count = typed_count.round() as u32;
    if *count > 1 {
        let help = "Each variation is up to this much faster or slower than the shot.";
        form.number(NumberField::new(Variations::SPEED_SPREAD, 0.2), speed_spread, help);
        let help = "Each variation passes up to this much nearer or further away than the shot.";
        form.number(NumberField::new(Variations::DISTANCE_SPREAD, 0.2), distance_spread, help);
        // The command line takes seeds that this field cannot hold, and those stay as they are.
        let mut typed_seed = *seed as f64;
        let help = "The same seed gives the same variations.";
        if form.number(NumberField::new(SEED, 0.1).decimals(0), &mut typed_seed, help) {
            *seed = typed_seed.round() as u64;
        }
    }
}

pub fn format(form: &mut Form, format: &mut SampleFormat) {
    let rates = SAMPLE_RATES.map(|rate| DropDownItem::new(rate, format!("{rate} Hz")));
    let help = "The file is written at this sample rate.";
    let picked = form.pick("Sample rate", &format!("{} Hz", format.rate), rates, help);
    format.rate = picked.unwrap_or(format.rate);
    form.choice("Bit depth", &mut format.bits, "The file is written at this bit depth.");
    let help = "Renders only the pitch and the travel time, with no panning and at the sound's \
        own level. A mono sound stays mono.";
    form.switch("Pitch only", &mut format.dry, help);
}

pub fn trace(form: &mut Form, is_traced: &mut bool) {
    let help = "Also writes NAME.trace.csv, which lists the distance, the ratio and the pitch at \
        every update. The shot does not remember this.";
    form.row("Pitch trace", help, |ui, _| {
        widgets::switch(ui, "Trace", is_traced) | ui.weak("As a CSV file")
    });
}
