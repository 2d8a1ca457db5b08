//! The choices for a render, and for a shot, how to bake it.

use egui::Ui;

use crate::audio::Plan;
use crate::ops::render::{Bake, Finish, Level, RenderOptions};
use crate::project::Shot;
use crate::ui::widgets::{self, Form, NumberField};
use crate::units::{Decibels, Seconds, Setting, Unit};

const SEED: Setting = Setting::new("Seed", Unit::NONE, 0.0, 1e9);

#[derive(Default)]
pub struct RenderChoices {
    pub options: RenderOptions,
    pub bake: Bake,
    pub dry: bool,
    /// A shot's goes beside the WAV file.
    pub traced: bool,
    /// Of the shot. A scene is not baked.
    duration: Option<Seconds>,
    subsonic_offer: Option<String>,
}

impl RenderChoices {
    /// For a shot's plan, or with `None` for a scene.
    pub fn open(&mut self, shot: Option<&Plan>) {
        self.duration = shot.map(|plan| plan.duration);
        self.subsonic_offer = shot.and_then(Bake::subsonic_offer);
        self.bake.subsonic = self.subsonic_offer.is_some();
    }

    pub fn show(&mut self, ui: &mut Ui, model: &str) {
        let Self { options, bake, .. } = self;
        ui.spacing_mut().item_spacing.y = 3.0;
        Form::show(ui, |form| {
            form.fact("Model", model, "The one that you are hearing.");
            let rates = [22_050, 24_000, 32_000, 44_100, 48_000, 96_000, 192_000]
                .map(|rate| (rate, format!("{rate} Hz"), String::new()));
            let rate =
                form.pick("Sample rate", &format!("{} Hz", options.rate), rates, "Of the file.");
            options.rate = rate.unwrap_or(options.rate);
            form.choice("Bit depth", &mut options.bits, "Of the file.");
            form.switch(
                "Dry",
                &mut self.dry,
                "Pitch and travel time only: mono, at the sound's own level.",
            );
            let Some(duration) = self.duration else { return };
            form.switch(
                "Trace",
                &mut self.traced,
                "Also write NAME.trace.csv, with the distance, ratio and cents of every update.",
            );
            form.ui.separator();
            if let Some(offer) = &self.subsonic_offer {
                form.note(&format!("{}.", widgets::sentence(offer)), true);
                form.switch(
                    "Bake subsonic",
                    &mut bake.subsonic,
                    "Scales the speeds down, and keeps every time and distance.",
                );
            }
            timing(form, bake, duration);
            form.ui.separator();
            finish(form, &mut bake.finish);
            form.ui.separator();
            variations(form, bake);
        });
    }
}

fn timing(form: &mut Form, bake: &mut Bake, duration: Seconds) {
    let help = "When the closest point is heard. It gets a cue marker.";
    form.optional(
        NumberField::new(Bake::PEAK_AT, 0.005),
        &mut bake.peak_at,
        Seconds(0.5),
        "As in the shot",
        help,
    );
    let length = NumberField::new(Setting { name: "Length", ..Shot::DURATION }, 0.02);
    let usual = bake.peak_at.map_or(duration, |peak| peak + Seconds(1.0));
    form.optional(
        length,
        &mut bake.length,
        usual,
        "The shot's",
        "Of the file, before any trimming.",
    );
    if bake.peak_at.is_none() {
        form.switch("Cue marker", &mut bake.cue, "Marks the closest point in the file.");
    }
}

fn finish(form: &mut Form, finish: &mut Finish) {
    let help =
        "Cuts off the ends that are this far under the peak. With a set peak time, only the tail.";
    form.optional(
        NumberField::new(Finish::TRIM, 0.2),
        &mut finish.trim,
        Decibels(-40.0),
        "No trimming",
        help,
    );
    form.number(NumberField::new(Finish::FADE_IN, 0.002), &mut finish.fade_in, "From silence.");
    form.number(NumberField::new(Finish::FADE_OUT, 0.002), &mut finish.fade_out, "To silence.");
    let kinds = [
        (None, "No", "The level is the one that you hear."),
        (Some(Level::Peak(Decibels(-1.0))), "By peak", "The highest sample gets a set level."),
        (Some(Level::Loudness(-18.0)), "By loudness", "The whole file gets a set loudness."),
    ];
    let kind = |level: &Option<Level>| level.as_ref().map(std::mem::discriminant);
    form.kind("Normalise", &mut finish.level, kinds, kind, "Gives every file the same level.");
    match &mut finish.level {
        Some(Level::Peak(peak)) => {
            form.number(NumberField::new(Finish::PEAK, 0.1), peak, "Against full scale.")
        }
        Some(Level::Loudness(lufs)) => {
            form.number(NumberField::new(Finish::LOUDNESS, 0.1), lufs, "By ITU-R BS.1770.")
        }
        None => false,
    };
}

fn variations(form: &mut Form, bake: &mut Bake) {
    let (mut count, mut seed) = (f64::from(bake.variations), bake.seed as f64);
    let help = "More than one writes NAME_01.wav and on, each at its own speed and distance. They replace files of those names.";
    form.number(NumberField::new(Bake::VARIATIONS, 0.05).decimals(0), &mut count, help);
    if count >= 1.5 {
        form.number(
            NumberField::new(Bake::SPEED_SPREAD, 0.2),
            &mut bake.speed_spread,
            "Either way.",
        );
        form.number(
            NumberField::new(Bake::DISTANCE_SPREAD, 0.2),
            &mut bake.distance_spread,
            "Either way.",
        );
        form.number(
            NumberField::new(SEED, 0.1).decimals(0),
            &mut seed,
            "The same seed gives the same variations.",
        );
    }
    (bake.variations, bake.seed) = (count.round() as u32, seed.round() as u64);
}
