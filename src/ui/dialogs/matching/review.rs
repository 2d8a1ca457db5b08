//! The dialog that shows a recording with its motion, and lets that be corrected.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use egui::{Label, RichText, Sense, Ui, vec2};

use super::finishing;
use super::picture::Picture;
use super::player::Player;
use super::rows::{Motion, Rows};
use crate::audio::{Sound, Spectrogram, Swoop, column_peaks};
use crate::files;
use crate::ops::matching::{
    Destination, PassRecording, SteadyLoop, UseMatch, describe_climb, describe_level,
};
use crate::ops::{Error, Job, Progress};
use crate::ui::state::{Choices, Dialog, Request, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Answer, Buttons, Waveform, modal, notice};
use crate::units::Seconds;

const WIDTH: f32 = 840.0;
const WAVEFORM_HEIGHT: f32 = 40.0;
/// Two lines always have room, so that the fields stay still when the verdict changes.
const VERDICT_HEIGHT: f32 = 36.0;
const HINT: &str = "Click plays from there  ·  Drag marks the stretch that has the pass";

/// A survey, with all that is slow to draw of it.
pub struct Surveyed {
    recording: Arc<PassRecording>,
    spectrogram: Spectrogram,
    peaks: Vec<f32>,
}

impl Surveyed {
    pub fn new(
        file: &Path,
        sound: Arc<Sound>,
        marked: Range<f64>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let recording = Arc::new(PassRecording::survey(file, sound, marked, progress)?);
        let peaks = column_peaks(&recording.sound.samples);
        // The highest peak fills the waveform, however quiet the recording is.
        let highest = peaks.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let peaks = peaks.iter().map(|peak| peak / highest).collect();
        Ok(Self { spectrogram: recording.survey.spectrogram(), peaks, recording })
    }
}

/// A shot that was made of the recording earlier, and is to get its loop.
#[derive(Clone, Copy)]
pub struct MadeShot {
    pub destination: Destination,
    /// Its motion, which may have been corrected by hand, if that is a straight pass.
    pub swoop: Option<Swoop>,
}

/// The survey of another stretch than the one that is shown.
struct Resurvey {
    job: Job<Surveyed>,
    stretch: Range<f64>,
}

/// What the dialog says under the spectrogram.
enum Verdict {
    Advice(String),
    Warning(String),
}

pub struct Review {
    recording: Arc<PassRecording>,
    peaks: [Vec<f32>; 1],
    picture: Picture,
    player: Player,
    motion: Motion,
    /// The stretch that the user wants searched, in seconds.
    marked: Range<f64>,
    resurvey: Option<Resurvey>,
    /// Why the stretch that was marked last could not be searched.
    failure: Option<Error>,
    removes_doppler: bool,
    part: SteadyLoop,
    /// The emitter that is to get the loop. Without one, a shot is made.
    destination: Option<Destination>,
}

impl Review {
    pub fn new(surveyed: Surveyed, made: Option<MadeShot>, view: &View) -> Self {
        let destination = made.map(|made| made.destination);
        let Surveyed { recording, spectrogram, peaks } = surveyed;
        let world = if destination.is_some() { view.shot_world() } else { view.project.world };
        let mut motion = Motion::of(&recording, world.sound_speed);
        if let Some(swoop) = made.and_then(|made| made.swoop) {
            motion.correct_to(swoop);
        }
        Self {
            peaks: [peaks],
            picture: Picture::new(&spectrogram, recording.survey.fit.ok(), view.ctx),
            player: Player::new(view.waker),
            marked: recording.stretch.clone(),
            resurvey: None,
            failure: None,
            removes_doppler: destination.is_some(),
            part: SteadyLoop::around(motion.swoop, &recording),
            destination,
            motion,
            recording,
        }
    }

    /// Searches the marked stretch once the pointer has let go of it, and takes in the result.
    fn follow_marks(&mut self, view: &mut View) {
        let searched = self.resurvey.as_ref().map_or(&self.recording.stretch, |next| &next.stretch);
        if self.marked != *searched && view.ctx.dragged_id().is_none() {
            let recording = self.recording.clone();
            let marked = self.marked.clone();
            let job = Job::spawn("Looking for a pass", view.waker, move |progress| {
                Surveyed::new(&recording.file, recording.sound.clone(), marked, progress)
            });
            self.resurvey = Some(Resurvey { job, stretch: self.marked.clone() });
        }
        match self.resurvey.as_ref().and_then(|next| next.job.poll()) {
            Some(Ok(surveyed)) => {
                view.request(Request::EndAside);
                let made =
                    self.destination.map(|destination| MadeShot { destination, swoop: None });
                let mut next = Self::new(surveyed, made, view);
                next.motion.sound_speed = self.motion.sound_speed;
                next.part.crossfade = self.part.crossfade;
                *self = Self { removes_doppler: self.removes_doppler, ..next };
            }
            Some(Err(error)) => {
                self.keep_stretch();
                self.failure = Some(error);
            }
            None => {}
        }
    }

    /// Gives up the search of another stretch.
    fn keep_stretch(&mut self) {
        self.resurvey = None;
        self.marked = self.recording.stretch.clone();
    }

    /// Shows all of the recording, and lets the pointer mark a stretch of it.
    fn overview(&mut self, ui: &mut Ui, view: &mut View) {
        ui.set_min_height(WAVEFORM_HEIGHT);
        self.player.recording_button(ui, view, &self.recording);
        let duration = self.recording.sound.duration();
        let size = vec2(ui.available_width(), WAVEFORM_HEIGHT);
        let waveform = Waveform::show(ui, "Recorded waveform", size, &self.peaks, duration);
        let response = &waveform.response;
        let marking = ui.interact(response.rect, response.id.with("marking"), Sense::DRAG);
        if let Some(pointer) = ui.input(|input| input.pointer.interact_pos()) {
            let time = waveform.time_at(pointer);
            if response.clicked() {
                self.player.play_recording(view, &self.recording, time);
            } else if marking.dragged()
                && let Some(origin) = ui.input(|input| input.pointer.press_origin())
            {
                let other = waveform.time_at(origin);
                self.marked = time.0.min(other.0)..time.0.max(other.0);
            }
        }
        if response.contains_pointer() {
            notice::hint(ui, HINT);
        }

        let colours = theme::palette(ui);
        let shade = colours.canvas.gamma_multiply(0.75);
        waveform.shade(Seconds(0.0)..Seconds(self.marked.start), shade);
        waveform.shade(Seconds(self.marked.end)..duration, shade);
        waveform.vertical_line(Seconds(self.motion.swoop.time), colours.orange);
        if let Some(time) = self.player.playhead(view) {
            waveform.vertical_line(Seconds(time), colours.strong);
        }
    }

    /// Says how far the motion can be believed, or what is being waited for.
    fn show_verdict(&mut self, ui: &mut Ui, view: &View) {
        ui.set_min_height(VERDICT_HEIGHT);
        if let Some(resurvey) = &self.resurvey {
            let share = resurvey.job.progress().share();
            ui.horizontal(|ui| {
                ui.label("Looking for a pass");
                widgets::progress_bar(ui, 200.0, share);
                if ui.button("Stop").clicked() {
                    self.keep_stretch();
                }
            });
            return;
        }
        let colours = theme::palette(ui);
        let text = match self.verdict(view) {
            Verdict::Advice(text) => RichText::new(text).color(colours.subdued),
            Verdict::Warning(text) => RichText::new(text).color(colours.warning),
        };
        ui.add(Label::new(text).wrap());
    }

    fn verdict(&self, view: &View) -> Verdict {
        if let Some(error) = self.failure.as_ref().or(self.player.failure()) {
            return Verdict::Warning(error.to_string());
        }
        let Motion { swoop, found, sound_speed } = self.motion;
        let range = self.recording.speed_range(sound_speed).filter(|_| swoop == found);
        match (self.recording.survey.fit, range) {
            (Err(refusal), _) if swoop.mach == 0.0 => {
                let level = widgets::sentence(&describe_level(found));
                let advice = "Type a speed, or drag the curve's points onto a line";
                Verdict::Warning(format!(
                    "The speed cannot be told: {refusal}.\n{level}. {advice}."
                ))
            }
            (Err(_), _) => {
                let text = "No pitch was found to check this speed against. Unless you have set \
                    them, the time and the distance are rough guesses from the level.";
                Verdict::Advice(text.to_owned())
            }
            (Ok(_), Some(range)) => {
                let [low, high] = range.map(|speed| view.speed_unit().format(speed.0, 0));
                Verdict::Warning(format!("From {low} to {high}: {}.", describe_climb(swoop)))
            }
            (Ok(_), None) => {
                let text = "The curve should lie on one of the recording's lines. Drag its middle \
                    point to move it, and an outer point to change the speed and the distance.";
                Verdict::Advice(text.to_owned())
            }
        }
    }

    fn content(&mut self, ui: &mut Ui, view: &mut View) -> Answer {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 3.0;
        let before = self.motion.swoop;
        ui.horizontal(|ui| self.overview(ui, view));
        let has_speed = self.motion.swoop.mach > 0.0;
        let region = (self.removes_doppler && has_speed).then_some(&mut self.part.region);
        self.picture.show(ui, &mut self.motion.swoop, region, self.player.playhead(view));
        ui.vertical(|ui| self.show_verdict(ui, view));
        ui.separator();
        let rows = Rows {
            recording: &self.recording,
            motion: &mut self.motion,
            marked: &mut self.marked,
            removes_doppler: &mut self.removes_doppler,
            part: &mut self.part,
            player: &mut self.player,
        };
        ui.vertical(|ui| rows.show(ui, view));
        if self.motion.swoop != before {
            self.failure = None;
        }

        let label = match (self.destination, self.removes_doppler) {
            (None, false) => "Make a shot",
            (None, true) => "Save the loop and make a shot…",
            (Some(_), _) => "Save the loop…",
        };
        let makes_something = self.destination.is_none() || self.removes_doppler;
        let is_ready = makes_something && has_speed && self.resurvey.is_none();
        Buttons::confirm(label).enabled_if(is_ready).show(ui)
    }
}

impl Dialog for Review {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let title = format!("Match \"{}\"", files::file_name(&self.recording.file));
        let answer = modal(view.ctx, &title, |ui| self.content(ui, view));
        let Motion { swoop, sound_speed, .. } = self.motion;
        let part = self.removes_doppler.then(|| self.part.clone());
        if answer == Answer::Pending {
            self.player.follow(view, &self.recording, swoop, part);
            self.follow_marks(view);
            return Some(self);
        }
        self.player.stop(view);
        if answer == Answer::Chosen(()) {
            let operation = UseMatch {
                recording: self.recording.clone(),
                swoop,
                sound_speed,
                steady: None,
                destination: self.destination,
            };
            finishing::finish(view, operation, part, self);
        }
        None
    }

    fn is_busy(&self) -> bool {
        self.resurvey.is_some() || self.player.is_busy()
    }
}
