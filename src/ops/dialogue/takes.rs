//! Giving one line the delivered files that bear its name, and choosing the one that plays.

use std::path::Path;

use super::Proposal;
use crate::audio::{EXTENSIONS, SoundFormat, verify};
use crate::dialogue::{Coverage, Line, LineAt, Status, Version};
use crate::files::{self, FileError};

/// A delivered file that bears a line's name.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub file: &'a Path,
    /// True for `NAME.wav`, and false for a further take such as `NAME_take2.wav`.
    pub is_exact: bool,
}

/// Adds the files of one delivery to a proposal, line by line, and keeps what is to be reported.
pub(super) struct TakeLinker<'a> {
    folder: &'a Path,
    language: &'a str,
    /// The lines for which a readable file has exactly their name.
    pub matched: Vec<LineAt>,
    pub further_takes: usize,
    /// A note for each file that is no sound, or is damaged.
    pub unreadable: Vec<String>,
    /// A note for each line whose exact name several files have.
    pub twins: Vec<String>,
    /// A note for each line whose chosen take was in good order, and has been replaced.
    pub replaced: Vec<String>,
    /// A note for each line that has kept its chosen take in spite of a new file of its name.
    pub kept: Vec<String>,
}

impl<'a> TakeLinker<'a> {
    pub fn new(folder: &'a Path, language: &'a str) -> Self {
        Self {
            folder,
            language,
            matched: Vec::new(),
            further_takes: 0,
            unreadable: Vec::new(),
            twins: Vec::new(),
            replaced: Vec::new(),
            kept: Vec::new(),
        }
    }

    /// Links `candidates`, which are sorted by path, to `line`, which stands at `at`.
    pub fn link(
        &mut self,
        proposal: &mut Proposal,
        at: LineAt,
        line: &Line,
        mut candidates: Vec<Candidate>,
    ) {
        candidates.sort_by_key(|candidate| {
            (!candidate.is_exact, depth(candidate.file), format_rank(candidate.file))
        });
        let old = line.version(self.language);
        let mut version = old.clone();
        let mut is_matched = false;
        for (rank, &Candidate { file, is_exact }) in candidates.iter().enumerate() {
            let known = old.takes.iter().position(|take| is_same_recording(&take.file, file));
            if let Err(error) = check_file(file, known.is_some()) {
                self.unreadable.push(format!("not linked: {error}"));
                continue;
            }
            let is_best = is_exact && !is_matched;
            is_matched |= is_exact;
            self.further_takes += usize::from(!is_best);
            if let Some(index) = known {
                // The project may spell the path as another system did.
                if !version.takes[index].file.is_file() {
                    version.takes[index].file = file.to_owned();
                    let what = format!("path of take ({})", self.language);
                    proposal.note_change(&line.id, what, "", &self.name(file));
                }
                continue;
            }
            let is_chosen = is_best && self.may_replace(line, file, rank > 0);
            let kind = if is_chosen { "take" } else { "further take" };
            let replaced = old.take().filter(|_| is_chosen);
            let before = replaced.map(|take| self.name(&take.file)).unwrap_or_default();
            let what = format!("{kind} ({})", self.language);
            proposal.note_change(&line.id, what, &before, &self.name(file));
            version.add_take(file.to_owned(), is_chosen);
        }
        if is_matched {
            self.matched.push(at);
        }
        self.note_twins(&line.id, &candidates, &version);
        if version != *old {
            proposal.dialogue.update_line(at, |line| {
                line.update(self.language, |own| *own = version);
            });
        }
    }

    /// Decides whether the new `file` is to be the line's chosen take, and notes what that costs.
    /// With `is_second_best`, a file that would have won over it could not be read.
    fn may_replace(&mut self, line: &Line, file: &Path, is_second_best: bool) -> bool {
        let version = line.version(self.language);
        let working = version.take().filter(|take| SoundFormat::recognise(&take.file).is_ok());
        let Some(take) = working else { return true };
        let old = self.name(&take.file);
        let new = self.name(file);
        let is_deeper = take.file.starts_with(self.folder) && depth(file) > depth(&take.file);
        if is_second_best || is_deeper {
            let reason = if is_deeper {
                "is in a deeper subfolder"
            } else {
                "shares its name with a file that cannot be read"
            };
            self.kept
                .push(format!("line {}: {old} stays the chosen take, as {new} {reason}", line.id));
            self.further_takes += 1;
            return false;
        }
        if version.coverage() == Coverage::Recorded && version.status == Status::Final {
            self.replaced.push(format!(
                "line {}: {new} replaces {old}, which was final and up to date, and stays as a further take",
                line.id
            ));
        }
        true
    }

    fn note_twins(&mut self, id: &str, candidates: &[Candidate], version: &Version) {
        let exact = candidates.iter().take_while(|candidate| candidate.is_exact);
        let names: Vec<String> = exact.map(|candidate| self.name(candidate.file)).collect();
        if let ([_, _, ..], Some(take)) = (&names[..], version.take()) {
            let chosen = self.name(&take.file);
            let names = names.join(", ");
            self.twins
                .push(format!("line {id} has several files of its name: {names}; {chosen} plays"));
        }
    }

    fn name(&self, file: &Path) -> String {
        files::relative(self.folder, file)
    }
}

fn depth(file: &Path) -> usize {
    file.components().count()
}

/// Ranks WAV first, and the lossy formats last.
fn format_rank(file: &Path) -> Option<usize> {
    EXTENSIONS.iter().position(|extension| files::has_extension(file, &[extension]))
}

fn is_same_recording(take: &Path, file: &Path) -> bool {
    files::is_same_path(take, file) || files::is_same_file(take, file)
}

/// A file that is a take already was decoded when it was linked, so its first bytes are enough.
fn check_file(file: &Path, is_known: bool) -> Result<(), FileError> {
    if is_known { SoundFormat::recognise(file) } else { verify(file) }
}
