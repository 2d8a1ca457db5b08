//! Accepts stale recordings as they are, so that they need no pick-up.

use crate::dialogue::{Coverage, Dialogue, LineAt};
use crate::ops::{Error, Inputs, Operation, Outcome, Progress};
use crate::project::Edit;
use crate::units::counted;

/// Declares that the chosen takes of some lines say those lines' present text.
pub struct AcceptTakes {
    /// `None` is the source language.
    pub language: Option<String>,
    /// The ids of the lines. With none, it takes the lines of [`minor_changes`].
    pub line_ids: Vec<String>,
}

impl Operation for AcceptTakes {
    fn perform(self, inputs: &Inputs, _: &Progress, outcome: &mut Outcome) -> Result<(), Error> {
        let dialogue = &inputs.project.dialogue;
        let language = dialogue.language(self.language.as_deref())?;
        let mut lines = Vec::new();
        if self.line_ids.is_empty() {
            lines.extend(minor_changes(dialogue, language));
        }
        for id in self.line_ids {
            let Some(entry) = dialogue.find_line(&id) else { return Err(Error::NoSuchLine(id)) };
            if entry.line.version(language).coverage() != Coverage::Stale {
                let warning = format!("{id} has no stale recording in {language} to accept");
                outcome.warnings.push(warning);
            } else if !lines.contains(&entry.at) {
                lines.push(entry.at);
            }
        }
        let entries = lines.iter().filter_map(|&at| dialogue.line(at));
        outcome.results.extend(entries.map(|entry| format!("{}: accepted", entry.line.id)));
        outcome.summary = Some(format!("Accepted {}", counted(lines.len(), "take")));
        outcome.edit = Some(accept_takes(lines, language));
        Ok(())
    }
}

/// Returns the lines whose recording is stale only by punctuation, spacing or case.
pub fn minor_changes(dialogue: &Dialogue, language: &str) -> impl Iterator<Item = LineAt> {
    let lines = dialogue.lines().filter(|entry| entry.line.version(language).is_nearly_recorded());
    lines.map(|entry| entry.at)
}

/// Returns the edit that accepts the chosen take of each of `lines`.
pub fn accept_takes(lines: Vec<LineAt>, language: &str) -> Edit {
    let language = language.to_owned();
    Edit::new("Accept takes", move |project| {
        for at in lines {
            project.dialogue.update_line(at, |line| {
                line.update(&language, |version| version.accept_take());
            });
        }
    })
}
