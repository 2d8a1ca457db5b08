//! What an operation reads, and so must never write over.

use std::path::{Path, PathBuf};

use super::Library;
use crate::files::{self, FileError};
use crate::project::{Document, Project, format};

/// A project at one moment, which can be sent to another thread. A clone is cheap.
#[derive(Clone, Default)]
pub struct Inputs {
    pub project: Project,
    /// The project's file, unless it has never been saved.
    pub project_file: Option<PathBuf>,
    /// The linked files that have been read already. An operation reads any others that it needs.
    pub library: Library,
}

impl Inputs {
    /// Takes the document as it is now, with none of its linked files read.
    pub fn of(document: &Document) -> Self {
        Self {
            project: document.project().clone(),
            project_file: document.path().map(Path::to_owned),
            library: Library::default(),
        }
    }

    /// Whether nothing has been edited or read between the two snapshots. It takes constant time.
    pub fn is_same(&self, other: &Self) -> bool {
        self.project.is_same(&other.project) && self.library.revision() == other.library.revision()
    }

    /// Fails if `output` is any project's file, or a file that this project links to.
    pub fn protect_from(&self, output: &Path) -> Result<(), FileError> {
        if !output.exists() {
            return Ok(());
        }
        let output_file = files::real_path(output);
        let output_name = files::file_name(&output_file);
        // Resolving each of 50,000 paths would be slow, and a plain file of another name is another file.
        let suspects = self.project.linked_files().filter(|file| {
            files::file_name(file).eq_ignore_ascii_case(&output_name) || file.is_symlink()
        });
        let mut inputs = suspects.chain(self.project_file.as_deref());
        let is_input = files::has_extension(&output_file, &[format::EXTENSION])
            || inputs.any(|input| files::real_path(input) == output_file);
        if is_input {
            let cause = "this file is an input; choose another name for the output";
            return Err(FileError::new(output, cause));
        }
        Ok(())
    }
}
