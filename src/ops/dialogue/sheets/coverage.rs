//! The report on which lines have been recorded, and how well.

use std::path::Path;

use super::rows::{SheetExport, count_cell, expected_file, scene_name, text_cells};
use crate::dialogue::{Coverage, Dialogue, ScriptLine};
use crate::exchange::script_sheet::COVERAGE_COLUMNS;
use crate::files::{self, Cell, Sheet};
use crate::ops::dialogue::{LanguageReport, Measurements, Orphan, Recording};
use crate::units::round_to;

/// These follow the columns by which a coverage report is recognised.
const FIGURE_COLUMNS: [&str; 3] = ["length (s)", "loudness (LUFS)", "true peak (dBTP)"];
const COVERAGE_TOTALS_COLUMNS: [&str; 7] =
    ["language", "recorded", "missing", "stale", "not needed", "orphan", "flagged"];

/// Makes a sheet for each language with the state of each line's recording, and then the files
/// that match no line. Their paths are relative to `folder`.
pub fn coverage(
    dialogue: &Dialogue,
    languages: &[&str],
    measurements: &Measurements,
    folder: &Path,
) -> SheetExport {
    let mut sheets = Vec::new();
    let mut totals = Sheet::new("Totals", &COVERAGE_TOTALS_COLUMNS);
    let mut summary = Vec::new();
    for &language in languages {
        let LanguageReport { tally, recordings, orphans, .. } =
            LanguageReport::new(dialogue, language, measurements);
        let mut sheet = Sheet::new(language, &[&COVERAGE_COLUMNS[..], &FIGURE_COLUMNS].concat());
        for (script_line, recording) in dialogue.uncut_script().zip(&recordings) {
            sheet.rows.push(coverage_row(dialogue, script_line, recording, language, folder));
        }
        sheet.rows.extend(orphans.iter().map(|orphan| orphan_row(orphan, language, folder)));
        sheets.push(sheet);

        totals.rows.push(vec![
            language.into(),
            count_cell(tally.recorded),
            count_cell(tally.missing),
            count_cell(tally.stale),
            count_cell(tally.not_needed),
            count_cell(tally.orphans),
            count_cell(tally.flagged),
        ]);
        summary.push(format!("{language}: {tally}"));
    }
    SheetExport { sheets, totals: Some(totals), summary }
}

fn coverage_row(
    dialogue: &Dialogue,
    script_line: ScriptLine,
    recording: &Recording,
    language: &str,
    folder: &Path,
) -> Vec<Cell> {
    let ScriptLine { context, line, .. } = script_line;
    let version = line.version(language);
    let measurement = recording.measurement;
    let file = match dialogue.take_of(line, language) {
        Some(take) => files::relative(folder, &take.file),
        None if recording.coverage == Coverage::NotNeeded => String::new(),
        None => expected_file(dialogue, script_line, language),
    };
    let mut flags = recording.flags.clone();
    if let Some(caveat) = measurement.and_then(|measurement| measurement.caveat()) {
        flags.push(caveat.to_owned());
    }
    let mut row = text_cells([
        language,
        scene_name(dialogue, script_line),
        &line.id,
        dialogue.voices.name_of(context.speaker),
        &version.text,
        &recording.coverage.to_string(),
        &version.status.to_string(),
        &file,
        &measurement.map(|measurement| measurement.format.to_string()).unwrap_or_default(),
        &flags.join("; "),
    ]);
    row.extend([
        figure_cell(measurement.map(|measurement| measurement.length.0)),
        figure_cell(measurement.and_then(|measurement| measurement.loudness)),
        figure_cell(measurement.map(|measurement| measurement.true_peak.0)),
    ]);
    row
}

fn orphan_row(orphan: &Orphan, language: &str, folder: &Path) -> Vec<Cell> {
    let cell = |title| match title {
        "language" => language.into(),
        "state" => "orphan".into(),
        "file" => files::relative(folder, &orphan.file).into(),
        "flags" => orphan.suggestion().into(),
        _ => "".into(),
    };
    COVERAGE_COLUMNS.into_iter().chain(FIGURE_COLUMNS).map(cell).collect()
}

/// Rounds a measurement to two places. One that is absent or infinite, as for silence, is blank.
fn figure_cell(figure: Option<f64>) -> Cell {
    match figure {
        Some(value) if value.is_finite() => Cell::Number(round_to(value, 2)),
        _ => "".into(),
    }
}
