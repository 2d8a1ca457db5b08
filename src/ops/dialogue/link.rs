//! A delivered folder into the dialogue, by exact file name. No file is changed or renamed.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Proposal;
use crate::audio::{EXTENSIONS, verify};
use crate::dialogue::{Coverage, Dialogue, LineAt, same_language};
use crate::files::{self, FileError};
use crate::ops::{Error, Progress};
use crate::units::counted;

/// Suggestions compare every orphan with every missing line, up to this many pairs.
const MAX_COMPARISONS: usize = 2_000_000;

/// A sound in a delivered folder that no line uses.
#[derive(Clone, Debug)]
pub struct Orphan {
    pub file: PathBuf,
    /// The file name of a missing line that it is close to. It is never bound.
    pub near: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Linked {
    pub proposal: Proposal,
    pub matched: usize,
    pub further_takes: usize,
    pub orphans: Vec<Orphan>,
    /// The file names of the lines that still have no recording.
    pub missing: Vec<String>,
}

impl Linked {
    pub fn summary(&self) -> String {
        let (takes, orphans) =
            (counted(self.further_takes, "further take"), counted(self.orphans.len(), "orphan"));
        format!("{} matched, {takes}, {orphans}, {} missing", self.matched, self.missing.len())
    }
}

impl Orphan {
    /// Empty if there is none.
    pub fn suggestion(&self) -> String {
        self.near.as_ref().map(|near| format!("is it {near}?")).unwrap_or_default()
    }
}

impl std::fmt::Display for Orphan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", files::file_name(&self.file))?;
        self.near.iter().try_for_each(|_| write!(f, " ({})", self.suggestion()))
    }
}

/// `NAME.wav` becomes the chosen take of the line with that file name, and `NAME_take2.wav` a
/// further one.
pub fn link(
    dialogue: &Dialogue,
    folder: &Path,
    language: &str,
    progress: &Progress,
) -> Result<Linked, Error> {
    let mut proposal = Proposal::new(dialogue);
    let (language, folder) = (proposal.language(language), files::absolute(folder));
    let mut named = dialogue.clone();
    named.freeze_names();
    let lines: HashMap<String, LineAt> =
        named.script().map(|it| (named.file_name(it, &language), it.at)).collect();
    let sounds = sounds_in(&folder, &language, dialogue)?;
    let (mut matched, mut further_takes) = (HashSet::new(), 0);
    for (index, file) in sounds.iter().enumerate() {
        progress.report(index as f64 / sounds.len() as f64)?;
        let stem = files::file_stem(file);
        let exact = lines.get(&stem);
        let Some(&at) = exact.or_else(|| lines.get(without_take_number(&stem)?)) else { continue };
        let known = dialogue.line(at).is_some_and(|it| {
            it.line.version(&language).takes.iter().any(|take| take.file == *file)
        });
        if let Err(error) = if known { Ok(()) } else { verify(file) } {
            proposal.notes.push(format!("not linked: {error}"));
            continue;
        }
        let is_main = exact.is_some() && matched.insert(at);
        further_takes += usize::from(!is_main);
        let Some(line) = proposal.dialogue.line(at).map(|it| it.line) else { continue };
        if !known {
            let id = line.id.clone();
            proposal.note_change(
                &id,
                format!("{} ({language})", if is_main { "take" } else { "further take" }),
                "",
                &files::relative(&folder, file),
            );
            proposal.dialogue.update_line(at, |line| {
                line.update(&language, |it| it.add_take(file.clone(), is_main))
            });
        }
    }
    let is_stale = |at: &&LineAt| {
        proposal
            .dialogue
            .line(**at)
            .is_some_and(|it| it.line.version(&language).coverage() == Coverage::Stale)
    };
    if let count @ 1.. = matched.iter().filter(is_stale).count() {
        let advice =
            "deliver pick-ups in a new folder, or accept takes that were recorded again in place";
        proposal.notes.push(format!(
            "{} linked before the text changed, and still stale; {advice}",
            counted(count, "file")
        ));
    }
    let delivery = (language.clone(), folder);
    if !proposal.dialogue.delivery.folders.contains(&delivery) && !sounds.is_empty() {
        proposal.dialogue.delivery.folders.push(delivery);
    }
    let missing = missing_names(&proposal.dialogue, &language);
    let orphans = unused(&proposal.dialogue, sounds, &missing);
    Ok(Linked { proposal, matched: matched.len(), further_takes, orphans, missing })
}

/// In every folder that has been linked for `language`, and is still there.
pub fn orphans(dialogue: &Dialogue, language: &str) -> Vec<Orphan> {
    let folders = dialogue.delivery.folders.iter().filter(|(own, _)| own == language);
    let mut sounds: Vec<_> = folders
        .flat_map(|(_, folder)| sounds_in(folder, language, dialogue).unwrap_or_default())
        .collect();
    sounds.sort();
    sounds.dedup();
    if sounds.is_empty() {
        Vec::new()
    } else {
        unused(dialogue, sounds, &missing_names(dialogue, language))
    }
}

fn missing_names(dialogue: &Dialogue, language: &str) -> Vec<String> {
    let mut named = dialogue.clone();
    named.freeze_names();
    let missing = named
        .script()
        .filter(|it| !it.line.cut && it.line.version(language).coverage() == Coverage::Missing);
    missing.map(|it| named.file_name(it, language)).collect()
}

fn unused(dialogue: &Dialogue, mut sounds: Vec<PathBuf>, missing: &[String]) -> Vec<Orphan> {
    let takes =
        dialogue.lines().flat_map(|it| it.line.versions()).flat_map(|(_, version)| &version.takes);
    let used: HashSet<&Path> = takes.map(|take| take.file.as_path()).collect();
    sounds.retain(|file| !used.contains(file.as_path()));
    let candidates: Vec<_> = missing.iter().map(|name| (name.to_lowercase(), name)).collect();
    let suggested = MAX_COMPARISONS / missing.len().max(1);
    let orphan = |(index, file): (usize, PathBuf)| {
        let stem = files::file_stem(&file).to_lowercase();
        let distance = |name: &str| {
            if stem.contains(name) { 1 } else { 2 * strsim::osa_distance(&stem, name) }
        };
        let scored = candidates
            .iter()
            .filter(|_| index < suggested)
            .map(|(folded, name)| (distance(folded), *name));
        Orphan {
            near: scored.min().filter(|(distance, _)| *distance <= 4).map(|(_, name)| name.clone()),
            file,
        }
    };
    sounds.into_iter().enumerate().map(orphan).collect()
}

fn without_take_number(stem: &str) -> Option<&str> {
    let rest = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    ["_take", "_take_", "_Take", "_TAKE", "_tk", "_t"]
        .iter()
        .find_map(|mark| rest.strip_suffix(mark))
        .filter(|_| rest != stem)
}

/// Sorted, from subfolders too, but not from one that is named after another language.
fn sounds_in(
    folder: &Path,
    language: &str,
    dialogue: &Dialogue,
) -> Result<Vec<PathBuf>, FileError> {
    if !folder.is_dir() {
        return Err(FileError::new(folder, "there is no such folder"));
    }
    let wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let foreign =
            dialogue.languages.iter().any(|other| other != language && same_language(other, &name));
        entry.depth() == 0 || !name.starts_with('.') && !foreign
    };
    let mut sounds = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(wanted)
    {
        let path = entry.map_err(|error| FileError::new(folder, error))?.into_path();
        if files::has_extension(&path, EXTENSIONS) && path.is_file() {
            sounds.push(path);
        }
    }
    Ok(sounds)
}
