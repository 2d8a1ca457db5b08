//! Renders the selected shot or scene as it is heard: the format, and for a shot how to bake it.

use std::path::{Path, PathBuf};

use super::file_picker::FileQuestion;
use super::operation;
use super::report::{self, Titles};
use crate::audio::Mix;
use crate::files;
use crate::ops::Operation;
use crate::ops::preview::{Audition, SceneAudition, ShotAudition};
use crate::ops::render::{Bake, Finish, Level, RenderOptions, SceneRender, ShotRender};
use crate::project::Shot;
use crate::ui::state::{Choices, Dialog, RenderChoices, Space, TaskKind, View};
use crate::ui::widgets::{self, Answer, Buttons, Choice, DropDownItem, Form, NumberField, modal};
use crate::units::{Decibels, Seconds, Setting, Unit};

const SEED: Setting = Setting::new("Seed", Unit::NONE, 0.0, 1e9);
const SAMPLE_RATES: [u32; 7] = [22_050, 24_000, 32_000, 44_100, 48_000, 96_000, 192_000];
const TITLES: Titles = Titles { done: "Rendered", failed: "Not all was rendered" };

/// Opens the dialog for the selected shot, or in the Dialogue workspace for the selected scene.
pub fn open(view: &mut View) {
    if let Audition::Shot(audition) = view.editor.audition()
        && let Some(shot) = view.shot()
    {
        let plan = audition.plan(view.project, view.library, Mix::Stereo).unwrap_or_default();
        let subsonic_offer = Bake::subsonic_offer(&plan);
        let subject = ShotSubject {
            audition,
            duration: shot.duration,
            subsonic: subsonic_offer.is_some(),
            subsonic_offer,
        };
        view.show(Render { name: shot.name.clone(), subject: Subject::Shot(subject) });
    } else if view.selection.space == Space::Dialogue
        && let Some(scene) = view.selection.scene
    {
        let audition =
            SceneAudition { scene, direction: view.direction.clone(), model: view.listening.model };
        let name = view.dialogue().scenes.name_of(scene).to_owned();
        view.show(Render { name, subject: Subject::Scene(audition) });
    }
}

struct Render {
    name: String,
    subject: Subject,
}

enum Subject {
    Shot(ShotSubject),
    Scene(SceneAudition),
}

struct ShotSubject {
    audition: ShotAudition,
    duration: Seconds,
    /// What a subsonic bake would do, if the shot needs one.
    subsonic_offer: Option<String>,
    /// Whether the offer is taken. It belongs to this shot, so it is not kept with the other choices.
    subsonic: bool,
}

impl Dialog for Render {
    fn show(
        mut self: Box<Self>,
        view: &mut View,
        choices: &mut Choices,
    ) -> Option<Box<dyn Dialog>> {
        let choices = &mut choices.render;
        let model = match &self.subject {
            Subject::Shot(shot) if shot.audition.ghost.is_some() => "The ghost",
            _ => view.listening.model.label(),
        };
        let answer = modal(view.ctx, &format!("Render \"{}\"", self.name), |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            Form::show(ui, |form| {
                form.fact("Model", model, "The one that you are hearing.");
                file_format_rows(form, &mut choices.options);
                if let Subject::Shot(shot) = &mut self.subject {
                    shot.rows(form, choices);
                }
            });
            Buttons::confirm("Render…").show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(()) => {
                let choices = *choices;
                let question = FileQuestion::save("Render to WAV", "WAV", &["wav"], &self.name);
                question.ask(view, move |output, view| self.subject.render(view, choices, output));
            }
            Answer::Cancelled => {}
        }
        None
    }
}

impl Subject {
    fn render(self, view: &mut View, choices: RenderChoices, output: PathBuf) {
        let RenderChoices { options, bake, traced } = choices;
        match self {
            Self::Scene(audition) => {
                start(view, &output, SceneRender { audition, options, output: output.clone() });
            }
            Self::Shot(ShotSubject { audition, subsonic, .. }) => {
                let render = ShotRender {
                    audition,
                    options,
                    bake: Bake { subsonic, ..bake },
                    trace: traced.then(|| output.with_extension("trace.csv")),
                    output: output.clone(),
                    subsonic_remedy: "turn on Bake subsonic",
                };
                start(view, &output, render);
            }
        }
    }
}

fn start(view: &mut View, output: &Path, render: impl Operation) {
    let name = format!("Rendering {}", files::file_name(output));
    operation::run(view, TaskKind::Write, name, render, |mut outcome, view| {
        let mut sounds = outcome.files.iter().filter(|file| files::has_extension(file, &["wav"]));
        if let Some((first, last)) = sounds.next().zip(sounds.next_back()) {
            outcome.summary =
                Some(format!("Wrote {} to {}", first.display(), files::file_name(last)));
        }
        report::outcome(view, TITLES, outcome);
    });
}

fn file_format_rows(form: &mut Form, options: &mut RenderOptions) {
    let rates = SAMPLE_RATES.map(|rate| DropDownItem::new(rate, format!("{rate} Hz")));
    if let Some(rate) =
        form.pick("Sample rate", &format!("{} Hz", options.rate), rates, "Of the file.")
    {
        options.rate = rate;
    }
    form.choice("Bit depth", &mut options.bits, "Of the file.");
    let mut is_dry = options.mix == Mix::Dry;
    form.switch("Dry", &mut is_dry, "Pitch and travel time only: mono, at the sound's own level.");
    options.mix = if is_dry { Mix::Dry } else { Mix::Stereo };
}

impl ShotSubject {
    fn rows(&mut self, form: &mut Form, choices: &mut RenderChoices) {
        let help = "Also write NAME.trace.csv, with the distance, ratio and cents of every update.";
        form.switch("Trace", &mut choices.traced, help);
        form.ui.separator();
        if let Some(offer) = &self.subsonic_offer {
            form.warning(&format!("{}.", widgets::sentence(offer)));
            let help = "Scales the speeds down, and keeps every time and distance.";
            form.switch("Bake subsonic", &mut self.subsonic, help);
        }
        timing_rows(form, &mut choices.bake, self.duration);
        form.ui.separator();
        finish_rows(form, &mut choices.bake.finish);
        form.ui.separator();
        variation_rows(form, &mut choices.bake);
    }
}

fn timing_rows(form: &mut Form, bake: &mut Bake, duration: Seconds) {
    let help = "When the closest point is heard. It gets a cue marker.";
    let field = NumberField::new(Bake::PEAK_AT, 0.005);
    form.optional(field, &mut bake.peak_at, Seconds(0.5), "As in the shot", help);
    let length = NumberField::new(Setting { name: "Length", ..Shot::DURATION }, 0.02);
    let default = bake.peak_at.map_or(duration, |peak| peak + Seconds(1.0));
    let help = "Of the file, before any trimming.";
    form.optional(length, &mut bake.length, default, "The shot's", help);
    if bake.peak_at.is_none() {
        form.switch("Cue marker", &mut bake.cue, "Marks the closest point in the file.");
    }
}

fn finish_rows(form: &mut Form, finish: &mut Finish) {
    let help =
        "Cuts off the ends that are this far under the peak. With a set peak time, only the tail.";
    let field = NumberField::new(Finish::TRIM, 0.2);
    form.optional(field, &mut finish.trim, Decibels(-40.0), "No trimming", help);
    form.number(NumberField::new(Finish::FADE_IN, 0.002), &mut finish.fade_in, "From silence.");
    form.number(NumberField::new(Finish::FADE_OUT, 0.002), &mut finish.fade_out, "To silence.");
    let kinds = [
        DropDownItem::new(None, "No").with_help("The level is the one that you hear."),
        DropDownItem::new(Some(Level::Peak(Decibels(-1.0))), "By peak")
            .with_help("The highest sample gets a set level."),
        DropDownItem::new(Some(Level::Loudness(-18.0)), "By loudness")
            .with_help("The whole file gets a set loudness."),
    ];
    let kind = |level: &Option<Level>| level.as_ref().map(std::mem::discriminant);
    form.kind("Normalise", &mut finish.level, &kinds, kind, "Gives every file the same level.");
    match &mut finish.level {
        Some(Level::Peak(peak)) => {
            form.number(NumberField::new(Finish::PEAK, 0.1), peak, "Against full scale.");
        }
        Some(Level::Loudness(lufs)) => {
            form.number(NumberField::new(Finish::LOUDNESS, 0.1), lufs, "By ITU-R BS.1770.");
        }
        None => {}
    }
}

fn variation_rows(form: &mut Form, bake: &mut Bake) {
    let mut count = f64::from(bake.variations);
    let mut seed = bake.seed as f64;
    let help = "More than one writes NAME_01.wav and on, each at its own speed and distance. \
        They replace files of those names.";
    form.number(NumberField::new(Bake::VARIATIONS, 0.05).decimals(0), &mut count, help);
    if count >= 1.5 {
        let help = "Either way.";
        form.number(NumberField::new(Bake::SPEED_SPREAD, 0.2), &mut bake.speed_spread, help);
        form.number(NumberField::new(Bake::DISTANCE_SPREAD, 0.2), &mut bake.distance_spread, help);
        let help = "The same seed gives the same variations.";
        form.number(NumberField::new(SEED, 0.1).decimals(0), &mut seed, help);
    }
    bake.variations = count.round() as u32;
    bake.seed = seed.round() as u64;
}
