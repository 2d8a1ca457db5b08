//! Writes a package into a game's folder, and touches nothing of the game's own.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::manifest::{self, Manifest};
use crate::entity::{collision_key, digest};
use crate::exchange::unity_package::meta;
use crate::files::{self, BulkWriter, FileError};
use crate::ops::disk::{create_folder, holds};
use crate::ops::export::bundle::Needs;
use crate::ops::export::game_takes::TakeCopy;
use crate::ops::{Error, Inputs, Outcome, Progress};
use crate::units::counted;

/// What is added to a file's name to name its [`Content::Sidecar`].
const SIDECAR_SUFFIX: &str = meta::SUFFIX;

/// All that goes into one game.
pub struct Package {
    /// These never change with a setting. Their paths start at the game's folder.
    pub(super) code: Vec<PackageFile>,
    pub(super) data_folder: &'static str,
    /// Their paths start at the data folder.
    pub(super) data: Vec<PackageFile>,
    /// What the data holds, in words.
    pub(super) detail: String,
    pub(super) warnings: Vec<String>,
}

/// One file of a package.
pub(super) struct PackageFile {
    /// The parts of the path are divided by slashes.
    pub path: String,
    pub content: Content,
}

impl PackageFile {
    /// Without `bytes`, it is a file that could not be made this time.
    pub fn new(path: impl Into<String>, bytes: Option<impl Into<Vec<u8>>>) -> Self {
        let content =
            bytes.map_or(Content::Unavailable, |bytes| Content::Bytes(bytes.into().into()));
        Self { path: path.into(), content }
    }
}

pub(super) enum Content {
    Bytes(Cow<'static, [u8]>),
    Take(TakeCopy),
    /// An editor's notes on the file whose name it has before its last extension, such as Unity's
    /// `.meta`. The editor rewrites them as it likes, so any that are there are kept, unless they
    /// lack the `id` by which other files refer to that file.
    Sidecar {
        text: String,
        id: Option<String>,
    },
    /// The file could not be made this time, and the game keeps any that it has. With a path that
    /// ends in a slash, it keeps all that is in that folder.
    Unavailable,
}

impl Content {
    fn bytes(&self) -> Result<Option<Cow<'_, [u8]>>, FileError> {
        Ok(match self {
            Self::Bytes(bytes) => Some(Cow::Borrowed(bytes)),
            Self::Take(take) => Some(take.bytes()?.into()),
            Self::Sidecar { text, .. } => Some(text.as_bytes().into()),
            Self::Unavailable => None,
        })
    }

    /// Returns whether the file at `path` will do for this content, whose own form is `bytes`.
    fn is_at(&self, path: &Path, bytes: &[u8]) -> bool {
        match self {
            Self::Sidecar { id: Some(id), .. } => mentions(path, id),
            Self::Sidecar { id: None, .. } => path.is_file(),
            _ => holds(path, bytes),
        }
    }
}

impl Package {
    /// Writes the files that would change, and removes the data that the project no longer has.
    /// Returns what it takes for that to be heard.
    pub fn write(
        &self,
        game: &Path,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<Needs, Error> {
        if files::is_stream(game) || game.is_file() {
            return Err(
                FileError::new(game, "this is not a folder; name the game's top folder").into()
            );
        }
        let folder = game.join(self.data_folder);
        let mut manifest = Manifest::read(&folder)?;
        self.refuse_foreign_files(&folder, &manifest, inputs)?;
        outcome.warnings.extend_from_slice(&self.warnings);

        let written_before = outcome.files.len();
        // The old go first, as a name that has changed only its case may be the same file.
        let removed = self.remove_old_data(&folder, &mut manifest, outcome)?;
        let written = self.write_files(game, &mut manifest, progress, outcome);
        // What was written before a failure is listed too, or it would be taken for the game's own.
        let listed =
            write_if_changed(&folder.join(manifest::FILE_NAME), manifest.text().as_bytes());
        written?;
        listed?;

        let changed = outcome.files.len() - written_before;
        let is_unchanged = changed == 0 && removed.is_empty();
        outcome.results.push(if is_unchanged {
            format!("Unchanged {}: {}", game.display(), self.detail)
        } else {
            format!("Wrote {} in {}: {}", counted(changed, "file"), game.display(), self.detail)
        });
        outcome.results.extend(removed);
        Ok(if is_unchanged { Needs::Nothing } else { Needs::GameBuild })
    }

    /// Fails if a data file would take the place of one that Passby did not write.
    fn refuse_foreign_files(
        &self,
        folder: &Path,
        manifest: &Manifest,
        inputs: &Inputs,
    ) -> Result<(), FileError> {
        let paths: Vec<_> = self.data.iter().map(|file| folder.join(&file.path)).collect();
        inputs.protect_from_all(paths.iter().map(PathBuf::as_path))?;
        let listed: HashSet<_> = manifest.0.keys().map(|path| collision_key(path)).collect();
        for PackageFile { path: name, content } in &self.data {
            let path = folder.join(name);
            if !listed.contains(&collision_key(name))
                && path.exists()
                && content.bytes()?.is_some_and(|bytes| !content.is_at(&path, &bytes))
            {
                let cause = "Passby did not write this file, and needs its name; move or delete it";
                return Err(FileError::new(&path, cause));
            }
        }
        Ok(())
    }

    /// Returns a line about each file that was removed. One that has been edited since is left.
    fn remove_old_data(
        &self,
        folder: &Path,
        manifest: &mut Manifest,
        outcome: &mut Outcome,
    ) -> Result<Vec<String>, FileError> {
        let wanted: HashSet<&str> = self.data.iter().map(|file| file.path.as_str()).collect();
        let is_wanted = |name: &str| {
            let mut folders = name.match_indices('/').map(|(end, _)| &name[..=end]);
            wanted.contains(name) || folders.any(|folder| wanted.contains(folder))
        };
        let mut removed = Vec::new();
        let is_old =
            |name: &String, _: &mut u64| !name.ends_with(SIDECAR_SUFFIX) && !is_wanted(name);
        for (name, written) in manifest.0.extract_if(.., is_old) {
            let path = folder.join(name);
            let Ok(bytes) = std::fs::read(&path) else { continue };
            if digest(bytes) == written {
                std::fs::remove_file(&path).map_err(|error| FileError::io(&path, &error))?;
                removed.push(format!("Removed {}", path.display()));
            } else {
                outcome.warnings.push(format!(
                    "{} is no longer in the project, but has been edited, so it was left",
                    path.display()
                ));
            }
        }
        self.remove_old_sidecars(folder, manifest, &wanted)?;
        Ok(removed)
    }

    /// A sidecar goes with what it describes, edited or not. It also goes if its id has moved to
    /// another name, because no two files may have one id.
    fn remove_old_sidecars(
        &self,
        folder: &Path,
        manifest: &mut Manifest,
        wanted: &HashSet<&str>,
    ) -> Result<(), FileError> {
        let ids = self.data.iter().filter_map(|file| match &file.content {
            Content::Sidecar { id, .. } => id.as_deref(),
            _ => None,
        });
        let unwanted = manifest.0.keys().filter(|name| !wanted.contains(name.as_str()));
        // In this order, what is in a folder comes before the folder.
        for name in unwanted.rev().cloned().collect::<Vec<_>>() {
            let Some(subject) = name.strip_suffix(SIDECAR_SUFFIX) else { continue };
            let path = folder.join(&name);
            let subject = folder.join(subject);
            // This succeeds only for an empty folder.
            let is_gone = std::fs::remove_dir(&subject).is_ok() || !subject.exists();
            if is_gone || ids.clone().any(|id| mentions(&path, id)) {
                manifest.0.remove(&name);
                if path.exists() {
                    std::fs::remove_file(&path).map_err(|error| FileError::io(&path, &error))?;
                }
            }
        }
        Ok(())
    }

    fn write_files(
        &self,
        game: &Path,
        manifest: &mut Manifest,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        let mut writer = BulkWriter::default();
        let code = self.code.iter().map(|file| (file, false));
        let all = code.chain(self.data.iter().map(|file| (file, true)));
        for (index, (file, is_data)) in all.enumerate() {
            progress.report(index as f64 / (self.code.len() + self.data.len()) as f64)?;
            let path = game.join(if is_data { self.data_folder } else { "" }).join(&file.path);
            if let Content::Take(take) = &file.content
                && manifest.0.contains_key(&file.path)
                && take.is_plainly_at(&path)
            {
                continue;
            }
            let bytes = match file.content.bytes() {
                Ok(Some(bytes)) => bytes,
                Ok(None) => continue,
                Err(error) => {
                    outcome.warnings.push(format!("a take was not sent: {error}"));
                    continue;
                }
            };
            if !file.content.is_at(&path, &bytes) {
                writer.write(&path, &bytes)?;
                outcome.files.push(path);
            }
            if is_data {
                manifest.0.insert(file.path.clone(), digest(bytes));
            }
        }
        Ok(())
    }
}

fn mentions(path: &Path, word: &str) -> bool {
    std::fs::read_to_string(path).is_ok_and(|text| text.contains(word))
}

fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if holds(path, bytes) {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        create_folder(folder)?;
    }
    files::write_bytes(path, bytes)
}
