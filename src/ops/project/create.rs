//! Creates a project's file.

use std::path::Path;

use super::demo::{demo, new_audio_folder};
use crate::files::{self, FileError};
use crate::project::{Project, format};

/// Writes an empty project, or the demo with its recordings beside it. It never overwrites.
pub fn create(path: &Path, from_demo: bool) -> Result<(), FileError> {
    let already_exists = || FileError::new(path, "it already exists; choose another name");
    if path.symlink_metadata().is_ok() {
        return Err(already_exists());
    }
    // The demo's recordings would otherwise make the folder, even from a mistyped path.
    if !files::absolute(path).parent().is_some_and(Path::is_dir) {
        return Err(FileError::new(path, "its folder does not exist"));
    }
    let project = if from_demo { demo(&new_audio_folder(path))? } else { Project::default() };
    let text = format::text_for(&project, path)?;
    // Something else may have made the file since it was looked for.
    let is_written = files::replace_if(path, text.as_bytes(), |_| false)?;
    if is_written { Ok(()) } else { Err(already_exists()) }
}
