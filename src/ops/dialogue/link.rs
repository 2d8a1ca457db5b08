//! Links a delivered folder to the dialogue, by exact file name. No file is changed or renamed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::named_lines::NamedLines;
use super::orphans::{missing_lines, orphans_among};
use super::search::{Found, search};
use super::takes::{Candidate, TakeLinker};
use super::{Orphan, Proposal};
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
    lines_with_twins: usize,
    /// The number of chosen takes that were in good order, and have been replaced.
    replaced_takes: usize,
    /// The number of subfolders that are another language's, or cannot be read.
    folders_left_out: usize,
}

/// The delivered files that bear one line's name.
struct LineFiles<'a> {
    at: LineAt,
    candidates: Vec<Candidate<'a>>,
}

impl Linked {
    /// Counts what was found. Twins, replaced takes and folders left out appear only if there are any.
    pub fn summary(&self) -> String {
        let mut summary = format!(
            "{} matched, {}, {}, {} missing",
            self.matched_lines,
            counted(self.further_takes, "further take"),
            counted(self.orphans.len(), "orphan"),
            self.missing.len()
        );
        for (count, noun, what) in [
            (self.lines_with_twins, "line", "with twins"),
            (self.replaced_takes, "final take", "replaced"),
            (self.folders_left_out, "folder", "left out"),
        ] {
            if count > 0 {
                summary += &format!(", {} {what}", counted(count, noun));
            }
        }
        summary
    }
}

/// Makes `NAME.wav` the chosen take of the line with that file name, and `NAME_take2.wav` a further one.
/// Of several files with one name, the shallowest is chosen.
pub fn link(
    dialogue: &Dialogue,
    folder: &Path,
    language: &str,
    progress: &Progress,
) -> Result<Linked, Error> {
    let mut proposal = Proposal::new(dialogue);
    let language = proposal.language(language);
    let folder = files::absolute(folder);
    let found = search(&folder, &language, dialogue)?;
    proposal.notes.extend(folder_notes(&found, &folder, &language));

    let lines = files_by_line(&found.sounds, dialogue, &language, &mut proposal.notes);
    let line_count = lines.len();
    let mut linker = TakeLinker::new(&folder, &language);
    for (index, LineFiles { at, candidates }) in lines.into_iter().enumerate() {
        progress.report(index as f64 / line_count as f64)?;
        if let Some(entry) = dialogue.line(at) {
            linker.link(&mut proposal, at, entry.line, candidates);
        }
    }
    proposal.notes.extend(still_stale_note(&proposal.dialogue, &linker.matched, &language));
    for notes in [&linker.unreadable, &linker.replaced, &linker.kept, &linker.twins] {
        proposal.notes.extend_from_slice(notes);
    }

    let delivery = LinkedFolder { language: language.clone(), path: folder.clone() };
    if !found.sounds.is_empty() && !proposal.dialogue.delivery.folders.contains(&delivery) {
        proposal.dialogue.delivery.folders.push(delivery);
    }
    let missing = missing_lines(&proposal.dialogue, &language);
    Ok(Linked {
        orphans: orphans_among(found.sounds, &proposal.dialogue, &missing),
        proposal,
        missing: missing.into_iter().map(|line| line.file_name).collect(),
        matched_lines: linker.matched.len(),
        further_takes: linker.further_takes,
        lines_with_twins: linker.twins.len(),
        replaced_takes: linker.replaced.len(),
        folders_left_out: found.other_languages.len() + found.unreadable.len(),
    })
}

/// Tells of every folder that was not searched, and of each whose language is in doubt.
fn folder_notes(found: &Found, folder: &Path, language: &str) -> Vec<String> {
    let list = |folders: &[PathBuf]| {
        let names: Vec<_> = folders.iter().map(|path| files::relative(folder, path)).collect();
        names.join(", ")
    };
    let mut notes = Vec::new();
    if found.is_misnamed {
        let name = files::file_name(folder);
        notes.push(format!(
            "the folder {name} is named after another language, but is linked as {language}"
        ));
    }
    if !found.other_languages.is_empty() {
        let folders = list(&found.other_languages);
        notes.push(format!(
            "these folders were left out, as they are named after another language: {folders}; \
             link such a folder by itself if it is in {language}"
        ));
    }
    if !found.namesakes.is_empty() {
        let folders = list(&found.namesakes);
        notes.push(format!(
            "these folders were searched, as their names were taken for names in the project, \
             not for another language: {folders}"
        ));
    }
    notes.extend(found.unreadable.iter().map(|error| format!("not searched: {error}")));
    notes
}

/// Sorts the sounds by the lines whose names they bear. One that could be several lines' gets a note.
fn files_by_line<'a>(
    sounds: &'a [PathBuf],
    dialogue: &Dialogue,
    language: &str,
    notes: &mut Vec<String>,
) -> Vec<LineFiles<'a>> {
    let named = NamedLines::new(dialogue, language);
    let mut lines = Vec::new();
    let mut indices = HashMap::new();
    for file in sounds {
        let stem = files::file_stem(file);
        let exact = named.get(&stem);
        match exact.or_else(|| named.get(without_take_number(&stem)?)) {
            None => {}
            Some(&[at]) => {
                let index = *indices.entry(at).or_insert(lines.len());
                if index == lines.len() {
                    lines.push(LineFiles { at, candidates: Vec::new() });
                }
                lines[index].candidates.push(Candidate { file, is_exact: exact.is_some() });
            }
            Some(several) => {
                let entries = several.iter().filter_map(|&at| dialogue.line(at));
                let ids: Vec<_> = entries.map(|entry| entry.line.id.as_str()).collect();
                let ids = ids.join(" and ");
                notes.push(format!(
                    "not linked: {}: the lines {ids} have one file name; give each its own",
                    file.display()
                ));
            }
        }
    }
    lines
}

/// A file that was linked before cannot be told from a pick-up that has replaced it.
fn still_stale_note(dialogue: &Dialogue, matched: &[LineAt], language: &str) -> Option<String> {
    let lines = matched.iter().filter_map(|&at| dialogue.line(at));
    let count =
        lines.filter(|entry| entry.line.version(language).coverage() == Coverage::Stale).count();
    (count > 0).then(|| {
        format!(
            "{} had been linked before the text changed, so the audio is still stale; \
             deliver pick-ups in a new folder, or accept takes that were recorded again in place",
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
