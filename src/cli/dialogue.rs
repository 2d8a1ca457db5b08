//! `dialogue import`, `link`, `resolve` and `export`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};
use serde_json::json;

use super::export::RememberFlag;
use super::output::{CommandResult, say, warn};
use super::runner::with_progress;
use super::values::choice;
use crate::dialogue::{Direction, Request, StandIn};
use crate::exchange::script_sheet::{Field, Mapping};
use crate::files::Table;
use crate::ops::Error;
use crate::ops::dialogue::{self as ops, DialogueExport, ExportFormat, ExportOptions, Proposal};
use crate::project::{Document, Project, format};
use crate::units::{Seconds, counted, parse_variant};

#[derive(Subcommand)]
pub enum Command {
    /// Read a script or cast sheet (CSV, TSV, XLSX), and print what changes
    #[command(after_help = "Example:\n  passby dialogue import race.passby script.xlsx --dry-run")]
    Import(Import),
    /// Link a folder of recordings by their exact file names
    #[command(
        after_help = "Example:\n  passby dialogue link race.passby delivery/fr --language fr"
    )]
    Link(Link),
    /// Say which line plays, and why. Exits with 1 if none does
    #[command(
        after_help = "Example:\n  passby dialogue resolve race.passby --wave welcome --speaker Merchant --listener Smith"
    )]
    Resolve(Resolve),
    /// Write a sheet (XLSX if the path ends in .xlsx, else CSV), or files for a game, Wwise or Unreal
    #[command(
        after_help = "Examples:\n  passby dialogue export race.passby --format script --changed-only -o pickups.xlsx\n  passby dialogue export race.passby --format wwise -o voices"
    )]
    Export(Export),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Self::Import(command) => command.run(),
            Self::Link(command) => command.run(),
            Self::Resolve(command) => command.run(),
            Self::Export(command) => command.run(),
        }
    }
}

#[derive(Args)]
pub struct Import {
    project: PathBuf,
    sheet: PathBuf,
    /// Of every row, whatever the sheet says [default: its column, or the source language]
    #[arg(long, value_name = "L", value_parser = language)]
    language: Option<String>,
    /// Says what a column holds: speaker=Who, text:fr=Réplique, ignore=Notes. Repeatable
    #[arg(long, value_name = "FIELD=HEADER", value_parser = column)]
    column: Vec<(Field, Option<String>, String)>,
    /// A blank scene, wave or speaker repeats the one above
    #[arg(long)]
    fill_down: bool,
    /// The speaker of rows that name none
    #[arg(long, value_name = "VOICE")]
    default_speaker: Option<String>,
    /// Take the speaker from text like "Guard: Halt!"
    #[arg(long)]
    split_names: bool,
    /// Added to recordings that are listed without one
    #[arg(long, value_name = "EXT")]
    audio_extension: Option<String>,
    /// Mark the lines that the sheet lacks as cut
    #[arg(long)]
    cut_missing: bool,
    /// Print the changes and leave the project as it is
    #[arg(long)]
    dry_run: bool,
}

fn language(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|it| !it.is_empty()).ok_or("name a language, such as fr")
}

fn column(text: &str) -> Result<(Field, Option<String>, String), String> {
    let (field, header) = text.split_once('=').ok_or("write it as FIELD=HEADER")?;
    match field.split_once(':') {
        Some(("text", name)) => Ok((Field::Text, Some(language(name)?), header.to_owned())),
        _ => Ok((parse_variant(field)?, None, header.to_owned())),
    }
}

impl Import {
    fn run(self) -> CommandResult {
        let (document, table) = (Document::open(&self.project)?, Table::read(&self.sheet)?);
        let project = document.project();
        let mut mapping = Mapping::guess(&table, &project.dialogue.languages)?;
        for (field, language, header) in self.column {
            let index = mapping
                .columns
                .iter()
                .position(|column| column.0.to_lowercase() == header.trim().to_lowercase());
            mapping.assign(
                index.ok_or_else(|| table.error(format!("there is no column \"{header}\"")))?,
                field,
                language,
            );
        }
        mapping.language = self.language;
        mapping.fill_down |= self.fill_down;
        mapping.split_names |= self.split_names;
        mapping.default_speaker = self.default_speaker.unwrap_or(mapping.default_speaker);
        mapping.audio_extension = self.audio_extension.unwrap_or_default();
        if let Some(unread) = mapping.unread_columns() {
            super::output::note(unread);
        }

        let Project { dialogue, world, .. } = project.clone();
        let mut proposal = with_progress(move |progress| {
            ops::import(&dialogue, &world, &table, &mapping, progress)
        })?;
        if self.cut_missing {
            proposal.cut_lacking();
        }
        let lacking: Vec<_> =
            proposal.lacking.iter().filter_map(|&at| proposal.dialogue.line(at)).collect();
        let mut remarks: Vec<_> =
            lacking.iter().map(|it| format!("{}: not in the sheet", it.line.id)).collect();
        if !lacking.is_empty() {
            remarks.push(format!(
                "The sheet lacks {}; --cut-missing marks them cut",
                counted(lacking.len(), "line")
            ));
        }
        remarks.push(proposal.summary());
        conclude(proposal, remarks, document, self.dry_run)
    }
}

/// Saves the proposal, and then prints it and the remarks.
fn conclude(
    proposal: Proposal,
    remarks: Vec<String>,
    mut document: Document,
    dry_run: bool,
) -> CommandResult {
    if !dry_run {
        document.commit(Project { dialogue: proposal.dialogue, ..document.project().clone() })?;
    }
    proposal.notes.iter().for_each(warn);
    say(proposal
        .changes
        .iter()
        .map(ToString::to_string)
        .chain(remarks)
        .collect::<Vec<_>>()
        .join("\n"))?;
    if dry_run {
        super::output::note("A dry run: the project was not changed");
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(Args)]
pub struct Link {
    project: PathBuf,
    folder: PathBuf,
    /// [default: the source language]
    #[arg(long, value_name = "L", value_parser = language)]
    language: Option<String>,
    /// Print the changes and leave the project as it is
    #[arg(long)]
    dry_run: bool,
}

impl Link {
    fn run(self) -> CommandResult {
        let document = Document::open(&self.project)?;
        let project = document.project();
        let (dialogue, language) = (
            project.dialogue.clone(),
            project.dialogue.language(self.language.as_deref())?.to_owned(),
        );
        let linked =
            with_progress(move |progress| ops::link(&dialogue, &self.folder, &language, progress))?;
        let orphans = linked.orphans.iter().map(|orphan| format!("orphan: {orphan}"));
        let remarks = orphans
            .chain(linked.missing.iter().map(|name| format!("missing: {name}")))
            .chain([linked.summary()])
            .collect();
        conclude(linked.proposal, remarks, document, self.dry_run)
    }
}

#[derive(Args)]
pub struct Resolve {
    project: PathBuf,
    #[arg(long, value_name = "W")]
    wave: String,
    #[arg(long, value_name = "V")]
    speaker: String,
    /// Their order does not count, and repeats do
    #[arg(long, value_name = "V", num_args = 1..)]
    listener: Vec<String>,
    /// [default: the source language]
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// Which time this context plays, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    turn: std::num::NonZeroUsize,
    /// Print {"match", "text", "audio", "reason", "line", "subtitle"}
    #[arg(long)]
    json: bool,
}

impl Resolve {
    fn run(self) -> CommandResult {
        let dialogue = format::read(&self.project)?.dialogue;
        let voice = |name: &String| Ok::<_, Error>(dialogue.voices.find(name)?.0);
        let (id, wave) = dialogue.waves.find(&self.wave)?;
        let language = dialogue.language(self.language.as_deref())?;
        let listeners = self.listener.iter().map(voice).collect::<Result<_, _>>()?;
        let request = Request::new(&dialogue.voices, voice(&self.speaker)?, listeners);
        let found = request.best_in(wave);
        let at =
            found.and_then(|found| dialogue.line_for_turn(id, found.context, self.turn.get() - 1));
        let line = at.and_then(|at| dialogue.line(at)).map(|it| it.line);

        let direction = Direction {
            language: language.to_owned(),
            stand_in: StandIn::Gap,
            ..Direction::default()
        };
        let heard = line.map(|line| {
            dialogue.hear(line, &direction, &|file| file.is_file().then_some(Seconds(0.0)))
        });
        let text = line
            .map(|line| &dialogue.worded_version(line, language).text)
            .filter(|text| !text.is_empty());
        let audio = line
            .and_then(|line| dialogue.take_of(line, language))
            .map(|take| take.file.display().to_string());
        let mut reason = request.explain(wave, found);
        if let Some(caveat) = heard.as_ref().and_then(|heard| heard.caveat.as_ref()) {
            reason += &format!(" The line is {}.", caveat.trim_start_matches("timed gap: "));
        }
        found.and_then(|found| request.warning(wave, found)).into_iter().for_each(warn);
        let rank = found.map(|found| found.rank.to_string());
        if self.json {
            let subtitle = heard.map(|heard| heard.subtitle).filter(|_| text.is_some());
            let id = line.map(|line| &line.id);
            say(format_args!(
                "{:#}",
                json!({"match": rank, "text": text, "audio": audio, "reason": reason, "line": id, "subtitle": subtitle})
            ))?;
        } else {
            let facts = [
                ("match", Some(rank.unwrap_or("none".to_owned()))),
                ("text", text.cloned()),
                ("audio", audio),
                ("reason", Some(reason)),
            ];
            facts.into_iter().try_for_each(|(name, value)| {
                value.map_or(Ok(()), |value| say(format_args!("{name}: {value}")))
            })?;
        }
        Ok(ExitCode::from(u8::from(found.is_none())))
    }
}

#[derive(Args)]
pub struct Export {
    project: PathBuf,
    #[arg(long, value_parser = choice::<ExportFormat>())]
    format: ExportFormat,
    /// [default: all, or for a recording script and unreal the source language]
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// A recording script lists only what is missing, stale, scratch or to be re-recorded
    #[arg(long)]
    changed_only: bool,
    /// For wwise: a play event for each context, in place of a dialogue event for each wave
    #[arg(long)]
    play_events: bool,
    /// A file. A recording script, wwise and unreal also take a folder
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    #[command(flatten)]
    remember: RememberFlag,
}

impl Export {
    fn run(self) -> CommandResult {
        let options = ExportOptions {
            format: self.format,
            language: self.language,
            changed_only: self.changed_only,
            play_events: self.play_events,
        };
        let export = DialogueExport { options, output: self.output };
        self.remember.run(Document::open(&self.project)?, export)
    }
}
