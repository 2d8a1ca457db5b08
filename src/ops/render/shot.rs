//! The operation that renders a shot.

use std::path::{Path, PathBuf};

use super::bake::ShotBake;
use super::wav::{IfUnchanged, WavRender};
use crate::files::{self, FileError};
use crate::ops::check::{ProblemCode, check_shot};
use crate::ops::output_name::check_extension;
use crate::ops::{Error, Inputs, Operation, Outcome, Progress, Staging};

/// Renders a shot to a WAV file, or to one for each variation.
pub struct ShotRender {
    pub bake: ShotBake,
    pub output: PathBuf,
    /// Where to write every update of every emitter, as CSV.
    pub trace: Option<PathBuf>,
    /// How this front's user asks for a subsonic bake, such as "add --subsonic".
    pub subsonic_remedy: &'static str,
}

impl Operation for ShotRender {
    fn perform(
        self,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        self.write(IfUnchanged::Write, true, inputs, progress, outcome)
    }
}

impl ShotRender {
    /// Writes every file. `is_last` says that no other work follows, which could still be cancelled.
    pub fn write(
        &self,
        if_unchanged: IfUnchanged,
        is_last: bool,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        let project = &inputs.project;
        let shot = project.shots.get(self.bake.shot).ok_or(Error::NothingToRender)?;
        let library = &self.bake.read_files(inputs)?;
        self.check_outputs(inputs, outcome)?;

        let baker = self.bake.baker(project, library);
        outcome.warnings.extend(baker.silence_warning());
        if let Some(offer) = baker.subsonic_offer() {
            outcome.warnings.push(format!("{offer}: {}", self.subsonic_remedy));
        }
        outcome.warnings.extend(self.shot_warnings(Staging { project, shot, library }));

        // All are planned first, so that if one cannot be played none is written.
        let count = self.file_count();
        let plans: Vec<_> =
            (0..count).map(|index| baker.variation(index)).collect::<Result<_, _>>()?;
        for (index, file) in plans.iter().enumerate() {
            let trace = self.trace.as_ref().map(|trace| self.numbered(trace, index));
            let render = WavRender {
                file,
                path: &self.numbered(&self.output, index),
                trace: trace.as_deref(),
                if_unchanged,
                is_last: is_last && index + 1 == count,
            };
            render.write(&progress.part(index, count), outcome)?;
            outcome.warnings.extend(baker.still_supersonic(&file.plan));
        }
        Ok(())
    }

    /// Warns if a bake with another number of variations has left a file under this name.
    pub fn leftover_warning(&self) -> Option<String> {
        let candidates = match self.file_count() {
            1 => vec![variation_path(&self.output, 0)],
            count => vec![variation_path(&self.output, count), self.output.clone()],
        };
        let name = files::file_name(candidates.iter().find(|path| path.is_file())?);
        Some(format!("{name} is not part of this bake; delete it if an earlier one has left it"))
    }

    /// Fails if a sound or a trace is wrongly named, or would replace an input or the other.
    fn check_outputs(&self, inputs: &Inputs, outcome: &mut Outcome) -> Result<(), FileError> {
        if self.trace.as_ref().is_some_and(|trace| files::is_same_file(trace, &self.output)) {
            return Err(FileError::new(
                &self.output,
                "the trace and the sound need a file each; give one of them another name",
            ));
        }
        for path in self.trace.iter().chain([&self.output]) {
            if self.file_count() > 1 && (files::is_stream(path) || files::ends_in_slash(path)) {
                return Err(FileError::new(
                    path,
                    "variations are written as numbered files, so give a file's name, such as pass.wav",
                ));
            }
            for index in 0..self.file_count() {
                inputs.protect_from(&self.numbered(path, index))?;
            }
        }
        if let Some(trace) = &self.trace {
            check_extension(trace, &["csv"], outcome)?;
        }
        check_extension(&self.output, &["wav"], outcome)
    }

    /// Returns the shot's problems, errors first, but for those that the bake cures.
    fn shot_warnings(&self, staging: Staging) -> Vec<String> {
        let mut problems = check_shot(self.bake.shot, staging);
        problems.retain(|problem| !(self.bake.settings.subsonic && problem.code.is_supersonic()));
        // The render itself warns of this, for its own rate and pitches.
        problems.retain(|problem| problem.code != ProblemCode::PlaybackLimit);
        problems.sort_by_key(|problem| problem.severity);
        problems.into_iter().map(|problem| problem.message).collect()
    }

    fn file_count(&self) -> usize {
        self.bake.settings.variations.count as usize
    }

    /// Returns `path`, or with several variations `NAME_01.wav` and so on.
    fn numbered(&self, path: &Path, index: usize) -> PathBuf {
        if self.file_count() == 1 { path.to_owned() } else { variation_path(path, index) }
    }
}

fn variation_path(path: &Path, index: usize) -> PathBuf {
    let stem = format!("{}_{:02}", files::file_stem(path), index + 1);
    path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex, OnceLock};
    use std::task::Wake;

    use super::*;
    use crate::project::{Bake, Finish, Level, Variations};
    use crate::units::{Decibels, Seconds};

    /// Watches a render as a progress bar does, and presses Cancel at a set share.
    struct Onlooker {
        progress: OnceLock<Progress>,
        shares: Mutex<Vec<f32>>,
        cancel_at: f32,
    }

    impl Wake for Onlooker {
        fn wake(self: Arc<Self>) {
            let progress = self.progress.get().unwrap();
            let share = progress.share().unwrap_or(0.0);
            self.shares.lock().unwrap().push(share);
            if share >= self.cancel_at {
                progress.cancel();
            }
        }
    }

    fn render_watched(
        finish: Finish,
        count: u32,
        folder: &Path,
        cancel_at: f32,
    ) -> (Outcome, Vec<f32>) {
        let onlooker =
            Arc::new(Onlooker { progress: OnceLock::new(), shares: Mutex::default(), cancel_at });
        let progress = onlooker.progress.get_or_init(|| Progress::new(onlooker.clone().into()));
        let inputs = Inputs::default();
        let shot = inputs.project.shots.first_id().unwrap();
        let variations = Variations { count, ..Variations::default() };
        let settings = Bake { length: Some(Seconds(1.0)), finish, variations, ..Bake::default() };
        let render = ShotRender {
            bake: ShotBake::new(shot, settings),
            output: folder.join("pass.wav"),
            trace: None,
            subsonic_remedy: "",
        };
        let outcome = render.run(&inputs, progress);
        (outcome, onlooker.shares.lock().unwrap().clone())
    }

    #[test]
    fn the_progress_bar_fills_once_however_many_passes_a_render_takes() {
        let folder = tempfile::tempdir().unwrap();
        for level in [None, Some(Level::Peak(Decibels(-1.0))), Some(Level::Loudness(-18.0))] {
            let finish = Finish { trim: Some(Decibels(-40.0)), level, ..Finish::default() };
            let (outcome, shares) = render_watched(finish, 2, folder.path(), f32::INFINITY);
            assert!(outcome.errors.is_empty(), "{:?}", outcome.errors);
            assert!(shares.is_sorted(), "{shares:?}");
            assert!(shares.last() >= Some(&0.99), "{shares:?}");
        }
    }

    #[test]
    fn a_cancelled_bake_says_which_variations_it_had_written_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let (outcome, _) = render_watched(Finish::default(), 4, folder.path(), 0.3);
        assert!(matches!(outcome.errors[..], [Error::Cancelled]));
        assert_eq!(outcome.files, [folder.path().join("pass_01.wav")]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
