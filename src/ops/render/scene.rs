//! The operation that renders a scene.

use std::path::PathBuf;

use super::finish::{FilePlan, mix_of};
use super::wav::{IfUnchanged, WavRender};
use crate::audio::{RenderPlan, SoundFormat};
use crate::dialogue::Performance;
use crate::exchange::srt;
use crate::files::{self, FileError};
use crate::ops::output_name::{check_extension, require_distinct};
use crate::ops::preview::SceneAudition;
use crate::ops::{Error, Inputs, Library, Link, Operation, Outcome, Progress};
use crate::project::{Finish, SampleFormat, Shot};
use crate::units::Seconds;

/// Renders a scene to a WAV file, and writes its subtitles beside it as SRT.
pub struct SceneRender {
    pub audition: SceneAudition,
    pub format: SampleFormat,
    pub output: PathBuf,
}

impl Operation for SceneRender {
    fn perform(
        self,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        let staging = self.audition.staging(&inputs.project).ok_or(Error::NothingToRender)?;
        let subtitle_file = self.check_outputs(inputs, outcome)?;
        let mut library = inputs.library.clone();
        let links = staging.links();
        library.read_reporting(&links.needed, &progress.part(0, 2))?;
        library.require(&links.needed)?;
        // The others are not decoded, but their first bytes show a checkout that lacks them.
        links.spare.iter().filter_map(Link::file).try_for_each(SoundFormat::recognise)?;

        let performance = staging.perform(&library);
        Shot::DURATION.check::<Seconds>(performance.duration.0).map_err(Error::SceneLength)?;
        outcome.warnings.extend(step_warnings(&performance));
        let plan = staging.plan(&performance, &library, self.audition.model);
        outcome.warnings.extend(cancelling_takes(&performance, &library));
        let file = FilePlan {
            plan: RenderPlan { mix: mix_of(self.format), ..plan },
            format: self.format,
            finish: Finish::default(),
            marker: None,
            keeps_start: false,
        };
        let render = WavRender {
            file: &file,
            if_unchanged: IfUnchanged::Write,
            path: &self.output,
            trace: None,
            is_last: true,
        };
        render.write(&progress.part(1, 2), outcome)?;

        let Some(subtitle_file) = subtitle_file else { return Ok(()) };
        let subtitles = srt::write(&performance, &inputs.project.dialogue);
        files::write_bytes(&subtitle_file, subtitles.as_bytes())?;
        outcome.results.push(format!("Wrote {}", subtitle_file.display()));
        outcome.files.push(subtitle_file);
        Ok(())
    }
}

impl SceneRender {
    /// Returns where the subtitles go, if there is a folder for them.
    fn check_outputs(
        &self,
        inputs: &Inputs,
        outcome: &mut Outcome,
    ) -> Result<Option<PathBuf>, FileError> {
        inputs.protect_from(&self.output)?;
        if files::is_stream(&self.output) {
            outcome
                .warnings
                .push("no subtitles are written, because the output is not a file".to_owned());
            return Ok(None);
        }
        if files::has_extension(&self.output, &["srt"]) {
            let cause =
                "the subtitles would overwrite the sound; give the sound a name that ends in .wav";
            return Err(FileError::new(&self.output, cause));
        }
        check_extension(&self.output, &["wav"], outcome)?;
        let subtitle_file = self.output.with_extension("srt");
        inputs.protect_from(&subtitle_file)?;
        require_distinct([self.output.as_path(), &subtitle_file])?;
        Ok(Some(subtitle_file))
    }
}

/// Returns a warning for each step that is not heard as its own, current recording.
fn step_warnings(performance: &Performance) -> impl Iterator<Item = String> {
    performance.cues.iter().zip(1..).filter_map(|(cue, step)| match cue.line {
        Some(_) => cue.playback.caveat.as_ref().map(|caveat| format!("step {step}: {caveat}")),
        None if cue.is_cut => None,
        None => Some(format!("step {step}: {}", cue.reason)),
    })
}

/// Returns a warning for each step whose recording loses its sound when it is mixed to mono.
fn cancelling_takes(performance: &Performance, library: &Library) -> impl Iterator<Item = String> {
    performance.cues.iter().zip(1..).filter_map(|(cue, step)| {
        let file = cue.playback.file.as_ref()?;
        let warning = library.recording(file)?.channel_warning?;
        let name = files::file_name(file);
        warning.is_cancellation().then(|| {
            format!("step {step}: the channels of {name} cancel when they are mixed to mono")
        })
    })
}
