//! The operations that export for a game, and that redo or forget the remembered exports.

use std::path::{Path, PathBuf};

use super::attenuation::AttenuationTable;
use super::bake::{self, BakeExport};
use super::bundle::{Bundle, Needs};
use super::package::{self, Package};
use super::preparation::Prepared;
use super::replacement::replacement_warnings;
use super::used_ratios::ratio_limits;
use super::warnings::double_smoothing_warning;
use super::{code, curve, dialogue, dialogue_code};
use crate::files;
use crate::ops::render::ShotRender;
use crate::ops::{Error, Inputs, Library, Operation, Outcome, Progress};
use crate::project::{CurveFormat, DialogueFormat, Edit, ExportContent, Project, RememberedExport};

/// Writes a curve, the game's code, the dialogue or a package. Its edit makes the project remember that.
pub struct GameExport {
    pub content: ExportContent,
    pub output: PathBuf,
}

/// Redoes every export that the project remembers. One that fails stops no other.
///
/// Its summary says whether the game needs a new build.
pub struct ExportAgain;

impl Operation for GameExport {
    fn perform(
        self,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        // Preparing cannot put this right, because it lies in files that were exported earlier.
        if let ExportContent::Curve { profile, format: CurveFormat::Wwise, .. } = self.content
            && let Some(profile) = inputs.project.profiles.get(profile)
        {
            outcome.warnings.extend(double_smoothing_warning(profile));
        }
        let prepared = Prepared::new(&inputs.project, [&self.content]);
        let planned =
            plan(&prepared.project, &inputs.library, &self.content, &self.output, progress)?;
        let digest;
        let is_folder;
        match planned {
            Planned::Text(bundle) => {
                digest = bundle.digest;
                is_folder = bundle.folder.is_some();
                progress.commit()?;
                bundle.write(&self.output, inputs, progress, outcome)?;
            }
            Planned::Package(package) => {
                digest = 0;
                is_folder = true;
                progress.commit()?;
                package.write(&self.output, inputs, progress, outcome)?;
            }
            Planned::Sound(render) => {
                return BakeExport { render, earlier: None }.perform(inputs, progress, outcome);
            }
        }
        let mut output = files::absolute(&self.output);
        if is_folder && output.extension().is_some() {
            // This adds the slash that tells such a folder from a file.
            output.push("");
        }
        let is_lasting = !files::is_stream(&self.output);
        let export = RememberedExport { output, content: self.content, digest };
        outcome.warnings.extend(replacement_warnings(&export, &inputs.project));
        remember(Vec::from_iter(is_lasting.then_some(export)), prepared, outcome);
        Ok(())
    }
}

impl Operation for ExportAgain {
    fn perform(
        self,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        let exports = &inputs.project.exports;
        let prepared = Prepared::new(&inputs.project, exports.iter().map(|export| &export.content));
        let mut redone = Vec::new();
        let mut needs = Needs::Nothing;
        for (index, export) in exports.iter().enumerate() {
            let part = progress.part(index, exports.len());
            let is_last = index + 1 == exports.len();
            match redo(export, &prepared.project, inputs, &part, is_last, outcome) {
                Ok(Redone { digest, needs: own }) => {
                    redone
                        .extend(digest.map(|digest| RememberedExport { digest, ..export.clone() }));
                    needs = needs.max(own);
                }
                Err(Error::Cancelled) => {
                    outcome.errors.push(Error::Cancelled);
                    break;
                }
                Err(cause) => {
                    let export = export.describe(&inputs.project);
                    outcome.errors.push(Error::ExportFailed { export, cause: Box::new(cause) });
                }
            }
        }
        // After a failure, it is not known that nothing has changed.
        if outcome.errors.is_empty() || needs != Needs::Nothing {
            outcome.summary = Some(needs.to_string());
        }
        remember(redone, prepared, outcome);
        Ok(())
    }
}

/// Returns the edit that no longer redoes any export to `output`. The files stay.
pub fn forget(output: &Path) -> Edit {
    let output = output.to_owned();
    Edit::checked("Forget export", move |project| {
        let count = project.exports.len();
        project.exports.retain(|export| !files::is_same_file(&export.output, &output));
        if project.exports.len() < count { Ok(()) } else { Err(Error::NoSuchExport(output)) }
    })
}

/// What redoing one export found.
struct Redone {
    /// A bake or a package has no digest, because nothing but its files reaches the game.
    digest: Option<u64>,
    needs: Needs,
}

fn redo(
    export: &RememberedExport,
    prepared: &Project,
    inputs: &Inputs,
    progress: &Progress,
    is_last: bool,
    outcome: &mut Outcome,
) -> Result<Redone, Error> {
    progress.report(0.0)?;
    let start_writing = || if is_last { progress.commit() } else { progress.check() };
    let bundle = match plan(prepared, &inputs.library, &export.content, &export.output, progress)? {
        Planned::Text(bundle) => bundle,
        Planned::Package(package) => {
            start_writing()?;
            let needs = package.write(&export.output, inputs, progress, outcome)?;
            return Ok(Redone { digest: None, needs });
        }
        Planned::Sound(render) => {
            let needs = bake::redo(&render, is_last, inputs, progress, outcome)?;
            return Ok(Redone { digest: None, needs });
        }
    };
    let digest = bundle.digest;
    start_writing()?;
    let mut needs = bundle.write(&export.output, inputs, progress, outcome)?;
    if digest != export.digest {
        needs = needs.max(needs_of_new_digest(&export.content));
        if matches!(export.content, ExportContent::Dialogue { .. } | ExportContent::DialogueCode(_))
        {
            let output = export.output.display();
            outcome
                .warnings
                .push(format!("the recordings of {output} have changed; import it again"));
        }
    }
    Ok(Redone { digest: Some(digest), needs })
}

/// An export that is ready to be written. Text is made beforehand, and sound as it is written.
enum Planned {
    Text(Bundle),
    Package(Package),
    Sound(ShotRender),
}

fn plan(
    project: &Project,
    library: &Library,
    content: &ExportContent,
    output: &Path,
    progress: &Progress,
) -> Result<Planned, Error> {
    let profile_of = |id| project.profiles.get(id).ok_or(Error::ProfileGone);
    let bundle = match content {
        ExportContent::Curve { profile, format, tolerance, range, object } => {
            let limits = ratio_limits(*range, *profile, project, library, progress)?;
            let profile = profile_of(*profile)?;
            curve::bundle(profile, &project.world, *format, *tolerance, limits, object, output)
        }
        ExportContent::Attenuation(export) => {
            AttenuationTable::of(export, project)?.bundle(&export.object, output)
        }
        ExportContent::Code { profile, language } => {
            code::bundle(project, profile_of(*profile)?, *language, output)
        }
        ExportContent::Dialogue { format, language, speech } => {
            let synthesiser = speech.then(|| library.synthesiser());
            dialogue::bundle(project, *format, language.as_deref(), synthesiser, output, progress)?
        }
        ExportContent::DialogueCode(language) => {
            dialogue_code::bundle(project, *language, output, progress)?
        }
        ExportContent::Package(engine) => {
            let inputs =
                Inputs { project: project.clone(), library: library.clone(), project_file: None };
            return package::plan(*engine, &inputs, output, progress).map(Planned::Package);
        }
        ExportContent::Bake { shot, own } => {
            return bake::render(project, *shot, *own, output).map(Planned::Sound);
        }
    };
    Ok(Planned::Text(bundle))
}

/// Returns what it takes to hear a change of the settings or recordings that an export relies on.
fn needs_of_new_digest(content: &ExportContent) -> Needs {
    match content {
        ExportContent::Dialogue {
            format:
                DialogueFormat::WwiseDialogueEvents
                | DialogueFormat::WwisePlayEvents
                | DialogueFormat::WwiseLineEvents,
            ..
        } => Needs::Middleware,
        _ => Needs::GameBuild,
    }
}

fn remember(exports: Vec<RememberedExport>, prepared: Prepared, outcome: &mut Outcome) {
    outcome.notes.extend_from_slice(&prepared.notes);
    outcome.set_edit("Remember export", move |project| {
        prepared.keep_in(project);
        for export in exports {
            // What it exports may have been deleted while it was being written.
            if project.has_subject_of(&export.content) {
                project.remember_export(export);
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::CodeLanguage;

    #[test]
    fn a_cancelled_export_writes_nothing_and_is_not_remembered() {
        let folder = tempfile::tempdir().unwrap();
        let inputs = Inputs::default();
        let profile = inputs.project.profiles.first_id().unwrap();
        let content = ExportContent::Code { profile, language: CodeLanguage::Cpp };
        let progress = Progress::default();
        progress.cancel();

        let outcome =
            GameExport { content, output: folder.path().join("code") }.run(&inputs, &progress);
        assert!(matches!(outcome.errors[..], [Error::Cancelled]));
        assert!(outcome.edit.is_none());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
