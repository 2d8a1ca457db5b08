//! The demo project and its recordings, which are built into the program.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::files::{self, FileError};
use crate::ops::disk::{create_folder, holds};
use crate::project::{Edit, Project, SaveError, SaveRequest, Saved, format};

const PROJECT: &str = include_str!("../../../projects/demo.passby");
static RECORDINGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/demo");

/// Writes the demo's recordings to `audio_folder`, and returns the demo with its links there.
pub fn demo(audio_folder: &Path) -> Result<Project, FileError> {
    // Its links lead to ../assets/demo, so it is read as if from a projects folder beside that.
    let root = files::absolute(audio_folder);
    let mut project = format::parse(PROJECT, &root.join("projects/demo.passby"))?;
    project.move_links(&root.join("assets/demo"), &root);
    write_recordings(&root)?;
    Ok(project)
}

/// Saves a project. If it uses the demo's recordings in `demo_audio`, it gets a copy of them beside it.
///
/// The edit, if there is one, points the open project at that copy too.
pub fn save_with_demo_audio(
    mut request: SaveRequest,
    demo_audio: &Path,
) -> Result<(Saved, Option<Edit>), SaveError> {
    let from = files::absolute(demo_audio);
    let to = new_audio_folder(&request.path);
    let uses_demo_audio = request.project.linked_files().any(|file| file.starts_with(&from));
    if !uses_demo_audio || !to.parent().is_some_and(Path::is_dir) {
        return Ok((request.run()?, None));
    }
    write_recordings(&to)?;
    request.project.move_links(&from, &to);
    let saved = request.run().inspect_err(|_| {
        // The folder was made just now, and the next try would make another.
        std::fs::remove_dir_all(&to).ok();
    })?;
    let edit =
        Edit::new("Copy the demo's recordings", move |project| project.move_links(&from, &to));
    Ok((saved, Some(edit)))
}

/// Returns a folder beside `project_file` that does not exist yet: `NAME-audio`, `NAME-audio-2`…
pub(super) fn new_audio_folder(project_file: &Path) -> PathBuf {
    let project_file = files::absolute(project_file);
    let name = format!("{}-audio", files::file_stem(&project_file));
    let mut folder = project_file.with_file_name(&name);
    let mut count = 1;
    while folder.exists() {
        count += 1;
        folder.set_file_name(format!("{name}-{count}"));
    }
    folder
}

/// Leaves alone any file that is there already, unchanged.
fn write_recordings(folder: &Path) -> Result<(), FileError> {
    for language in RECORDINGS.dirs() {
        let subfolder = folder.join(language.path());
        create_folder(&subfolder)?;
        for recording in language.files() {
            let path = folder.join(recording.path());
            if !holds(&path, recording.contents()) {
                files::write_bytes(&path, recording.contents())?;
            }
        }
    }
    Ok(())
}
