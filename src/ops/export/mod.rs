//! Files for a game and its middleware: written, remembered and redone.

mod code;
mod curve;
mod dialogue;
mod takes;

use std::path::{Path, PathBuf};

use strum::EnumMessage;

pub use curve::{extensions, fit, warnings};

use super::{Error, Progress, protect_inputs};
use crate::doppler::{Profile, Target};
use crate::entity::Id;
use crate::files::{self, FileError};
use crate::project::{Content, CurveFormat, DialogueFormat, Export, Project};

/// What it takes for a change to be heard in the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, EnumMessage)]
pub enum Needs {
    #[default]
    #[strum(message = "Nothing that the game plays has changed.")]
    Nothing,
    #[strum(
        message = "Only the middleware needs this change: apply it there and generate banks. No new game build."
    )]
    Middleware,
    #[strum(message = "This change needs a new game build.")]
    GameBuild,
}

/// One export's files, before any is written.
#[derive(Default)]
struct Bundle {
    /// Made if it is not there.
    folder: Option<PathBuf>,
    files: Vec<(PathBuf, String, Needs)>,
    /// Follows the name of the first file in the summary.
    detail: String,
    warnings: Vec<String>,
    /// For [`Export::digest`].
    digest: u64,
}

#[derive(Debug, Default)]
pub struct Exported {
    /// As they are to be remembered.
    pub exports: Vec<Export>,
    pub summaries: Vec<String>,
    pub warnings: Vec<String>,
    pub errors: Vec<String>,
    pub needs: Needs,
}

/// The changes to a project that go with an export. Returns them in words.
pub fn prepare(project: &mut Project, content: &Content) -> Option<String> {
    match *content {
        Content::Curve { profile, format: CurveFormat::Wwise, .. } => {
            hand_smoothing_to_wwise(project, profile)
        }
        Content::Dialogue { format, .. } if format != DialogueFormat::Json => {
            let count = project.dialogue.freeze_export_names();
            (count > 0).then(|| format!("Fixed the export names of {count} voices and waves"))
        }
        _ => None,
    }
}

/// So that the game's code does not smooth as well.
pub fn hand_smoothing_to_wwise(project: &mut Project, id: Id<Profile>) -> Option<String> {
    let profile = project.profiles.get(id).filter(|it| curve::smooths_anywhere(it))?;
    let note = format!(
        "The target of \"{}\" is now Wwise, so that Wwise smooths and the game's code does not",
        profile.name
    );
    project.profiles.update(id, |profile| profile.target = Target::Wwise);
    Some(note)
}

/// What [`prepare`] cannot put right, because it lies in files that were exported earlier.
pub fn caveat(project: &Project, content: &Content) -> Option<String> {
    let Content::Curve { profile, format: CurveFormat::Wwise, .. } = *content else { return None };
    curve::smooths_twice(project.profiles.get(profile)?)
}

/// The project must have been through [`prepare`]. A file that would not change is left alone.
pub fn write(
    project: &Project,
    project_path: Option<&Path>,
    content: &Content,
    output: &Path,
) -> Result<Exported, Error> {
    let profile = |id| project.profiles.get(id).ok_or_else(|| "its profile is gone".to_owned());
    let bundle = match content {
        Content::Curve { profile: id, format, tolerance, object } => {
            curve::bundle(profile(*id)?, &project.world, *format, *tolerance, object, output)
        }
        Content::Code { profile: id, language } => {
            code::bundle(project, profile(*id)?, *language, output)
        }
        Content::Dialogue { format, language } => {
            dialogue::bundle(&project.dialogue, *format, language.as_deref(), output)?
        }
    };
    bundle.files.iter().try_for_each(|(path, ..)| protect_inputs(path, project, project_path))?;
    if let Some(folder) = &bundle.folder {
        std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))?;
    }
    let (mut needs, mut changed) = (Needs::Nothing, Vec::new());
    for (path, text, reach) in &bundle.files {
        if !path.is_file() || std::fs::read(path).ok().as_deref() != Some(text.as_bytes()) {
            files::write_bytes(path, text.as_bytes())?;
            needs = needs.max(*reach);
            changed.push(path.as_path());
        }
    }
    let summary = summary(output, &changed, &bundle.detail);
    // A pipe or a device is nothing to write to again.
    let export = (output.is_file() || output.is_dir()).then(|| Export {
        output: files::absolute(output),
        content: content.clone(),
        digest: bundle.digest,
    });
    Ok(Exported {
        exports: export.into_iter().collect(),
        summaries: vec![summary],
        warnings: bundle.warnings,
        errors: Vec::new(),
        needs,
    })
}

/// Every export that the project remembers, each after [`prepare`]. One that fails stops no other.
pub fn redo(
    project: &Project,
    project_path: Option<&Path>,
    progress: &Progress,
) -> Result<Exported, Error> {
    let mut all = Exported::default();
    for (index, old) in project.exports.iter().enumerate() {
        progress.report(index as f64 / project.exports.len() as f64)?;
        match write(project, project_path, &old.content, &old.output) {
            Ok(done) => {
                let drifted = done.exports.iter().any(|new| new.digest != old.digest);
                all.needs = all.needs.max(done.needs).max(if drifted {
                    reach(&old.content)
                } else {
                    Needs::Nothing
                });
                if drifted && matches!(old.content, Content::Dialogue { .. }) {
                    all.warnings.push(format!(
                        "the recordings of {} have changed; import it again",
                        old.output.display()
                    ));
                }
                all.exports.extend(done.exports);
                all.summaries.extend(done.summaries);
                all.warnings.extend(done.warnings);
            }
            Err(error) => all.errors.push(format!("{}: {error}", old.content.describe(project))),
        }
    }
    Ok(all)
}

/// Of a change to [`Export::digest`].
fn reach(content: &Content) -> Needs {
    match content {
        Content::Dialogue {
            format: DialogueFormat::WwiseDialogueEvents | DialogueFormat::WwisePlayEvents,
            ..
        } => Needs::Middleware,
        _ => Needs::GameBuild,
    }
}

fn summary(output: &Path, changed: &[&Path], detail: &str) -> String {
    let others: Vec<_> =
        changed.iter().filter(|path| **path != output).map(|path| files::file_name(path)).collect();
    match (changed, others.join(", ")) {
        ([], _) => format!("Unchanged {}{detail}", output.display()),
        (_, others) if others.is_empty() => format!("Wrote {}{detail}", output.display()),
        (_, others) => format!("Wrote {}{detail} (with {others})", output.display()),
    }
}
