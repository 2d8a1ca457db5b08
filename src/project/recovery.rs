//! Unsaved work, kept outside the project in case the program does not end well.
//!
//! Each running window locks a file of its own. A copy beside one that is not locked was abandoned.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Document, FileVersion, Project, format};
use crate::files::{self, FileError};

/// The copy's first line holds its [`Origin`] after this, which the project reader takes for a comment.
const ORIGIN_PREFIX: &str = "// ";
const LOCK_EXTENSION: &str = "lock";

/// The place for one window's copy of its unsaved work. No other window touches it while this lives.
pub struct Recovery {
    copy: PathBuf,
    _lock: File,
}

/// A document at one moment, ready to be copied on another thread.
pub struct Snapshot {
    project: Project,
    origin: Origin,
}

/// Work that was read back from a copy.
pub struct Recovered {
    pub document: Document,
    /// What the window called the project.
    pub name: String,
}

/// Which project a copy is of.
#[derive(Clone, Serialize, Deserialize)]
struct Origin {
    name: String,
    file: Option<FileVersion>,
}

impl Snapshot {
    pub fn of(document: &Document, name: String) -> Self {
        // JSON cannot hold a path that is not Unicode. Such work comes back untitled.
        let file = document.file().filter(|file| file.path.to_str().is_some()).cloned();
        Self { project: document.project().clone(), origin: Origin { name, file } }
    }
}

impl Recovery {
    /// Claims a new place in `folder`.
    pub fn new(folder: &Path) -> Result<Self, FileError> {
        fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))?;
        let lock = folder.join(format!("{:016x}.{LOCK_EXTENSION}", fastrand::u64(..)));
        let file = File::create(&lock).map_err(|error| FileError::io(&lock, &error))?;
        // On a file system without locks, the copy is still worth keeping.
        file.try_lock().ok();
        Ok(Self { copy: lock.with_extension(format::EXTENSION), _lock: file })
    }

    /// Claims every copy in `folder` whose window has ended, and returns them newest first.
    pub fn abandoned(folder: &Path) -> Vec<Self> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut abandoned: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| files::has_extension(path, &[LOCK_EXTENSION]))
            .filter_map(|lock| Self::claim(&lock))
            .filter(|recovery| recovery.copy.exists())
            .collect();
        abandoned.sort_by_key(|recovery| {
            Reverse(recovery.copy.metadata().and_then(|metadata| metadata.modified()).ok())
        });
        abandoned
    }

    fn claim(lock: &Path) -> Option<Self> {
        let file = File::options().write(true).open(lock).ok()?;
        file.try_lock().ok()?;
        Some(Self { copy: lock.with_extension(format::EXTENSION), _lock: file })
    }

    /// Replaces the copy with `snapshot`.
    pub fn keep(&self, snapshot: &Snapshot) -> Result<(), FileError> {
        let origin = serde_json::to_string(&snapshot.origin)
            .map_err(|error| FileError::new(&self.copy, error))?;
        let text = format::to_text(&snapshot.project, &self.copy, false)?;
        files::write_bytes(&self.copy, format!("{ORIGIN_PREFIX}{origin}\n{text}").as_bytes())
    }

    /// Deletes the copy, if there is one.
    pub fn discard(&self) {
        fs::remove_file(&self.copy).ok();
    }

    pub fn read(&self) -> Result<Recovered, FileError> {
        let text = format::read_text(&self.copy)?;
        let origin = text.lines().next().and_then(|line| line.strip_prefix(ORIGIN_PREFIX));
        let Origin { name, file } = serde_json::from_str(origin.unwrap_or_default())
            .map_err(|error| FileError::new(&self.copy, error).at_line(1))?;
        let project = format::parse(&text, &self.copy)?;
        Ok(Recovered { document: Document::recovered(project, file), name })
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if !self.copy.exists() {
            fs::remove_file(self.copy.with_extension(LOCK_EXTENSION)).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_releases_note_of_origin_is_still_read() {
        let origin: Origin =
            serde_json::from_str(r#"{"name":"race","file":["/games/race.passby",7]}"#).unwrap();
        assert_eq!(origin.file.unwrap().path, Path::new("/games/race.passby"));
    }
}
