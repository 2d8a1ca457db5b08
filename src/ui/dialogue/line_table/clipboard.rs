//! Lines to and from the clipboard.

use std::path::Path;

use egui::Ui;

use super::LineTable;
use crate::exchange::script_sheet::{CLIPBOARD_COLUMNS, Field, Mapping};
use crate::files::{self, SheetWriter};
use crate::ui::state::{Request, View};
use crate::ui::widgets::notice;
use crate::units::counted;

impl LineTable {
    /// A sheet with a header is imported. One value fills every selected line, and several go
    /// down the rows from the first selected.
    pub(super) fn paste(&self, ui: &Ui, view: &mut View, text: &str) {
        let origin = Path::new("The pasted text");
        if let Ok(table) = files::Table::parse(origin, text)
            && let Ok(mapping) = Mapping::guess(&table, &view.dialogue().languages)
            && mapping.columns.iter().filter(|column| column.field != Field::Ignore).count() >= 2
        {
            return view.request(Request::ImportTable(Box::new(table)));
        }
        let column = files::Table::parse(origin, &format!("sep=\t\n{text}"));
        let values: Vec<String> = match column {
            Ok(table) if table.rows().any(|row| row.width() > 1) => {
                return notice::refuse(
                    ui,
                    "To paste several columns, copy their headers too: speaker, text and so on",
                );
            }
            // An empty cell changes nothing, but keeps its row.
            Ok(table) => table.rows().fold(Vec::new(), |mut values, row| {
                values.resize(row.number() - 2, String::new());
                values.push(row.text(0).to_owned());
                values
            }),
            Err(_) => text.lines().map(str::to_owned).collect(),
        };
        let below =
            self.rows.rows.iter().map(|row| row.0).skip_while(|at| !self.selected.contains(at));
        let targets: Vec<_> = match values.as_slice() {
            [value] => self.selected.iter().map(|&at| (at, value.clone())).collect(),
            _ => below.zip(values.iter().cloned()).collect(),
        };
        if targets.len() < values.len() {
            return notice::refuse(
                ui,
                format!(
                    "{} will not fit from the selected row down",
                    counted(values.len(), "value")
                ),
            );
        }
        let language = view.direction.language.clone();
        view.edit_dialogue("Paste text", move |dialogue| {
            let source = dialogue.source_language().to_owned();
            for (at, text) in targets.into_iter().filter(|(_, text)| !text.is_empty()) {
                dialogue.update_line(at, |line| line.set_text(&language, &source, text));
            }
            Ok(())
        });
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
