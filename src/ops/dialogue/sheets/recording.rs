//! The scripts that performers read from in the studio.

use std::collections::BTreeMap;

use super::rows::{
    SheetExport, count_cell, expected_file, performer_to_record, scene_name, text_cells,
};
use crate::dialogue::{Coverage, Dialogue, ScriptLine, Spoken};
use crate::exchange::script_sheet::RECORDING_COLUMNS;
use crate::files::{Cell, Sheet};
use crate::units::counted;

/// These follow the columns by which a recording script is recognised.
const FURTHER_COLUMNS: [&str; 4] = ["pick-up", "recorded as", "notes", "words"];

/// The lines that one performer is to record.
struct PerformerScript {
    sheet: Sheet,
    word_count: usize,
}

/// Makes a recording script for each performer. A voice without a performer gets one of its own.
/// With `changed_only`, the scripts have only the lines that need a pick-up.
pub fn recording_scripts(dialogue: &Dialogue, language: &str, changed_only: bool) -> SheetExport {
    let columns = [&RECORDING_COLUMNS[..], &FURTHER_COLUMNS].concat();
    let mut scripts = BTreeMap::<&str, PerformerScript>::new();
    // A performer's cue is the first line of the wave before, if that is in the same scene.
    let mut cue: Option<ScriptLine> = None;
    let mut first_of_wave: Option<ScriptLine> = None;
    for script_line in dialogue.uncut_script() {
        if first_of_wave.is_none_or(|first| first.at.wave != script_line.at.wave) {
            cue = first_of_wave
                .filter(|before| before.scene.is_some() && before.scene == script_line.scene);
            first_of_wave = Some(script_line);
        }
        let Some(performer) = performer_to_record(dialogue, script_line, language, changed_only)
        else {
            continue;
        };
        let script = scripts.entry(performer).or_insert_with(|| PerformerScript {
            sheet: Sheet::new(performer, &columns),
            word_count: 0,
        });
        script.sheet.rows.push(recording_row(dialogue, performer, script_line, cue, language));
        script.word_count += Spoken::of(&script_line.line.version(language).text).word_count();
    }

    let mut sheets = Vec::new();
    let mut totals = Sheet::new("Totals", &["performer", "lines", "words"]);
    let mut summary = Vec::new();
    for (performer, PerformerScript { sheet, word_count }) in scripts {
        let line_count = sheet.rows.len();
        totals.rows.push(vec![performer.into(), count_cell(line_count), count_cell(word_count)]);
        let lines = counted(line_count, "line");
        summary.push(format!("{performer}: {lines}, {}", counted(word_count, "word")));
        sheets.push(sheet);
    }
    if sheets.is_empty() {
        sheets.push(Sheet::new("Nothing to record", &columns));
    }
    SheetExport { sheets, totals: Some(totals), summary }
}

fn recording_row(
    dialogue: &Dialogue,
    performer: &str,
    script_line: ScriptLine,
    cue: Option<ScriptLine>,
    language: &str,
) -> Vec<Cell> {
    let ScriptLine { wave, context, line, .. } = script_line;
    let voices = &dialogue.voices;
    let version = line.version(language);
    let cue = cue.map(|cue| {
        let words = Spoken::of(&cue.line.version(language).text).words;
        format!("{}: {words}", voices.name_of(cue.context.speaker))
    });
    let spoken = Spoken::of(&version.text);
    let mut directions = vec![wave.direction.as_str(), &line.direction, &spoken.direction];
    directions.retain(|direction| !direction.is_empty());
    let stale_take = version.take().filter(|_| version.coverage() == Coverage::Stale);
    let mut notes = Vec::from_iter(version.retake_note());
    if version.text.is_empty() {
        notes.push("not translated yet".to_owned());
    } else if line.is_outdated(language, dialogue.source_language()) {
        notes.push("the source text has changed since this translation".to_owned());
    }
    let mut row = text_cells([
        performer,
        scene_name(dialogue, script_line),
        voices.name_of(context.speaker),
        &context.addressee.describe(voices),
        &cue.unwrap_or_default(),
        &spoken.words,
        &directions.join("\n"),
        &expected_file(dialogue, script_line, language),
        version.pick_up_reason().unwrap_or_default(),
        &stale_take.map(|take| Spoken::of(&take.text).words).unwrap_or_default(),
        &notes.join("\n"),
    ]);
    row.push(count_cell(spoken.word_count()));
    row
}
