//! `dialogue merge-voices`.

use std::path::PathBuf;

use clap::Args;

use super::intake::DRY_RUN;
use crate::cli::output::{CommandResult, note, print_outcome};
use crate::cli::runner::{Saving, run_on};
use crate::ops::dialogue as ops;
use crate::project::Document;

/// The flags of `passby dialogue merge-voices`.
#[derive(Args)]
pub struct MergeVoices {
    /// The project's .passby file
    project: PathBuf,
    /// The voice that goes
    voice: String,
    /// The voice that remains, and gets its lines
    #[arg(long, value_name = "VOICE")]
    into: String,
    /// Print what would happen and leave the project as it is
    #[arg(long)]
    dry_run: bool,
}

impl MergeVoices {
    pub fn run(self) -> CommandResult {
        let mut document = Document::open(&self.project)?;
        let voices = &document.project().dialogue.voices;
        let (voice, _) = voices.find(&self.voice)?;
        let (into, _) = voices.find(&self.into)?;
        let saving = if self.dry_run { Saving::Never } else { Saving::Required };
        let outcome = run_on(&mut document, ops::MergeVoices { voice, into }, saving)?;
        if self.dry_run {
            note(DRY_RUN);
        }
        print_outcome(&outcome)
    }
}
