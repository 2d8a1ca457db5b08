//! What a user can do. The window and the command line are both fronts on this.

mod bake;
mod check;
pub mod curve_import;
mod demo;
pub mod dialogue;
pub mod export;
mod finish;
mod library;
mod logs;
pub(crate) mod preview;
mod push;
mod relink;
mod render;
mod staging;
mod tasks;

use std::path::Path;

pub use bake::Bake;
pub(crate) use check::check_project;
pub use check::{Checker, Place, Problem, ProblemCode, Severity, diagnose};
pub use demo::{demo, demo_audio_folder, write_demo_audio};
pub use finish::{Finish, Level};
pub(crate) use library::LibraryWatcher;
pub use library::{Library, Link};
pub use logs::{require_party, shot_of_log};
pub use push::{Changes, Push};
pub use relink::Relink;
pub use render::{RATE, RenderOptions, Rendered, render};
pub use staging::{SceneStaging, Staging};
pub use tasks::{Job, Latest, Progress};

use crate::files::{self, FileError};
use crate::project::{Project, SaveError, format};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("{0}")]
    Refused(String),
    #[error("cancelled")]
    Cancelled,
    #[error("{task} was stopped by a fault in Passby: {message}")]
    Panicked { task: String, message: String },
    #[error("cannot start a thread: {0}")]
    NoThread(std::io::Error),
}

impl From<String> for Error {
    fn from(cause: String) -> Self {
        Self::Refused(cause)
    }
}

/// Refuses to write `output` over a project, or over any file that `project` links to.
pub fn protect_inputs(
    output: &Path,
    project: &Project,
    project_path: Option<&Path>,
) -> Result<(), FileError> {
    if !output.exists() {
        return Ok(());
    }
    let real = files::real_path(output);
    // Resolving each of 50,000 paths would be slow, and a plain file of another name is another file.
    let may_be = |file: &&Path| {
        files::file_name(file).eq_ignore_ascii_case(&files::file_name(&real)) || file.is_symlink()
    };
    let mut inputs = project.linked_files().filter(may_be).chain(project_path);
    if files::has_extension(&real, &[format::EXTENSION])
        || inputs.any(|input| files::real_path(input) == real)
    {
        return Err(FileError::new(
            output,
            "this file is an input; choose another name for the output",
        ));
    }
    Ok(())
}
