//! Copying the cells of one row into one line.

use super::importer::Importer;
use crate::dialogue::{Audio, Line, Version, is_minor_change, without_markup};
use crate::exchange::script_sheet::Entry;

/// One thing about a line that a row has changed.
pub(super) struct CellChange {
    /// The name of what changed, such as "direction" or "text (fr)".
    pub what: String,
    pub before: String,
    pub after: String,
}

impl CellChange {
    fn new(what: impl Into<String>, before: &str, after: &str) -> Self {
        Self { what: what.into(), before: before.to_owned(), after: after.to_owned() }
    }
}

impl Importer<'_> {
    /// Makes the line that an entry describes. It is one change, however many cells it has.
    pub(super) fn new_line(&mut self, entry: &Entry) -> Line {
        let mut line = Line::new(&entry.id);
        for text in entry.given_texts() {
            let language = self.proposal.language(text.language);
            self.set_text(&mut line, &language, text.words);
        }
        self.fill_other_cells(&mut line, entry, &mut Vec::new());
        line
    }

    /// Copies the entry's cells that are not empty into `line`, and returns what that changed.
    pub(super) fn fill(&mut self, line: &mut Line, entry: &Entry) -> Vec<CellChange> {
        let mut changes = Vec::new();
        for text in entry.given_texts() {
            let language = self.proposal.language(text.language);
            let old = &line.version(&language).text;
            if is_change(old, text.words) {
                let what = kind_of_change(old, text.words);
                changes.push(CellChange::new(format!("{what} ({language})"), old, text.words));
                self.set_text(line, &language, text.words);
            }
        }
        self.fill_other_cells(line, entry, &mut changes);
        changes
    }

    fn set_text(&self, line: &mut Line, language: &str, words: &str) {
        line.set_text(language, self.proposal.dialogue.source_language(), words.to_owned());
    }

    /// Copies all the cells but the texts.
    fn fill_other_cells(&mut self, line: &mut Line, entry: &Entry, changes: &mut Vec<CellChange>) {
        if is_change(&line.direction, entry.direction) {
            changes.push(CellChange::new("direction", &line.direction, entry.direction));
            entry.direction.clone_into(&mut line.direction);
        }
        if line.file_name.is_none()
            && let Some(file_name) = entry.file_name.as_ref().filter(|name| !name.is_empty())
        {
            changes.push(CellChange::new("file name", "", file_name));
            line.file_name = Some(file_name.clone());
        }
        let language = self.proposal.language(entry.language);
        line.update(&language, |version| self.fill_version(version, &language, entry, changes));
    }

    /// Copies the subtitle, the recording and the status, which are in the row's own `language`.
    fn fill_version(
        &mut self,
        version: &mut Version,
        language: &str,
        entry: &Entry,
        changes: &mut Vec<CellChange>,
    ) {
        let mut note = |what: &str, before: &str, after: &str| {
            if is_change(before, after) {
                changes.push(CellChange::new(format!("{what} ({language})"), before, after));
            }
        };
        let old_status = version.status;
        if is_change(&version.subtitle, entry.subtitle) {
            note("subtitle", &version.subtitle, entry.subtitle);
            entry.subtitle.clone_into(&mut version.subtitle);
        }
        if let Some(file) = self.new_take(version, entry) {
            let before = version.take().map(|take| take.file.display().to_string());
            note("audio", &before.unwrap_or_default(), &file.display().to_string());
            version.add_take(file.to_owned(), true);
        }
        // A status that the sheet merely repeats does not undo the one that a new take has set.
        if let Some(status) = entry.status
            && status != old_status
        {
            note("status", &old_status.to_string(), &status.to_string());
            version.status = status;
        }
        if let Some(shared) = entry.same_as.as_ref().and_then(|id| self.lines.get(id))
            && version.audio == Audio::Own
            && version.takes.is_empty()
        {
            note("same as", "", &shared.id);
            version.audio = Audio::SameAs { wave: shared.wave, line: shared.id.clone() };
        }
    }
}

fn kind_of_change(old: &str, new: &str) -> &'static str {
    if !is_minor_change(old, new) {
        "text"
    } else if without_markup(old) == without_markup(new) {
        "markup"
    } else {
        "punctuation"
    }
}

/// An empty cell changes nothing, nor does one that has only lost Windows line ends on its way
/// through a table.
fn is_change(old: &str, cell: &str) -> bool {
    let has_lost_line_ends = || old.contains('\r') && old.replace("\r\n", "\n") == cell;
    !cell.is_empty() && old != cell && !has_lost_line_ends()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_an_empty_cell_nor_a_line_end_is_a_change() {
        assert!(is_change("Halt", "Halt!"));
        assert!(!is_change("Halt", ""));
        assert!(!is_change("Halt\r\nnow", "Halt\nnow"));
    }
}
