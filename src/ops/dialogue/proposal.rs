//! Changes to the dialogue that the user sees before they are made.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display};

use super::change_counts::counted_kind;
use super::word_diff::marked_up;
use crate::dialogue::{Coverage, Dialogue, LineAt, language_code};
use crate::ops::Error;
use crate::project::{Edit, SheetMapping};
use crate::units::counted;

/// What importing a sheet or linking a folder would make of the dialogue.
#[derive(Clone, Debug)]
pub struct Proposal {
    /// The dialogue with every change made.
    pub dialogue: Dialogue,
    pub changes: Vec<Change>,
    /// The lines that the sheet does not have. They are never deleted.
    pub lacking: Vec<LineAt>,
    /// What had to be guessed, and what the user should be warned of.
    pub notes: Vec<String>,
    /// The project's mappings of scripts, if an import has brought them up to date.
    pub(super) sheet_mappings: Option<Vec<SheetMapping>>,
    /// The dialogue that the changes were worked out from.
    base: Dialogue,
    /// The project's spelling of each language, by the names under which it has been asked for.
    language_spellings: HashMap<String, String>,
}

/// One change of a proposal, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The id of a line, or the name of a voice, an actor or a scene.
    pub subject: String,
    /// The kind of change, such as "new line" or "text (fr)".
    pub what: String,
    pub before: String,
    pub after: String,
}

impl Proposal {
    pub(super) fn new(dialogue: &Dialogue) -> Self {
        Self {
            dialogue: dialogue.clone(),
            changes: Vec::new(),
            lacking: Vec::new(),
            notes: Vec::new(),
            sheet_mappings: None,
            base: dialogue.clone(),
            language_spellings: HashMap::new(),
        }
    }

    /// Returns the edit that makes every change, as one undo step called `name`.
    ///
    /// It replaces the whole dialogue, so it refuses one that has been edited in the meantime.
    pub(crate) fn into_edit(self, name: &str) -> Edit {
        Edit::checked(name, move |project| {
            if project.dialogue != self.base {
                return Err(Error::StaleProposal);
            }
            project.dialogue = self.dialogue;
            if let Some(mappings) = self.sheet_mappings {
                project.sheet_mappings = mappings;
            }
            Ok(())
        })
    }

    /// Adds marking each lacking line as cut to the changes.
    pub(crate) fn cut_lacking(&mut self) {
        for at in std::mem::take(&mut self.lacking) {
            let id = self.dialogue.line(at).map(|entry| entry.line.id.clone()).unwrap_or_default();
            self.dialogue.update_line(at, |line| line.cut = true);
            self.note_change(&id, "cut", "", "");
        }
    }

    /// Counts the changes by kind, as in "39 changes: punctuation (en) 9, text (en) 30". The kinds
    /// are named as in the list of changes, so that a script can match the two.
    pub(crate) fn summary(&self) -> String {
        self.summarise(|count, what| format!("{what} {count}"))
    }

    /// Counts them for a person, as in "39 changes: 9 punctuation changes in en, 30 changed texts in en".
    pub fn summary_in_words(&self) -> String {
        self.summarise(|count, what| counted_kind(count, what, &self.dialogue.languages))
    }

    fn summarise(&self, describe: impl Fn(usize, &str) -> String) -> String {
        let mut counts = BTreeMap::<&str, usize>::new();
        for change in &self.changes {
            *counts.entry(&change.what).or_default() += 1;
        }
        let kinds: Vec<_> = counts.into_iter().map(|(what, count)| describe(count, what)).collect();
        let total = counted(self.changes.len(), "change");
        if kinds.is_empty() { total } else { format!("{total}: {}", kinds.join(", ")) }
    }

    pub(super) fn note_change(
        &mut self,
        subject: &str,
        what: impl Into<String>,
        before: &str,
        after: &str,
    ) {
        self.changes.push(Change {
            subject: subject.to_owned(),
            what: what.into(),
            before: before.to_owned(),
            after: after.to_owned(),
        });
    }

    /// Returns the project's spelling of a language, which is added if it is new.
    pub(super) fn language(&mut self, name: &str) -> String {
        if let Some(spelling) = self.language_spellings.get(name) {
            return spelling.clone();
        }
        let spelling = self.find_or_add_language(name);
        self.language_spellings.insert(name.to_owned(), spelling.clone());
        spelling
    }

    /// This compares the name with every language, which is too slow to do for each cell of a sheet.
    fn find_or_add_language(&mut self, name: &str) -> String {
        if let Ok(known) = self.dialogue.language(Some(name)) {
            return known.to_owned();
        }
        let name = language_code(name).unwrap_or(name);
        self.dialogue.languages.push(name.to_owned());
        self.note_change(name, "new language", "", "");
        name.to_owned()
    }

    /// Counts the takes, in all languages, that no longer say their line's text.
    pub(super) fn stale_takes(dialogue: &Dialogue) -> usize {
        let lines = dialogue.uncut_lines().map(|entry| entry.line);
        let versions = lines.flat_map(|line| line.versions());
        versions.filter(|(_, version)| version.coverage() == Coverage::Stale).count()
    }
}

impl Change {
    /// Returns whether it replaces one text with another, so that they can be compared.
    pub(crate) fn is_rewording(&self) -> bool {
        !self.before.is_empty() && !self.after.is_empty()
    }

    /// Describes it as `Display` does, but with one text in which the changed words are marked.
    pub(crate) fn word_by_word(&self) -> String {
        if !self.is_rewording() {
            return self.to_string();
        }
        let after = marked_up(&self.before, &self.after);
        Self { before: String::new(), after, ..self.clone() }.to_string()
    }
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let before = self.before.replace('\n', "\\n");
        let after = self.after.replace('\n', "\\n");
        write!(f, "{}: {}", self.subject, self.what)?;
        if !before.is_empty() {
            write!(f, " \"{before}\" -> \"{after}\"")
        } else if !after.is_empty() {
            write!(f, " \"{after}\"")
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::{Document, Project};

    #[test]
    fn a_proposal_refuses_to_replace_a_dialogue_that_has_been_edited_since() {
        let mut document = Document::untitled(Project::default());
        let mut proposal = Proposal::new(&document.project().dialogue);
        proposal.language("fr");
        let add_german = |project: &mut Project| project.dialogue.languages.push("de".to_owned());
        document.apply(Edit::new("Add language", add_german)).unwrap();

        assert!(document.apply(proposal.into_edit("Import sheet")).is_err());
        assert_eq!(document.project().dialogue.languages, ["en", "de"]);
    }
}
