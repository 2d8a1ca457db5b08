//! What a user can do with dialogue.

mod export;
mod import;
mod link;
mod recordings;
mod sheets;

pub(crate) use export::{DialogueExport, ExportFormat, ExportOptions};
pub use import::import;
pub use link::{Linked, Orphan, link, orphans};
pub use recordings::{Measurements, Recording, Tally, review};

use crate::dialogue::{Coverage, Dialogue, LineAt, language_code};

/// What an import or a link would make of the dialogue. Nothing has changed until it is taken.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub dialogue: Dialogue,
    pub changes: Vec<Change>,
    /// The lines that the sheet does not have. They are never deleted.
    pub lacking: Vec<LineAt>,
    /// Guesses and warnings.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// A line's id, or the name of a voice, an actor or a scene.
    pub subject: String,
    /// "new line", "text (fr)".
    pub what: String,
    pub before: String,
    pub after: String,
}

impl Proposal {
    fn new(dialogue: &Dialogue) -> Self {
        Self {
            dialogue: dialogue.clone(),
            changes: Vec::new(),
            lacking: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn note_change(&mut self, subject: &str, what: impl Into<String>, before: &str, after: &str) {
        self.changes.push(Change {
            subject: subject.to_owned(),
            what: what.into(),
            before: before.to_owned(),
            after: after.to_owned(),
        });
    }

    /// The project's spelling of `name`, which is added to its languages if it is new.
    fn language(&mut self, name: &str) -> String {
        self.dialogue.language(Some(name)).map(str::to_owned).unwrap_or_else(|_| {
            let name = language_code(name).unwrap_or(name);
            self.dialogue.languages.push(name.to_owned());
            self.note_change(name, "new language", "", "");
            name.to_owned()
        })
    }

    /// How many takes, in all languages, no longer say their line's text.
    fn stale_takes(dialogue: &Dialogue) -> usize {
        let versions = dialogue.lines().filter(|it| !it.line.cut).flat_map(|it| it.line.versions());
        versions.filter(|(_, version)| version.coverage() == Coverage::Stale).count()
    }

    pub fn cut_lacking(&mut self) {
        for at in std::mem::take(&mut self.lacking) {
            let id = self.dialogue.line(at).map(|it| it.line.id.clone()).unwrap_or_default();
            self.dialogue.update_line(at, |line| line.cut = true);
            self.note_change(&id, "cut", "", "");
        }
    }

    /// "39 changes: punctuation (en) 9, text (en) 30".
    pub fn summary(&self) -> String {
        let mut kinds = std::collections::BTreeMap::<&str, usize>::new();
        self.changes.iter().for_each(|change| *kinds.entry(&change.what).or_default() += 1);
        let kinds: Vec<_> =
            kinds.into_iter().map(|(what, count)| format!("{what} {count}")).collect();
        let total = crate::units::counted(self.changes.len(), "change");
        if kinds.is_empty() { total } else { format!("{total}: {}", kinds.join(", ")) }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (before, after) = (self.before.replace('\n', "\\n"), self.after.replace('\n', "\\n"));
        write!(f, "{}: {}", self.subject, self.what)?;
        match (before.is_empty(), after.is_empty()) {
            (true, true) => Ok(()),
            (true, false) => write!(f, " \"{after}\""),
            _ => write!(f, " \"{before}\" -> \"{after}\""),
        }
    }
}
