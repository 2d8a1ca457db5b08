//! Gathers a project's dialogue for a game, with a copy of each take.

use std::path::Path;

use super::layout::{Layout, PackedDialogue};
use super::writing::{Content, PackageFile};
use crate::dialogue::unique_identifier;
use crate::exchange::Losses;
use crate::exchange::dialogue_runtime::{GameDialogue, GameRecording};
use crate::files;
use crate::ops::export::game_takes::{TakeCopy, game_recordings, length_of};
use crate::ops::export::takes::digest_takes;
use crate::ops::{Error, Progress};
use crate::project::Project;

pub fn gather(
    project: &Project,
    layout: &dyn Layout,
    game: &Path,
    progress: &Progress,
) -> Result<PackedDialogue, Error> {
    let data_folder = game.join(layout.data_folder());
    let dialogue = &project.dialogue;
    let mut losses = Losses::default();
    let languages: Vec<_> = dialogue.languages.iter().map(String::as_str).collect();
    // The takes themselves are compared with the game's, so only the losses are wanted here.
    digest_takes(dialogue, &languages, &mut losses, &progress.part(0, 2))?;

    let mut takes = Vec::new();
    let recordings = game_recordings(dialogue, &progress.part(1, 2), |file, line, language| {
        let folder = format!("{}/{}", layout.takes_folder(), files::legal_name(language));
        let stem = format!("{folder}/{}", unique_identifier(&line.id));
        let (recording, content) =
            copy_of(file, &stem).or_else(|| earlier_copy(&data_folder, &stem))?;
        takes.push(PackageFile { path: recording.path.clone(), content });
        Some(recording)
    })?;
    let data = GameDialogue { project, recordings: &recordings }.data(&mut losses);
    let line_count = dialogue.uncut_lines().count();
    Ok(PackedDialogue { data, takes, line_count, losses })
}

/// `stem` is the copy's path in the data folder, without an extension.
fn copy_of(take: &Path, stem: &str) -> Option<(GameRecording, Content)> {
    let length = length_of(take)?;
    let copy = TakeCopy::new(take);
    let path = format!("{stem}.{}", copy.extension());
    Some((GameRecording { path, length }, Content::Take(copy)))
}

/// A checkout may lack the recordings, and sending from it must not silence the game.
fn earlier_copy(data_folder: &Path, stem: &str) -> Option<(GameRecording, Content)> {
    TakeCopy::EXTENSIONS.iter().find_map(|extension| {
        let path = format!("{stem}.{extension}");
        let length = length_of(&data_folder.join(&path))?;
        Some((GameRecording { path, length }, Content::Unavailable))
    })
}
