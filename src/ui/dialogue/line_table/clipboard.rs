//! Lines to and from the clipboard.

use std::collections::BTreeSet;

use egui::Ui;

use super::rows::LineRow;
use crate::dialogue::LineAt;
use crate::exchange::script_sheet::CLIPBOARD_COLUMNS;
use crate::files::SheetWriter;
use crate::ops::dialogue::Paste;
use crate::ui::state::{Request, View};
use crate::ui::widgets::notice;
use crate::units::counted;

/// Imports `text` if it is a sheet with a header, and otherwise sets the lines' text from it.
///
/// One value fills every selected line, and several go down the rows from the first selected.
pub fn paste(ui: &Ui, view: &mut View, rows: &[LineRow], selected: &BTreeSet<LineAt>, text: &str) {
    let lines = rows.iter().map(|row| row.at);
    let language = view.direction.language.clone();
    let request = Paste::parse(text, &view.dialogue().languages).and_then(|paste| match paste {
        Paste::Sheet(table) => Ok(Request::ImportTable(table)),
        Paste::Column(column) => column.into_edit(lines, selected, language).map(Request::Edit),
    });
    match request {
        Ok(request) => view.request(request),
        Err(cause) => notice::refuse(ui, cause),
    }
}

/// Copies the selected lines as a sheet, so that they can be edited elsewhere and pasted back.
pub fn copy(ui: &Ui, view: &View, rows: &[LineRow], selected: &BTreeSet<LineAt>) {
    let dialogue = view.dialogue();
    let language = &view.direction.language;
    let selected_rows = rows.iter().filter(|row| selected.contains(&row.at));
    let records = selected_rows.filter_map(|row| dialogue.line(row.at)).map(|entry| {
        let speaker = dialogue.voices.name_of(entry.context.speaker);
        [entry.line.id.as_str(), language, speaker, &entry.line.version(language).text]
    });
    let mut bytes = Vec::new();
    let mut sheet = SheetWriter::tab_separated(&mut bytes);
    let written =
        [CLIPBOARD_COLUMNS].into_iter().chain(records).try_for_each(|record| sheet.row(record));
    if written.and_then(|()| sheet.finish()).is_ok() {
        ui.copy_text(String::from_utf8_lossy(&bytes).into_owned());
        notice::confirm(ui, format!("Copied {}", counted(selected.len(), "line")));
    }
}
