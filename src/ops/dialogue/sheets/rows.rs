//! What the exported sheets have in common.

use crate::dialogue::{Dialogue, ScriptLine};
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

/// Returns the lines that are not cut, in the order of the script.
pub(super) fn uncut_lines(dialogue: &Dialogue) -> impl Iterator<Item = ScriptLine<'_>> {
    dialogue.script().filter(|script_line| !script_line.line.cut)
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
