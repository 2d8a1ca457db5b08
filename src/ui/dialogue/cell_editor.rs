//! Editing a line's text where a table shows it.

use egui::{Align, Key, Layout, Rect, Ui, UiBuilder, vec2};

use crate::dialogue::LineAt;
use crate::ui::state::View;
use crate::ui::theme;
use crate::ui::widgets::{self, notice};

const FIELD: &str = "Cell text";
const MIN_WIDTH: f32 = 280.0;
const HINT: &str = "Enter keeps it  ·  Tab goes on to the next row  ·  Shift+Enter breaks the line  ·  Esc discards";

/// A field that lies over one cell. A long text grows over the rows next to it, so nothing moves.
pub struct CellEditor {
    pub line: LineAt,
    pub language: String,
    /// Where the cell last was. The field stays there if its row is scrolled out of view.
    cell: Option<Rect>,
}

/// How the typing in a cell stands after a frame.
#[derive(PartialEq)]
pub enum Typing {
    GoesOn,
    Ended,
    /// It was ended with Tab, which asks for the same cell of the next row.
    MovesDown,
}

impl CellEditor {
    /// Opens the field, which has the caret from the next frame on.
    pub fn open(ui: &Ui, line: LineAt, language: &str) -> Self {
        widgets::focus_field(ui, FIELD);
        Self { line, language: language.to_owned(), cell: None }
    }

    /// Shows the field over `cell`, within the area of its `table`, and makes the edit when it ends.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        table: Rect,
        cell: Option<Rect>,
    ) -> Typing {
        let Some(entry) = view.dialogue().line(self.line) else { return Typing::Ended };
        self.cell = cell.or(self.cell);
        let first_row = table.with_max_y(table.top() + theme::ROW_HEIGHT);
        let builder = UiBuilder::new().id_salt((self.line, &self.language));
        let mut over_cell = ui.new_child(room_over(builder, self.cell.unwrap_or(first_row), table));
        let mut text = entry.line.version(&self.language).text.clone();
        let field = widgets::text_field(&mut over_cell, FIELD, &mut text, |text| {
            widgets::wrapping_editor(text, 1)
        });
        if field.changed() {
            let at = self.line;
            let language = self.language.clone();
            view.edit_dialogue("Change text", move |dialogue| {
                let source_language = dialogue.source_language().to_owned();
                dialogue.update_line(at, |line| line.set_text(&language, &source_language, text));
            });
        }
        if ui.memory(|memory| memory.has_focus(field.id)) {
            notice::hint(ui, HINT);
            Typing::GoesOn
        } else if ui.input(|input| input.key_pressed(Key::Tab)) {
            Typing::MovesDown
        } else {
            Typing::Ended
        }
    }
}

/// Lays the field out from the cell towards whichever end of the table is further away.
fn room_over(builder: UiBuilder, cell: Rect, table: Rect) -> UiBuilder {
    // The field's own margin then puts its text where the cell's was.
    let cell = cell.expand2(vec2(8.0, 0.0));
    let right = cell.right().max(cell.left() + MIN_WIDTH).min(table.right());
    let room = cell.with_max_x(right);
    if cell.center().y < table.center().y {
        builder.max_rect(room.with_max_y(table.bottom())).layout(Layout::top_down(Align::Min))
    } else {
        builder.max_rect(room.with_min_y(table.top())).layout(Layout::bottom_up(Align::Min))
    }
}
