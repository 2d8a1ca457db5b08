//! The operation that makes a shot and a steady sound of a matched recording.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{PassRecording, SteadyLoop};
use crate::audio::{Frame, Sound, Swoop, WavFormat, WavWriter};
use crate::doppler::{Medium, Profile, World};
use crate::entity::Id;
use crate::files::{self, FileError};
use crate::motion::{self, ParametricPath, Preset};
use crate::ops::import::change_sound;
use crate::ops::output_name::check_extension;
use crate::ops::{Error, Inputs, Operation, Outcome, Progress};
use crate::project::{BitDepth, Emitter, Motion, Reference, Shot, SoundSource};
use crate::units::{MetresPerSecond, Seconds};

/// A shot has at least this many seconds of the recording on each side of the pass, if there are any.
const MIN_SHOT_REACH: f64 = 10.0;

/// Writes a recording without its Doppler, gives the project a shot that moves as it does, or both.
pub struct UseMatch {
    pub recording: Arc<PassRecording>,
    /// The motion, whether it was fitted or given by hand.
    pub swoop: Swoop,
    pub sound_speed: MetresPerSecond,
    pub steady: Option<SteadyFile>,
    pub destination: Option<Destination>,
}

/// A loop without Doppler, and where it is written.
pub struct SteadyFile {
    pub part: SteadyLoop,
    pub output: PathBuf,
}

/// What the project gets of a match.
#[derive(Clone, Copy)]
pub enum Destination {
    /// A shot that keeps the recording as its reference, and plays the steady sound if there is one.
    NewShot { id: Id<Shot>, profile: Id<Profile> },
    /// The steady sound alone, for an emitter of a shot that was made earlier.
    Emitter { shot: Id<Shot>, emitter: Id<Emitter> },
}

impl Operation for UseMatch {
    fn perform(
        self,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        if let Some(steady) = &self.steady {
            self.write(steady, inputs, progress, outcome)?;
        }
        let steady_file = self.steady.as_ref().map(|steady| files::absolute(&steady.output));
        let sound = steady_file.map(SoundSource::File);
        match (self.destination, sound) {
            (Some(Destination::NewShot { id, profile }), sound) => {
                let mut shot = self.shot(profile, &inputs.project.world, sound);
                shot.name = inputs.project.shots.free_name(&shot.name);
                outcome.results.push(format!("Added the shot \"{}\"", shot.name));
                outcome.set_edit("Match a recording", move |project| project.shots.put(id, shot));
            }
            (Some(Destination::Emitter { shot, emitter }), Some(sound)) => {
                outcome.edit = Some(change_sound(shot, emitter, sound));
            }
            _ => {}
        }
        Ok(())
    }
}

impl UseMatch {
    fn write(
        &self,
        SteadyFile { part, output }: &SteadyFile,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        if files::is_same_file(output, &self.recording.file) {
            let cause = "this is the recording itself; choose another name for the steady sound";
            return Err(FileError::new(output, cause).into());
        }
        if self.destination.is_some() && files::is_stream(output) {
            return Err(FileError::new(output, "a shot's sound has to be a file").into());
        }
        inputs.protect_from(output)?;
        check_extension(output, &["wav"], outcome)?;
        let sound = part.make(self.swoop, &self.recording)?;
        progress.commit()?;
        write_loop(&sound, output)?;
        outcome.files.push(output.clone());
        outcome.results.push(format!("Wrote {}: a loop of {}", output.display(), sound.duration()));
        Ok(())
    }

    /// Returns the shot that, in the physical model, is heard as the recording is.
    fn shot(&self, profile: Id<Profile>, world: &World, sound: Option<SoundSource>) -> Shot {
        let PassRecording { file, stretch, survey, .. } = &*self.recording;
        let Self { swoop, sound_speed, .. } = *self;
        let start = (swoop.time - MIN_SHOT_REACH).min(survey.span().start).max(stretch.start);
        let end = (swoop.time + MIN_SHOT_REACH).max(survey.span().end).min(stretch.end);
        let closest = Seconds(motion::TIME.clamp(swoop.time - swoop.travel_time() - start));
        let speed = swoop.mach * sound_speed.0;
        let path = ParametricPath::fly_by(speed, speed * swoop.width, closest);

        let mut shot = Shot::from_preset(&files::file_stem(file), Preset::FlyBy, profile, world);
        shot.duration = Seconds(Shot::DURATION.clamp(end - start));
        shot.medium =
            (sound_speed != world.sound_speed).then_some(Medium { sound_speed, ..world.medium() });
        shot.reference = Some(Reference { file: files::absolute(file), time: Seconds(swoop.time) });
        shot.emitters.update_all(|emitter| {
            emitter.motion = Motion::Path(path.scaled(world.units_per_metre));
            if let Some(sound) = &sound {
                emitter.set_sound(sound.clone());
            }
        });
        shot
    }
}

/// Writes a mono sound, with loop points around all of it.
fn write_loop(sound: &Sound, path: &Path) -> Result<(), FileError> {
    let format = WavFormat { rate: sound.rate, bits: BitDepth::Int24, channels: 1 };
    let frames: Vec<Frame> = sound.samples.iter().map(|&sample| [sample; 2]).collect();
    let length = frames.len() as u64;
    let encode = |out: &mut dyn io::Write| {
        let mut wav = WavWriter::looping(out, format, length, 0..length)?;
        wav.write(&frames)?;
        wav.finish()
    };
    files::write_atomically(path, |out| encode(out).map_err(|error| FileError::io(path, &error)))
}
