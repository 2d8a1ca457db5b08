//! `dialogue import` and `link`, which take in the work of writers and studios.

use std::mem;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use crate::cli::output::{CommandResult, note, say_all, warn, warn_unless};
use crate::cli::runner::{self, with_progress};
use crate::cli::values::ValueError;
use crate::exchange::script_sheet::{Corrections, Field, MappedColumn, Script};
use crate::ops::dialogue::{self as ops, Change, Proposal};
use crate::project::Document;
use crate::units::{counted, parse_variant};

pub(super) const DRY_RUN: &str = "A dry run: the project was not changed";

/// The flags of `passby dialogue import`.
#[derive(Args)]
pub struct Import {
    /// The project's .passby file
    project: PathBuf,
    /// The script or the cast sheet to read
    sheet: PathBuf,
    /// A workbook's tab to read. Repeatable [default: every tab that reads as a script or a cast]
    #[arg(long, value_name = "NAME")]
    tab: Vec<String>,
    /// The language of every row, whatever the sheet says [default: its column, or the source language]
    #[arg(long, value_name = "L", value_parser = language)]
    language: Option<String>,
    /// Says what a column holds: speaker=Who, text:fr=Réplique, ignore=Notes. Repeatable
    #[arg(long, value_name = "FIELD=HEADER", value_parser = column)]
    column: Vec<MappedColumn>,
    /// A blank scene, wave or speaker repeats the one above
    #[arg(long)]
    fill_down: bool,
    /// The speaker of rows that name none
    #[arg(long, value_name = "VOICE")]
    default_speaker: Option<String>,
    /// Take the speaker from text like "Guard: Halt!"
    #[arg(long)]
    split_names: bool,
    /// Skip new rows that have no text, such as the events of a cutscene
    #[arg(long)]
    skip_empty: bool,
    /// The extension to add to recordings that the sheet lists without one
    #[arg(long, value_name = "EXT")]
    audio_extension: Option<String>,
    /// Do not follow the mapping that the project remembers for these columns, and replace it
    #[arg(long)]
    forget_mapping: bool,
    /// Mark the lines that the sheet lacks as cut
    #[arg(long)]
    cut_missing: bool,
    /// Print each change as one text, with [-removed-] and {+added+} words
    #[arg(long)]
    word_diff: bool,
    /// Print the changes and leave the project as it is
    #[arg(long)]
    dry_run: bool,
}

fn language(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("name a language, such as fr"),
        name => Ok(name.to_owned()),
    }
}

fn column(text: &str) -> Result<MappedColumn, ValueError> {
    let (field, title) = text.split_once('=').ok_or("write it as FIELD=HEADER")?;
    let title = title.to_owned();
    Ok(match field.strip_prefix("text:") {
        Some(name) => MappedColumn { title, field: Field::Text, language: Some(language(name)?) },
        None => MappedColumn { title, field: parse_variant(field)?, language: None },
    })
}

impl Import {
    pub fn run(self) -> CommandResult {
        let document = Document::open(&self.project)?;
        let project = document.project().clone();
        let script = Script::read(&self.sheet, &project, &self.corrections())?;
        script.notes().iter().for_each(note);
        self.warn_of_unused_flags(&script);
        let cutting_warning = script.cutting_warning().filter(|_| script.has_lines());
        let mut proposal = with_progress(move |progress| ops::import(&project, &script, progress))?;
        if self.cut_missing {
            proposal.cut_lacking();
            proposal.notes.extend(cutting_warning);
        }

        let lacking = proposal.lacking.iter().filter_map(|&at| proposal.dialogue.line(at));
        let mut remarks: Vec<_> =
            lacking.map(|entry| format!("{}: not in the sheet", entry.line.id)).collect();
        if !remarks.is_empty() {
            let lines = counted(remarks.len(), "line");
            remarks.push(format!("The sheet lacks {lines}; --cut-missing marks them cut"));
        }
        remarks.push(proposal.summary());
        let describe = if self.word_diff { Change::word_by_word } else { Change::to_string };
        conclude(proposal, describe, &remarks, document, self.dry_run)
    }

    fn warn_of_unused_flags(&self, script: &Script) {
        let is_script = script.has_lines();
        let script_flags = [
            ("--language", self.language.is_some()),
            ("--column", !self.column.is_empty()),
            ("--fill-down", self.fill_down),
            ("--default-speaker", self.default_speaker.is_some()),
            ("--split-names", self.split_names),
            ("--skip-empty", self.skip_empty),
            ("--cut-missing", self.cut_missing),
        ];
        warn_unless(is_script, "to a script, and this sheet is a cast", &script_flags);
        let lists_audio = is_script && script.read_tabs().any(|tab| tab.mapping.has(Field::Audio));
        let audio_flags = [("--audio-extension", self.audio_extension.is_some())];
        warn_unless(lists_audio, "to a sheet with a column of recordings", &audio_flags);
    }

    fn corrections(&self) -> Corrections {
        Corrections {
            tabs: self.tab.clone(),
            columns: self.column.clone(),
            language: self.language.clone(),
            fill_down: self.fill_down,
            default_speaker: self.default_speaker.clone(),
            split_names: self.split_names,
            skip_empty: self.skip_empty,
            audio_extension: self.audio_extension.clone(),
            forgets_mapping: self.forget_mapping,
        }
    }
}

/// Saves the proposal unless this is a dry run, and only then prints its changes and the remarks.
fn conclude(
    mut proposal: Proposal,
    describe: fn(&Change) -> String,
    remarks: &[String],
    mut document: Document,
    dry_run: bool,
) -> CommandResult {
    let notes = mem::take(&mut proposal.notes);
    let changes = mem::take(&mut proposal.changes);
    if !dry_run {
        document.apply(proposal.into_edit("Import"))?;
        runner::save(&mut document)?;
    }
    notes.iter().for_each(warn);
    say_all(changes.iter().map(describe))?;
    say_all(remarks)?;
    if dry_run {
        note(DRY_RUN);
    }
    // The program ends here, and freeing a large project piece by piece would only delay that.
    mem::forget(document);
    Ok(ExitCode::SUCCESS)
}

/// The flags of `passby dialogue link`.
#[derive(Args)]
pub struct Link {
    /// The project's .passby file
    project: PathBuf,
    /// The delivered folder, which is searched with its subfolders
    folder: PathBuf,
    /// The language of the recordings [default: the source language]
    #[arg(long, value_name = "L", value_parser = language)]
    language: Option<String>,
    /// Print the changes and leave the project as it is
    #[arg(long)]
    dry_run: bool,
}

impl Link {
    pub fn run(self) -> CommandResult {
        let document = Document::open(&self.project)?;
        let dialogue = document.project().dialogue.clone();
        let language = dialogue.language(self.language.as_deref())?.to_owned();
        let linked =
            with_progress(move |progress| ops::link(&dialogue, &self.folder, &language, progress))?;

        let mut remarks = Vec::new();
        remarks.extend(linked.orphans.iter().map(|orphan| format!("orphan: {orphan}")));
        remarks.extend(linked.missing.iter().map(|name| format!("missing: {name}")));
        remarks.push(linked.summary());
        conclude(linked.proposal, Change::to_string, &remarks, document, self.dry_run)
    }
}
