//! The operation that exports the dialogue, for people or for a game. Cut lines are left out.

use std::path::{Path, PathBuf};

use strum::{Display, EnumMessage, EnumString, VariantArray};

use super::Measurements;
use super::po_export::export_po;
use super::sheets::{self, Sessions, SheetExport};
use crate::dialogue::Dialogue;
use crate::exchange::wwise::voices::WwiseEvents;
use crate::files::{self, FileError, Sheet};
use crate::ops::disk::create_folder;
use crate::ops::export::{GameExport, sheet_replacement_warning};
use crate::ops::output_name::{check_extension, names_folder};
use crate::ops::{Error, Inputs, Operation, Outcome, Prerequisite, Progress};
use crate::project::{DialogueFormat, ExportContent};
use crate::units::counted;

/// What a dialogue export writes. The doc comments are what `--help` and the window say of each.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum ExportFormat {
    /// Every line in every language, to be edited and imported again.
    #[default]
    #[strum(message = "Full script")]
    Sheet,
    /// Voices, actors, performers and tags, to be edited and imported again.
    #[strum(message = "Cast")]
    Cast,
    /// What each performer records, with cues, directions and file names.
    #[strum(message = "Recording script")]
    Script,
    /// A region for each line of the recording script, named after its file, to record into.
    #[strum(message = "REAPER regions")]
    Regions,
    /// What is recorded, missing or stale, with each file's figures.
    #[strum(message = "Coverage report")]
    Coverage,
    /// Each line beside its translation, for translators and for Unreal's localisation.
    #[strum(message = "gettext PO")]
    Po,
    /// Everything that a game needs in order to pick and play a line.
    #[strum(message = "JSON for a game")]
    Json,
    /// A tab-delimited import for each language, with events and containers.
    #[strum(message = "Wwise voices")]
    Wwise,
    /// An editor script that makes the dialogue assets, with a lookup table and a resolver.
    #[strum(message = "Unreal assets")]
    Unreal,
    /// A folder for a localised audio table, with each line's take under its key.
    #[strum(message = "FMOD audio table")]
    Fmod,
}

/// The choices of a dialogue export, apart from where it goes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExportOptions {
    pub format: ExportFormat,
    /// `None` is every language, or the source language for a format that holds only one.
    pub language: Option<String>,
    /// Whether a recording script lists only the pick-ups.
    pub changed_only: bool,
    pub wwise_events: WwiseEvents,
    /// Whether a game gets synthetic speech for the lines that have no take.
    pub speech: bool,
}

impl ExportFormat {
    /// Whether it lists what performers are to record, in one language.
    pub fn is_for_recording(self) -> bool {
        matches!(self, Self::Script | Self::Regions)
    }
}

impl ExportOptions {
    /// Whether the export prints the lines' file names, which must then be frozen first.
    pub fn names_files(&self) -> bool {
        self.format.is_for_recording() || self.format == ExportFormat::Coverage
    }

    /// Returns what a game gets, or `None` if the export is a sheet for people.
    pub fn for_a_game(&self) -> Option<ExportContent> {
        let format = match self.format {
            ExportFormat::Json => DialogueFormat::Json,
            ExportFormat::Wwise => match self.wwise_events {
                WwiseEvents::Dialogue => DialogueFormat::WwiseDialogueEvents,
                WwiseEvents::PerContext => DialogueFormat::WwisePlayEvents,
                WwiseEvents::PerLine => DialogueFormat::WwiseLineEvents,
            },
            ExportFormat::Fmod => DialogueFormat::Fmod,
            ExportFormat::Unreal => DialogueFormat::Unreal,
            ExportFormat::Sheet
            | ExportFormat::Cast
            | ExportFormat::Script
            | ExportFormat::Regions
            | ExportFormat::Coverage
            | ExportFormat::Po => return None,
        };
        Some(ExportContent::Dialogue {
            format,
            language: self.language.clone(),
            speech: self.speech,
        })
    }
}

/// Exports the dialogue.
///
/// A sheet is XLSX if `output` ends in `.xlsx`, and otherwise CSV. A recording script for a folder
/// is a CSV file for each performer, and so are regions.
pub struct DialogueExport {
    pub options: ExportOptions,
    pub output: PathBuf,
}

impl Operation for DialogueExport {
    /// A studio must not be sent file names that the project could then forget.
    fn prerequisite(&self, inputs: &Inputs) -> Result<Option<Prerequisite>, Error> {
        inputs.protect_from(&self.output)?;
        if self.options.names_files() {
            // Nothing is frozen for a sheet that would then be refused.
            self.check_sheet_name(&mut Outcome::default())?;
        }
        let mut project = inputs.project.clone();
        project.dialogue.language(self.options.language.as_deref())?;
        let count =
            if self.options.names_files() { project.dialogue.freeze_file_names() } else { 0 };
        let names = counted(count, "file name");
        let note = format!("Froze {names} in the project, so that later edits rename no recording");
        Ok((count > 0).then_some(Prerequisite { name: "Freeze file names", project, note }))
    }

    fn perform(
        self,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        if let Some(content) = self.options.for_a_game() {
            return GameExport { content, output: self.output }.perform(inputs, progress, outcome);
        }
        if self.options.format == ExportFormat::Po {
            let language = self.options.language.as_deref();
            export_po(inputs, language, &self.output, progress, outcome)?;
            outcome.warnings.extend(sheet_replacement_warning(&self.output, &inputs.project));
            return Ok(());
        }
        let is_for_folder = self.check_sheet_name(outcome)?;
        if self.options.format == ExportFormat::Regions {
            let dialogue = &inputs.project.dialogue;
            let language = dialogue.language(self.options.language.as_deref())?;
            let sessions = Sessions::plan(dialogue, language, self.options.changed_only);
            progress.commit()?;
            return Ok(sessions.write(&self.output, is_for_folder, inputs, outcome)?);
        }
        let SheetExport { sheets, totals, summary } =
            self.sheets(&inputs.project.dialogue, progress)?;
        progress.commit()?;
        if is_for_folder {
            write_one_file_each(&sheets, &self.output, inputs, outcome)?;
        } else {
            files::write_sheets(&self.output, &sheets, totals.as_ref())?;
            outcome.warnings.extend(sheet_replacement_warning(&self.output, &inputs.project));
            outcome.files.push(self.output.clone());
        }
        let rows = counted(sheets.iter().map(|sheet| sheet.rows.len()).sum(), "row");
        outcome.results.push(format!("Wrote {}: {rows}", self.output.display()));
        outcome.results.extend(summary);
        Ok(())
    }
}

impl DialogueExport {
    /// Returns whether the sheets go into a folder, and fails if they cannot go where `output` says.
    fn check_sheet_name(&self, outcome: &mut Outcome) -> Result<bool, FileError> {
        if self.options.format.is_for_recording() && names_folder(&self.output) {
            return Ok(true);
        }
        let is_regions = self.options.format == ExportFormat::Regions;
        let extensions: &[&str] = if is_regions { &["csv"] } else { &["csv", "xlsx"] };
        check_extension(&self.output, extensions, outcome).map(|()| false)
    }

    fn sheets(&self, dialogue: &Dialogue, progress: &Progress) -> Result<SheetExport, Error> {
        let options = &self.options;
        let folder = files::folder_of(&self.output);
        let language = dialogue.language(options.language.as_deref())?;
        let languages = match options.language {
            Some(_) => vec![language],
            None => dialogue.languages.iter().map(String::as_str).collect(),
        };
        Ok(match options.format {
            ExportFormat::Cast => sheets::cast(dialogue).into(),
            ExportFormat::Script => {
                sheets::recording_scripts(dialogue, language, options.changed_only)
            }
            ExportFormat::Coverage => {
                let mut measurements = Measurements::default();
                measurements.update(dialogue, progress)?;
                sheets::coverage(dialogue, &languages, &measurements, &folder)
            }
            _ => sheets::full_script(dialogue, &languages, &folder).into(),
        })
    }
}

fn write_one_file_each(
    sheets: &[Sheet],
    folder: &Path,
    inputs: &Inputs,
    outcome: &mut Outcome,
) -> Result<(), FileError> {
    create_folder(folder)?;
    let mut taken_names = files::DistinctNames::default();
    for sheet in sheets {
        let name = taken_names.claim(&files::legal_name(&sheet.name));
        let file = folder.join(format!("{name}.csv"));
        inputs.protect_from(&file)?;
        files::write_sheets(&file, std::slice::from_ref(sheet), None)?;
        outcome.files.push(file);
    }
    Ok(())
}
