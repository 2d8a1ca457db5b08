//! The sounds in a delivered folder, and those among them that no line uses.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use super::near_names::NameList;
use super::search::search;
use crate::dialogue::{Coverage, Dialogue, LineAt};
use crate::entity::{folded, normalised};
use crate::files;

/// Orphans get suggestions until they make this many pairs with the missing lines.
const MAX_PAIRS: usize = 2_000_000;

/// A sound in a delivered folder that no line uses.
#[derive(Clone, Debug)]
pub struct Orphan {
    pub file: PathBuf,
    /// A line that it may have been meant for. Only a person binds it to that.
    pub near: Option<MissingLine>,
}

/// A line that has no recording.
#[derive(Clone, Debug)]
pub struct MissingLine {
    pub at: LineAt,
    pub file_name: String,
}

impl Orphan {
    /// Returns the suggestion as a question. It is empty if there is none.
    pub fn suggestion(&self) -> String {
        self.near.as_ref().map(|near| format!("is it {}?", near.file_name)).unwrap_or_default()
    }
}

impl Display for Orphan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = files::file_name(&self.file);
        match self.near {
            Some(_) => write!(f, "{name} ({})", self.suggestion()),
            None => write!(f, "{name}"),
        }
    }
}

/// Returns the orphans in every folder that has been linked for `language`, and is still there.
pub fn orphans(dialogue: &Dialogue, language: &str) -> Vec<Orphan> {
    let folders = dialogue.delivery.folders.iter().filter(|folder| folder.language == language);
    let mut sounds: Vec<_> = folders
        .flat_map(|folder| search(&folder.path, language, dialogue).unwrap_or_default().sounds)
        .collect();
    if sounds.is_empty() {
        return Vec::new();
    }
    sounds.sort();
    sounds.dedup();
    orphans_among(sounds, dialogue, &missing_lines(dialogue, language))
}

/// Returns the lines that have no recording in `language`, in script order.
pub(super) fn missing_lines(dialogue: &Dialogue, language: &str) -> Vec<MissingLine> {
    let mut named = dialogue.clone();
    named.freeze_file_names();
    let missing = named
        .uncut_script()
        .filter(|entry| entry.line.version(language).coverage() == Coverage::Missing);
    missing
        .map(|entry| MissingLine { at: entry.at, file_name: named.file_name(entry, language) })
        .collect()
}

/// Returns those of `sounds` that are no line's take, each with the nearest of `missing`.
pub(super) fn orphans_among(
    mut sounds: Vec<PathBuf>,
    dialogue: &Dialogue,
    missing: &[MissingLine],
) -> Vec<Orphan> {
    let versions = dialogue.lines().flat_map(|entry| entry.line.versions());
    let takes = versions.flat_map(|(_, version)| &version.takes);
    let used: HashSet<&Path> = takes.map(|take| take.file.as_path()).collect();
    sounds.retain(|file| !used.contains(file.as_path()));
    remove_aliases(&mut sounds, &used);

    let names = LazyCell::new(|| NameList::new(missing.iter().map(|line| folded(&line.file_name))));
    let nearest_line = |file: &Path| {
        let nearest = names.nearest(&folded(&files::file_stem(file)));
        let first = nearest.into_iter().min_by_key(|&index| (&missing[index].file_name, index))?;
        Some(missing[first].clone())
    };
    let max_suggestions = MAX_PAIRS / missing.len().max(1);
    let orphan = |(index, file): (usize, PathBuf)| {
        let near = if index < max_suggestions { nearest_line(&file) } else { None };
        Orphan { file, near }
    };
    sounds.into_iter().enumerate().map(orphan).collect()
}

/// Removes the sounds that are among `takes` under another path: through a symbolic link, or in another
/// Unicode spelling. Only takes with the name of one of the sounds are looked up on the disk.
fn remove_aliases(sounds: &mut Vec<PathBuf>, takes: &HashSet<&Path>) {
    let name = |file: &Path| folded(&files::file_name(file));
    let identity = |file: &Path| normalised(&files::real_path(file).to_string_lossy()).into_owned();
    let names: HashSet<String> = sounds.iter().map(|file| name(file)).collect();
    let namesakes = takes.iter().filter(|take| names.contains(&name(take)));
    let used: HashSet<String> = namesakes.map(|take| identity(take)).collect();
    sounds.retain(|file| used.is_empty() || !used.contains(&identity(file)));
}
