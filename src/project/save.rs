//! Writing a project to its file, on any thread, without losing what someone else wrote there.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Project, format};
use crate::entity::digest;
use crate::files::{self, FileError};

/// A project's file as it was when it was last read or written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileVersion {
    /// The absolute path of the file.
    pub path: PathBuf,
    /// The digest of its text.
    digest: u64,
}

impl FileVersion {
    pub(super) fn new(path: &Path, text: &str) -> Self {
        Self { path: files::absolute(path), digest: digest(text) }
    }

    /// Reads the whole file. Returns `None` if it is gone, because then it has nothing to lose.
    pub fn on_disk(path: &Path) -> Option<Self> {
        path.is_file().then(|| Self::new(path, &format::read_text(path).unwrap_or_default()))
    }
}

/// Why a project was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{}", FileError::read_only(.0))]
    ReadOnly(PathBuf),
    #[error("{}: the file has changed on disk since it was read, and was not replaced; \
         open it again, and repeat your change", .0.display())]
    ChangedOnDisk(PathBuf),
    #[error(transparent)]
    Failed(#[from] FileError),
}

/// A snapshot of a project, and where to write it.
pub struct SaveRequest {
    pub project: Project,
    pub path: PathBuf,
    /// The version that the project was read from. If `path` is that file and it has changed since,
    /// the save is refused. `None` replaces whatever is there.
    pub expected: Option<FileVersion>,
}

/// The snapshot that a save wrote, for [`Document::finish_save`](super::Document::finish_save).
pub struct Saved {
    pub(super) project: Project,
    pub(super) file: FileVersion,
}

impl SaveRequest {
    /// Writes the project, unless that would replace what someone else has written.
    pub fn run(self) -> Result<Saved, SaveError> {
        if files::is_read_only(&self.path) {
            return Err(SaveError::ReadOnly(self.path));
        }
        let text = format::text_for(&self.project, &self.path)?;
        let expected =
            self.expected.filter(|version| files::is_same_file(&version.path, &self.path));
        let is_as_expected =
            |now: &[u8]| expected.as_ref().is_none_or(|version| version.digest == digest(now));
        if !files::replace_if(&self.path, text.as_bytes(), is_as_expected)? {
            return Err(SaveError::ChangedOnDisk(self.path));
        }
        Ok(Saved { project: self.project, file: FileVersion::new(&self.path, &text) })
    }
}
