//! `fit`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::output::{CommandResult, Failure, note, print_outcome, say, warn, warn_unless};
use super::profile::pick_profile;
use super::render::TypedSpeed;
use super::runner;
use super::values::number;
use crate::audio::{self, Swoop};
use crate::doppler::World;
use crate::entity::Id;
use crate::files::{self, FileError};
use crate::ops::matching::{
    Destination, PassRecording, SteadyFile, SteadyLoop, UseMatch, describe_climb, describe_level,
};
use crate::ops::{Error, Inputs, Operation, Outcome, Progress};
use crate::project::{Document, Reference};
use crate::units::{Metres, MetresPerSecond, Seconds, Setting, SpeedUnit, Unit, round_to};

const TIME: Setting = Setting { name: "Time", ..Reference::TIME };

/// The flags of `passby fit`.
#[derive(Args, Clone)]
pub struct Fit {
    /// A sound file in which something passes on a straight line
    recording: PathBuf,
    /// Print {"speed", "distance", "time", "confidence"}, or {"reason"}
    #[arg(long)]
    json: bool,
    /// The speed of sound where the recording was made [default: the project's, or 340]
    #[arg(long, value_name = "M/S", value_parser = number::<MetresPerSecond>(World::SOUND_SPEED))]
    sound_speed: Option<MetresPerSecond>,
    /// Look for the pass only after this time
    #[arg(long, value_name = "S", value_parser = number::<f64>(TIME))]
    from: Option<f64>,
    /// Look for the pass only before this time
    #[arg(long, value_name = "S", value_parser = number::<f64>(TIME))]
    to: Option<f64>,

    /// The speed, if you know it. Then no recording is refused for its pitch
    #[arg(long, value_name = "M/S", value_parser = TypedSpeed::parse, help_heading = "By hand")]
    speed: Option<TypedSpeed>,
    /// The closest distance, if you know it
    #[arg(long, value_name = "M", value_parser = number::<Metres>(PassRecording::DISTANCE), help_heading = "By hand")]
    distance: Option<Metres>,
    /// When the closest point is heard, if you know it
    #[arg(long, value_name = "S", value_parser = number::<f64>(TIME), help_heading = "By hand")]
    time: Option<f64>,

    /// Write a loop at a steady pitch and an even level
    #[arg(long, value_name = "OUT.wav", help_heading = "Results")]
    steady: Option<PathBuf>,
    /// Where the loop starts in the recording [default: a second or more before the pass]
    #[arg(long, value_name = "S", value_parser = number::<f64>(TIME), help_heading = "Results")]
    loop_start: Option<f64>,
    /// Where the loop ends in the recording [default: as long after the pass]
    #[arg(long, value_name = "S", value_parser = number::<f64>(TIME), help_heading = "Results")]
    loop_end: Option<f64>,
    /// How far the loop's ends overlap [default: 0.1]
    #[arg(long, value_name = "S", value_parser = number::<Seconds>(SteadyLoop::CROSSFADE), help_heading = "Results")]
    crossfade: Option<Seconds>,
    /// Add a shot with this motion, which keeps the recording as its reference and plays the loop
    #[arg(long, value_name = "PROJECT", help_heading = "Results")]
    into: Option<PathBuf>,
    /// The profile that the new shot plays [default: the one named "default", or else the first]
    #[arg(long, value_name = "NAME", help_heading = "Results")]
    profile: Option<String>,
}

/// The motion of a recording, and what was done with it.
struct Matched {
    recording: Arc<PassRecording>,
    swoop: Swoop,
    sound_speed: MetresPerSecond,
    outcome: Outcome,
}

impl Fit {
    pub fn run(self) -> CommandResult {
        let loop_flags = [
            ("--loop-start", self.loop_start.is_some()),
            ("--loop-end", self.loop_end.is_some()),
            ("--crossfade", self.crossfade.is_some()),
        ];
        warn_unless(self.steady.is_some(), "with --steady", &loop_flags);
        warn_unless(self.into.is_some(), "with --into", &[("--profile", self.profile.is_some())]);
        match self.match_and_save() {
            Ok(matched) if self.json => {
                matched.outcome.warnings.iter().for_each(warn);
                matched.outcome.results.iter().for_each(note);
                say(matched.as_json())?;
                Ok(ExitCode::SUCCESS)
            }
            Ok(mut matched) => {
                matched.outcome.results.splice(0..0, matched.as_lines());
                print_outcome(&matched.outcome)
            }
            Err(failure) => {
                if self.json {
                    say(json!({ "reason": failure.to_string() }))?;
                }
                Err(failure)
            }
        }
    }

    fn match_and_save(&self) -> Result<Matched, Failure> {
        if self.json && self.steady.as_deref().is_some_and(files::is_standard_output) {
            return Err("the JSON and the sound cannot both go to standard output".into());
        }
        let mut document = self.into.as_deref().map(Document::open).transpose()?;
        let inputs = document.as_ref().map(Inputs::of).unwrap_or_default();
        let mut destination = None;
        if document.is_some() {
            let (profile, _) = pick_profile(&inputs.project, self.profile.as_deref())?;
            destination = Some(Destination::NewShot { id: Id::random(), profile });
        }
        let sound_speed = self.sound_speed.unwrap_or(inputs.project.world.sound_speed);
        let mut speed = None;
        if let Some(typed) = &self.speed {
            let typed = typed.in_world(&World { sound_speed, ..World::default() })?;
            speed = Some(PassRecording::speed_setting(sound_speed).check(typed.0)?);
        }

        let flags = self.clone();
        let mut matched = runner::with_progress(move |progress| {
            let (recording, swoop) = flags.find_motion(speed, sound_speed, progress)?;
            let steady = flags.steady_file(swoop, &recording);
            let operation =
                UseMatch { recording: recording.clone(), swoop, sound_speed, steady, destination };
            let mut outcome = Outcome::default();
            operation.perform(&inputs, progress, &mut outcome)?;
            Ok(Matched { recording, swoop, sound_speed, outcome })
        })?;
        if let Some((document, edit)) = document.as_mut().zip(matched.outcome.edit.take()) {
            document.apply(edit)?;
            runner::save(document)?;
        }
        Ok(matched)
    }

    fn find_motion(
        &self,
        speed: Option<MetresPerSecond>,
        sound_speed: MetresPerSecond,
        progress: &Progress,
    ) -> Result<(Arc<PassRecording>, Swoop), Error> {
        let file = &self.recording;
        let marked = self.from.unwrap_or(0.0)..self.to.unwrap_or(f64::INFINITY);
        let recording = PassRecording::survey(file, audio::decode(file)?.into(), marked, progress)?;
        let mut swoop = recording.best_swoop();
        match (speed, recording.survey.fit) {
            (Some(speed), _) => swoop.mach = speed.0 / sound_speed.0,
            (None, Ok(_)) => {}
            (None, Err(refusal)) => {
                let level = describe_level(swoop);
                let cause = format!("{refusal}; {level}; if you know the speed, give --speed");
                return Err(FileError::new(file, cause).into());
            }
        }
        if let Some(distance) = self.distance {
            swoop.width = distance.0 / (swoop.mach * sound_speed.0);
        }
        if let Some(time) = self.time {
            let stretch = &recording.stretch;
            let searched = Setting { min: stretch.start, max: stretch.end, ..TIME };
            swoop.time = searched.check(time).map_err(|cause| FileError::new(file, cause))?;
        }
        Ok((Arc::new(recording), swoop))
    }

    fn steady_file(&self, swoop: Swoop, recording: &PassRecording) -> Option<SteadyFile> {
        let SteadyLoop { region, crossfade } = SteadyLoop::around(swoop, recording);
        let part = SteadyLoop {
            region: self.loop_start.unwrap_or(region.start)..self.loop_end.unwrap_or(region.end),
            crossfade: self.crossfade.unwrap_or(crossfade),
        };
        Some(SteadyFile { part, output: self.steady.clone()? })
    }
}

impl Matched {
    fn speed(&self) -> MetresPerSecond {
        self.sound_speed * self.swoop.mach
    }

    fn distance(&self) -> Metres {
        Metres(self.speed().0 * self.swoop.width)
    }

    /// A motion that was given by hand has none.
    fn confidence(&self) -> Option<f64> {
        let fit = self.recording.survey.fit.ok().filter(|fit| fit.swoop == self.swoop)?;
        Some(fit.confidence)
    }

    fn speed_range(&self) -> Option<[MetresPerSecond; 2]> {
        self.confidence().and(self.recording.speed_range(self.sound_speed))
    }

    fn as_json(&self) -> serde_json::Value {
        let rounded = |value| round_to(value, 4);
        let mut json = json!({
            "speed": rounded(self.speed().0),
            "distance": rounded(self.distance().0),
            "time": rounded(self.swoop.time),
            "confidence": rounded(self.confidence().unwrap_or(0.0)),
        });
        if let Some(range) = self.speed_range() {
            json["speed_range"] = json!(range.map(|speed| rounded(speed.0)));
            json["climb"] = json!(rounded(self.swoop.climb));
        }
        json
    }

    fn as_lines(&self) -> Vec<String> {
        let kilometres = SpeedUnit::KilometresPerHour.unit(Unit::METRES_PER_SECOND);
        let in_both =
            |speed: MetresPerSecond| format!("{speed} ({})", kilometres.format(speed.0, 0));
        let speed = match self.speed_range() {
            Some([low, high]) => {
                format!("{} to {}; {}", in_both(low), in_both(high), describe_climb(self.swoop))
            }
            None => in_both(self.speed()),
        };
        let confidence = self.confidence().map(|confidence| format!("{confidence:.2}"));
        vec![
            format!("Speed: {speed}"),
            format!("Distance: {}", self.distance()),
            format!("Closest at: {:.2}", Seconds(self.swoop.time)),
            format!(
                "Confidence: {}",
                confidence.as_deref().unwrap_or("none, as it is set by hand")
            ),
        ]
    }
}
