//! `dialogue takes` and `accept`, with which recordings are reviewed.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::intake::DRY_RUN;
use crate::cli::output::{CommandResult, note, print_outcome, say_all};
use crate::cli::runner::{Saving, run_on};
use crate::dialogue::Verdict;
use crate::ops::dialogue::{AcceptTakes, ReviewTakes, list_takes};
use crate::project::{Document, format};

/// The flags of `passby dialogue takes`.
#[derive(Args)]
pub struct Takes {
    /// The project's .passby file
    project: PathBuf,
    /// The language of the takes [default: the source language]
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// Only the lines whose chosen take nobody has judged
    #[arg(long)]
    unreviewed: bool,
}

impl Takes {
    pub fn run(self) -> CommandResult {
        let dialogue = format::read(&self.project)?.dialogue;
        let language = dialogue.language(self.language.as_deref())?;
        say_all(list_takes(&dialogue, language, self.unreviewed))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The flags of `passby dialogue accept`.
#[derive(Args)]
pub struct Accept {
    /// The project's .passby file
    project: PathBuf,
    /// The language of the takes [default: the source language]
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// A line's id. Repeatable [default: every line that is stale only by punctuation, spacing or case]
    #[arg(long, value_name = "ID")]
    line: Vec<String>,
    /// Choose the take with this number or file name. The path of another sound binds that to the line
    #[arg(long, value_name = "TAKE", requires = "line")]
    take: Option<String>,
    /// Mark the chosen take as heard and good
    #[arg(long, group = "verdict", requires = "line")]
    approve: bool,
    /// Put the line on the pick-up script, with this note for the studio
    #[arg(long, value_name = "NOTE", group = "verdict", requires = "line")]
    retake: Option<String>,
    /// Withdraw an approval, or a request for a retake
    #[arg(long, group = "verdict", requires = "line")]
    withdraw: bool,
    /// Print the lines and leave the project as it is
    #[arg(long)]
    dry_run: bool,
}

impl Accept {
    pub fn run(self) -> CommandResult {
        let verdict = self.verdict();
        let Self { project, language, line: line_ids, take, dry_run, .. } = self;
        let saving = if dry_run { Saving::Never } else { Saving::Required };
        let document = &mut Document::open(&project)?;
        let outcome = if take.is_some() || verdict.is_some() {
            run_on(document, ReviewTakes { language, line_ids, take, verdict }, saving)?
        } else {
            run_on(document, AcceptTakes { language, line_ids }, saving)?
        };
        if dry_run {
            note(DRY_RUN);
        }
        print_outcome(&outcome)
    }

    fn verdict(&self) -> Option<Verdict> {
        match &self.retake {
            Some(note) => Some(Verdict::Retake(note.trim().to_owned())),
            None if self.approve => Some(Verdict::Approved),
            None => self.withdraw.then_some(Verdict::Unreviewed),
        }
    }
}
