//! The operation that renders a shot.

use std::path::{Path, PathBuf};

use super::bake::Variation;
use super::wav::WavRender;
use super::{Bake, RenderOptions};
use crate::files::{self, FileError};
use crate::ops::check::{ProblemCode, check_shot};
use crate::ops::output_name::check_extension;
use crate::ops::preview::ShotAudition;
use crate::ops::{Error, Inputs, Operation, Outcome, Progress, Staging};

/// Renders a shot to a WAV file, or to one for each variation.
pub struct ShotRender {
    pub audition: ShotAudition,
    pub options: RenderOptions,
    pub bake: Bake,
    pub output: PathBuf,
    /// Where to write every update of every emitter, as CSV.
    pub trace: Option<PathBuf>,
    /// How this front's user turns [`Bake::subsonic`] on, such as "add --subsonic".
    pub subsonic_remedy: &'static str,
}

impl Operation for ShotRender {
    fn perform(
        self,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        let project = &inputs.project;
        let shot = project.shots.get(self.audition.shot).ok_or(Error::NothingToRender)?;
        let mut library = inputs.library.clone();
        library.read(self.audition.links(project));
        let staging = Staging { project, shot, library: &library };
        staging.require_files()?;
        self.check_outputs(inputs, outcome)?;

        let plan = self.audition.plan(project, &library, self.options.mix).unwrap_or_default();
        if plan.sources.is_empty() {
            let warning = "no emitter is heard: the shot has none, or all are muted";
            outcome.warnings.push(warning.to_owned());
        }
        if !self.bake.subsonic
            && let Some(offer) = Bake::subsonic_offer(&plan)
        {
            outcome.warnings.push(format!("{offer}: {}", self.subsonic_remedy));
        }
        outcome.warnings.extend(self.shot_warnings(staging));

        // All are planned first, so that if one cannot be played none is written.
        let variations = self.bake.plan_variations(&plan)?;
        for (index, variation) in variations.iter().enumerate() {
            self.write(index, variation, &progress.part(index, variations.len()), outcome)?;
        }
        Ok(())
    }
}

impl ShotRender {
    /// Fails if a sound or a trace is wrongly named, or would replace an input or the other.
    fn check_outputs(&self, inputs: &Inputs, outcome: &mut Outcome) -> Result<(), FileError> {
        if self.trace.as_ref().is_some_and(|trace| files::is_same_file(trace, &self.output)) {
            return Err(FileError::new(&self.output, "the trace and the sound need a file each"));
        }
        for path in self.trace.iter().chain([&self.output]) {
            if self.bake.variations > 1 && (files::is_stream(path) || files::ends_in_slash(path)) {
                return Err(FileError::new(
                    path,
                    "variations need a file's name, to put numbers after",
                ));
            }
            for index in 0..self.bake.variations as usize {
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
        let mut problems = check_shot(self.audition.shot, staging);
        problems.retain(|problem| !(self.bake.subsonic && problem.code.is_supersonic()));
        // The render itself warns of this, for its own rate and pitches.
        problems.retain(|problem| problem.code != ProblemCode::PlaybackLimit);
        problems.sort_by_key(|problem| problem.severity);
        problems.into_iter().map(|problem| problem.message).collect()
    }

    fn write(
        &self,
        index: usize,
        variation: &Variation,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        let trace = self.trace.as_ref().map(|trace| self.numbered(trace, index));
        let render = WavRender {
            plan: &variation.plan,
            options: self.options,
            finish: variation.finish,
            path: &self.numbered(&self.output, index),
            trace: trace.as_deref(),
            is_last: index + 1 == self.bake.variations as usize,
        };
        render.write(progress, outcome)?;
        outcome.warnings.extend(self.bake.still_supersonic(&variation.plan));
        Ok(())
    }

    /// Returns `path`, or with several variations `NAME_01.wav` and so on.
    fn numbered(&self, path: &Path, index: usize) -> PathBuf {
        if self.bake.variations == 1 {
            return path.to_owned();
        }
        let stem = format!("{}_{:02}", files::file_stem(path), index + 1);
        path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex, OnceLock};
    use std::task::Wake;

    use super::*;
    use crate::doppler::Model;
    use crate::ops::render::{Finish, Level};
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

    fn render_watched(bake: Bake, folder: &Path, cancel_at: f32) -> (Outcome, Vec<f32>) {
        let onlooker =
            Arc::new(Onlooker { progress: OnceLock::new(), shares: Mutex::default(), cancel_at });
        let progress = onlooker.progress.get_or_init(|| Progress::new(onlooker.clone().into()));
        let inputs = Inputs::default();
        let shot = inputs.project.shots.first_id().unwrap();
        let render = ShotRender {
            audition: ShotAudition { shot, model: Model::Game, aligned: false, ghost: None },
            options: RenderOptions::default(),
            bake: Bake { length: Some(Seconds(1.0)), ..bake },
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
            let bake = Bake { finish, variations: 2, ..Bake::default() };
            let (outcome, shares) = render_watched(bake, folder.path(), f32::INFINITY);
            assert!(outcome.errors.is_empty(), "{:?}", outcome.errors);
            assert!(shares.is_sorted(), "{shares:?}");
            assert!(shares.last() >= Some(&0.99), "{shares:?}");
        }
    }

    #[test]
    fn a_cancelled_bake_says_which_variations_it_had_written_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let (outcome, _) =
            render_watched(Bake { variations: 4, ..Bake::default() }, folder.path(), 0.3);
        assert!(matches!(outcome.errors[..], [Error::Cancelled]));
        assert_eq!(outcome.files, [folder.path().join("pass_01.wav")]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
