//! What the exported sheets have in common.

use crate::dialogue::{Audio, Dialogue, ScriptLine};
use crate::files::{Cell, Sheet};

/// What an export of sheets writes, and what it tells the user.
pub struct SheetExport {
    pub sheets: Vec<Sheet>,
    /// A last tab of totals, which only a workbook has room for.
    pub totals: Option<Sheet>,
    /// The totals in words, a line for each performer or language.
    pub summary: Vec<String>,
}

impl From<Sheet> for SheetExport {
    fn from(sheet: Sheet) -> Self {
        Self { sheets: vec![sheet], totals: None, summary: Vec::new() }
    }
}

/// Returns whose recording script a line is on, if it is on one.
pub(super) fn performer_to_record<'a>(
    dialogue: &'a Dialogue,
    script_line: ScriptLine,
    language: &str,
    changed_only: bool,
) -> Option<&'a str> {
    let voice = dialogue.voices.get(script_line.context.speaker)?;
    let version = script_line.line.version(language);
    if version.audio != Audio::Own || (changed_only && version.pick_up_reason().is_none()) {
        return None;
    }
    Some(if voice.performer.is_empty() { &voice.name } else { &voice.performer })
}

pub(super) fn scene_name<'a>(dialogue: &'a Dialogue, script_line: ScriptLine) -> &'a str {
    script_line.scene.map_or("", |scene| dialogue.scenes.name_of(scene))
}

/// Returns the name under which a line's recording is to be delivered.
pub(super) fn expected_file(
    dialogue: &Dialogue,
    script_line: ScriptLine,
    language: &str,
) -> String {
    format!("{}.wav", dialogue.file_name(script_line, language))
}

pub(super) fn text_cells<const N: usize>(texts: [&str; N]) -> Vec<Cell> {
    texts.map(Cell::from).into()
}

pub(super) fn count_cell(count: usize) -> Cell {
    Cell::Number(count as f64)
}
