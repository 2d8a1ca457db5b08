//! Links a delivered folder to the dialogue, by exact file name. No file is changed or renamed.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::orphans::{missing_names, orphans_among, sounds_in};
use super::{Orphan, Proposal};
use crate::audio::verify;
use crate::dialogue::{Coverage, Dialogue, LineAt, LinkedFolder};
use crate::files;
use crate::ops::{Error, Progress};
use crate::units::counted;

/// These come between a line's file name and the number of a further take.
const TAKE_MARKS: [&str; 6] = ["_take", "_take_", "_Take", "_TAKE", "_tk", "_t"];

/// What linking a folder would do, and what it would leave over.
#[derive(Clone, Debug)]
pub struct Linked {
    pub proposal: Proposal,
    pub orphans: Vec<Orphan>,
    /// The file names of the lines that still have no recording.
    pub missing: Vec<String>,
    matched_lines: usize,
    further_takes: usize,
}

impl Linked {
    pub fn summary(&self) -> String {
        format!(
            "{} matched, {}, {}, {} missing",
            self.matched_lines,
            counted(self.further_takes, "further take"),
            counted(self.orphans.len(), "orphan"),
            self.missing.len()
        )
    }
}

/// Makes `NAME.wav` the chosen take of the line with that file name, and `NAME_take2.wav` a further one.
pub fn link(
    dialogue: &Dialogue,
    folder: &Path,
    language: &str,
    progress: &Progress,
) -> Result<Linked, Error> {
    let mut proposal = Proposal::new(dialogue);
    let language = proposal.language(language);
    let folder = files::absolute(folder);
    let lines = lines_by_file_name(dialogue, &language);
    let sounds = sounds_in(&folder, &language, dialogue)?;

    let mut matched = HashSet::new();
    let mut further_takes = 0;
    for (index, file) in sounds.iter().enumerate() {
        progress.report(index as f64 / sounds.len() as f64)?;
        let stem = files::file_stem(file);
        let exact = lines.get(&stem);
        let Some(&at) = exact.or_else(|| lines.get(without_take_number(&stem)?)) else { continue };
        let Some(line) = dialogue.line(at).map(|entry| entry.line) else { continue };
        let is_new = line.version(&language).takes.iter().all(|take| take.file != *file);
        if is_new && let Err(error) = verify(file) {
            proposal.notes.push(format!("not linked: {error}"));
            continue;
        }
        let is_chosen = exact.is_some() && matched.insert(at);
        further_takes += usize::from(!is_chosen);
        if is_new {
            let kind = if is_chosen { "take" } else { "further take" };
            let name = files::relative(&folder, file);
            proposal.note_change(&line.id, format!("{kind} ({language})"), "", &name);
            proposal.dialogue.update_line(at, |line| {
                line.update(&language, |version| version.add_take(file.clone(), is_chosen));
            });
        }
    }
    proposal.notes.extend(still_stale_note(&proposal.dialogue, &matched, &language));

    let delivery = LinkedFolder { language: language.clone(), path: folder };
    if !sounds.is_empty() && !proposal.dialogue.delivery.folders.contains(&delivery) {
        proposal.dialogue.delivery.folders.push(delivery);
    }
    let missing = missing_names(&proposal.dialogue, &language);
    let orphans = orphans_among(sounds, &proposal.dialogue, &missing);
    Ok(Linked { proposal, orphans, missing, matched_lines: matched.len(), further_takes })
}

/// A line whose name is not frozen yet goes by the name that it would be given.
fn lines_by_file_name(dialogue: &Dialogue, language: &str) -> HashMap<String, LineAt> {
    let mut named = dialogue.clone();
    named.freeze_file_names();
    named.script().map(|entry| (named.file_name(entry, language), entry.at)).collect()
}

/// A file that was linked before cannot be told from a pick-up that has replaced it.
fn still_stale_note(
    dialogue: &Dialogue,
    matched: &HashSet<LineAt>,
    language: &str,
) -> Option<String> {
    let lines = matched.iter().filter_map(|&at| dialogue.line(at));
    let count =
        lines.filter(|entry| entry.line.version(language).coverage() == Coverage::Stale).count();
    (count > 0).then(|| {
        format!(
            "{} linked before the text changed, and still stale; deliver pick-ups in a new folder, \
             or accept takes that were recorded again in place",
            counted(count, "file")
        )
    })
}

/// Returns `halt` for `halt_take2`, or `None` if the stem does not end in a take's number.
fn without_take_number(stem: &str) -> Option<&str> {
    let without_digits = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    if without_digits == stem {
        return None;
    }
    TAKE_MARKS.iter().find_map(|mark| without_digits.strip_suffix(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mark_with_a_number_makes_a_further_take() {
        for stem in ["halt_01_take2", "halt_01_take_12", "halt_01_t3"] {
            assert_eq!(without_take_number(stem), Some("halt_01"));
        }
        for stem in ["halt_01", "halt_take", "halt_takes2"] {
            assert_eq!(without_take_number(stem), None);
        }
    }
}
