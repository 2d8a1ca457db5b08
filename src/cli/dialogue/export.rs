//! `dialogue export`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::export::RememberFlag;
use crate::cli::output::{CommandResult, warn_unless};
use crate::cli::values::choice;
use crate::exchange::wwise::voices::WwiseEvents;
use crate::ops::dialogue::{DialogueExport, ExportFormat, ExportOptions};
use crate::project::Document;

/// The flags of `passby dialogue export`.
#[derive(Args)]
pub struct Export {
    /// The project's .passby file
    project: PathBuf,
    /// What to write
    #[arg(long, value_parser = choice::<ExportFormat>())]
    format: ExportFormat,
    /// The language to export [default: all, or for script, regions, po and unreal the source language]
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// For script and regions: only what is missing, stale, scratch or to be re-recorded
    #[arg(long)]
    changed_only: bool,
    /// For wwise: a play event for each context, in place of a dialogue event for each wave
    #[arg(long)]
    play_events: bool,
    /// For wwise: a play event for each line, which Passby's dialogue code in the game picks
    #[arg(long, conflicts_with = "play_events")]
    line_events: bool,
    /// For json, wwise, unreal and fmod: synthetic speech for each line that has no take
    #[arg(long, value_parser = ["speech"])]
    stand_in: Option<String>,
    /// A file. Script, regions, po, wwise and unreal also take a folder, and fmod takes only that
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    #[command(flatten)]
    remember: RememberFlag,
}

impl Export {
    pub fn run(self) -> CommandResult {
        let wwise_events = match (self.play_events, self.line_events) {
            (true, _) => WwiseEvents::PerContext,
            (_, true) => WwiseEvents::PerLine,
            _ => WwiseEvents::Dialogue,
        };
        let options = ExportOptions {
            format: self.format,
            language: self.language,
            changed_only: self.changed_only,
            wwise_events,
            speech: self.stand_in.is_some(),
        };
        let is = |format| options.format == format;
        let has_languages = !is(ExportFormat::Cast) && !is(ExportFormat::Json);
        warn_unless(
            has_languages,
            "to formats other than cast and json",
            &[("--language", options.language.is_some())],
        );
        warn_unless(
            options.format.is_for_recording(),
            "to --format script and regions",
            &[("--changed-only", options.changed_only)],
        );
        warn_unless(
            is(ExportFormat::Wwise),
            "to --format wwise",
            &[("--play-events", self.play_events), ("--line-events", self.line_events)],
        );
        warn_unless(
            options.for_a_game().is_some(),
            "to json, wwise, unreal and fmod",
            &[("--no-remember", self.remember.no_remember), ("--stand-in", options.speech)],
        );
        let export = DialogueExport { options, output: self.output };
        self.remember.run(Document::open(&self.project)?, export)
    }
}
