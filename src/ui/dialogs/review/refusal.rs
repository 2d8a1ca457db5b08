//! Why a sheet cannot be imported yet, above its first rows, which show what each column holds.

use egui::{Grid, Label, RichText, ScrollArea, Ui};

use crate::files::{self, FileError, Table};
use crate::ops::Error;
use crate::ui::theme;

/// This many rows are shown, from the header down.
const ROW_COUNT: usize = 13;
const MAX_COLUMN_COUNT: usize = 40;
/// A longer cell is cut short after this many characters.
const MAX_CELL_CHARACTERS: usize = 32;

/// Shows the error, in which a file has only its name, since the user has just chosen it.
pub fn show_cause(ui: &mut Ui, error: &Error) {
    let cause = match error {
        Error::File(error) => {
            FileError { path: files::file_name(&error.path).into(), ..error.clone() }.to_string()
        }
        error => error.to_string(),
    };
    ui.colored_label(theme::palette(ui).error, cause);
    ui.weak("Nothing has been changed.");
}

/// Shows the top of a table, whose header is at `header_index` among the rows that are not blank.
pub fn show_first_rows(ui: &mut Ui, table: &Table, header_index: usize) {
    let rows = || table.rows().skip(header_index).take(ROW_COUNT);
    ui.separator();
    ui.weak("The sheet starts like this. The choices on the left say how it is read.");
    ScrollArea::both().id_salt("First rows").show(ui, |ui| {
        Grid::new("First rows").spacing([16.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
            for (index, row) in rows().enumerate() {
                ui.weak(row.number().to_string());
                for cell in row.texts().take(MAX_COLUMN_COUNT) {
                    let text = RichText::new(shortened(cell));
                    ui.add(Label::new(if index == 0 { text.strong() } else { text }).extend());
                }
                ui.end_row();
            }
        });
    });
}

fn shortened(cell: &str) -> String {
    let mut characters = cell.chars();
    let start: String = characters.by_ref().take(MAX_CELL_CHARACTERS).collect();
    let ellipsis = if characters.next().is_some() { "…" } else { "" };
    start.replace('\n', " ") + ellipsis
}
