//! Lines to and from the clipboard.

use egui::Ui;

use super::LineTable;
use crate::exchange::script_sheet::CLIPBOARD_COLUMNS;
use crate::files::SheetWriter;
use crate::ops::dialogue::Paste;
use crate::ui::state::{Request, View};
use crate::ui::widgets::notice;
use crate::units::counted;

impl LineTable {
    /// A sheet with a header is imported. One value fills every selected line, and several go
    /// down the rows from the first selected.
    pub(super) fn paste(&self, ui: &Ui, view: &mut View, text: &str) {
        let rows = self.rows.rows.iter().map(|row| row.0);
        let language = view.direction.language.clone();
        let request =
            Paste::parse(text, &view.dialogue().languages).and_then(|paste| match paste {
                Paste::Sheet(table) => Ok(Request::ImportTable(table)),
                Paste::Column(column) => {
                    column.into_edit(rows, &self.selected, language).map(Request::Edit)
                }
            });
        match request {
            Ok(request) => view.request(request),
            Err(cause) => notice::refuse(ui, cause),
        }
    }

    /// As a sheet, so that it can be edited elsewhere and pasted back.
    pub(super) fn copy(&self, ui: &Ui, view: &View) {
        let language = &view.direction.language;
        let lines = self
            .rows
            .rows
            .iter()
            .filter(|row| self.selected.contains(&row.0))
            .filter_map(|row| view.dialogue().line(row.0));
        let mut bytes = Vec::new();
        let mut sheet = SheetWriter::tab_separated(&mut bytes);
        let rows = lines.map(|it| {
            [
                it.line.id.as_str(),
                language,
                view.dialogue().voices.name_of(it.context.speaker),
                &it.line.version(language).text,
            ]
        });
        let written =
            [CLIPBOARD_COLUMNS].into_iter().chain(rows).try_for_each(|row| sheet.row(row));
        if written.and_then(|()| sheet.finish()).is_ok() {
            ui.copy_text(String::from_utf8_lossy(&bytes).into_owned());
            notice::confirm(ui, format!("Copied {}", counted(self.selected.len(), "line")));
        }
    }
}
