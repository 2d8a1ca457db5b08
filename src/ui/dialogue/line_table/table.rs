//! Shows the rows, and follows the pointer and the keyboard in them.

use std::collections::BTreeSet;

use egui::{Event, FocusDirection, Key, Modifiers, Rect, Ui};
use strum::{EnumMessage, VariantArray};

use super::columns::{LineColumn, columns};
use super::query::Query;
use super::rows::{LineRow, LineRows};
use super::selection::LineSelection;
use super::{clipboard, toolbar};
use crate::dialogue::{LineAt, ScriptLine};
use crate::ui::dialogue::cell_editor::{CellEditor, Typing};
use crate::ui::dialogue::{actions, first_step};
use crate::ui::state::{Focus, Request, Tab, View};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{
    self, Choice, Column, EditAction, EditTarget, Row, Table, TableResponse, notice,
};

const ROWS_PER_PAGE: isize = 20;
const HINT: &str = "Up and Down play  ·  Shift or Ctrl selects several  ·  Double-click edits  ·  \
    Paste fills the text down, or imports a sheet  ·  Click a header to sort";

/// An item of a row's context menu.
#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum LineAction {
    /// Play the selected line.
    #[strum(message = "Play")]
    Play,
    /// Type in the selected line.
    #[strum(message = "Edit the text")]
    EditText,
    /// Copy the selected lines, as text that a spreadsheet takes.
    #[strum(message = "Copy")]
    Copy,
    /// A cut line stays in the project, but is neither played nor exported.
    #[strum(message = "Mark as cut, or restore")]
    CutOrRestore,
    /// Delete the selected lines. Their recordings stay on disk.
    #[strum(message = "Delete")]
    Delete,
}

/// The Lines tab.
#[derive(Default)]
pub struct LineTable {
    query: Query,
    listed: LineRows,
    /// The selected lines, of which the one that the window's selection names leads.
    selection: LineSelection,
    /// The leading line, once the table has been scrolled to it.
    cursor: Option<Cursor>,
    /// The field over the cell that is being typed in, which is in the leading line's row.
    editor: Option<CellEditor>,
    /// Whether the last frame showed a letter that no installed font can draw.
    lacks_font: bool,
}

#[derive(Clone, Copy)]
struct Cursor {
    line: LineAt,
    row: usize,
}

impl LineTable {
    /// Returns the lines that are selected. A line that was selected elsewhere stands alone, and so
    /// does any line while the table is hidden, as an edit must not reach lines that cannot be seen.
    pub fn selected_lines(&self, view: &View) -> BTreeSet<LineAt> {
        match view.selection.line {
            Some(at) if view.selection.tab == Tab::Lines && self.selection.lines.contains(&at) => {
                self.selection.lines.clone()
            }
            line => line.into_iter().collect(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let added = toolbar::show(ui, view, &mut self.query, &self.listed);
        self.query.language.clone_from(&view.direction.language);
        let have_lines_moved = self.listed.update(&self.query, view.dialogue());
        let leading = view.selection.line;
        if have_lines_moved || leading.is_none_or(|at| !self.selection.lines.contains(&at)) {
            self.selection.lines = leading.into_iter().collect();
        }
        if self.listed.total == 0 {
            let advice =
                "Your game's lines are listed here. Drop a script sheet here, or write a scene.";
            first_step::offer(ui, view, advice);
        } else if self.listed.rows.is_empty() {
            widgets::empty_state(ui, "No line fits the search and the filters.");
        } else {
            self.show_rows(ui, view);
        }
        self.handle_keys(ui, view);
        if let Some(line) = added {
            self.editor = Some(CellEditor::open(ui, line, &self.query.language));
        }
    }

    fn show_rows(&mut self, ui: &mut Ui, view: &mut View) {
        let colours = theme::palette(ui);
        if self.lacks_font {
            ui.colored_label(colours.warning, widgets::MISSING_FONT_WARNING);
        }
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            notice::hint(ui, HINT);
        }
        let mut action = None;
        let mut menu = |ui: &mut Ui| {
            for &item in LineAction::VARIANTS {
                if ui.button(item.label()).on_hover_text(item.help()).clicked() {
                    action = Some(item);
                }
            }
        };
        let columns = columns(self.query.language != view.dialogue().source_language());
        let area = ui.available_rect_before_wrap();
        let mut table = Table::new("Lines", &columns, self.listed.rows.len());
        table.sort = self.query.sort;
        table.scroll_to = self.move_cursor(view.selection.line);
        table.context_menu = Some(&mut menu);
        table.locate = self.edited_cell(&columns);
        let response = table.show(ui, |index| self.row(view, index, &columns, colours));
        self.lacks_font = response.lacks_font;
        self.show_editor(ui, view, area, response.located);
        self.handle_clicks(ui, view, &response, columns[response.clicked_column].key);
        if let Some(action) = action {
            self.run(ui, view, action);
        }
    }

    /// Returns the row and the column that the editor lies over.
    fn edited_cell(&self, columns: &[Column<LineColumn>]) -> Option<(usize, usize)> {
        let editor = self.editor.as_ref()?;
        let is_source = editor.language != self.query.language;
        let key = if is_source { LineColumn::Source } else { LineColumn::Text };
        let cursor = self.cursor.filter(|cursor| cursor.line == editor.line)?;
        Some((cursor.row, columns.iter().position(|column| column.key == key)?))
    }

    fn show_editor(&mut self, ui: &mut Ui, view: &mut View, area: Rect, cell: Option<Rect>) {
        let Some(mut editor) = self.editor.take() else { return };
        let next_row = self.cursor.and_then(|cursor| self.listed.rows.get(cursor.row + 1));
        self.editor = match (editor.show(ui, view, area, cell), next_row) {
            (Typing::GoesOn, _) => Some(editor),
            (Typing::MovesDown, Some(next)) => {
                actions::select_line(view, next.at);
                Some(CellEditor::open(ui, next.at, &editor.language))
            }
            _ => None,
        };
    }

    /// Puts the cursor on `line`. Returns its row if the cursor had to move, so that it is scrolled to.
    fn move_cursor(&mut self, line: Option<LineAt>) -> Option<usize> {
        let rows = &self.listed.rows;
        let is_in_place = self.cursor.is_some_and(|cursor| {
            Some(cursor.line) == line
                && rows.get(cursor.row).is_some_and(|row| row.at == cursor.line)
        });
        if is_in_place {
            return None;
        }
        self.cursor = line.and_then(|line| {
            Some(Cursor { line, row: rows.iter().position(|row| row.at == line)? })
        });
        self.cursor.map(|cursor| cursor.row)
    }

    fn row(
        &self,
        view: &View,
        index: usize,
        columns: &[Column<LineColumn>],
        colours: &Palette,
    ) -> Row {
        let dialogue = view.dialogue();
        let LineRow { at, scene } = self.listed.rows[index];
        let mut cells = Vec::new();
        if let Some(entry) = dialogue.line(at) {
            let entry = ScriptLine { scene, ..entry };
            for column in columns {
                cells.push(column.key.cell(dialogue, entry, &self.query.language, colours));
            }
        }
        Row { cells, selected: self.selection.lines.contains(&at) }
    }

    fn handle_clicks(
        &mut self,
        ui: &Ui,
        view: &mut View,
        response: &TableResponse<LineColumn>,
        clicked_column: LineColumn,
    ) {
        let rows = &self.listed.rows;
        if let Some(column) = response.clicked_header {
            self.query.cycle_sort(column);
        }
        if let Some(index) = response.clicked_row {
            let leading = self.selection.click(rows, index, ui.input(|input| input.modifiers));
            actions::select_line(view, leading);
            if response.is_double_click {
                let language = match clicked_column {
                    LineColumn::Source => view.dialogue().source_language(),
                    _ => &self.query.language,
                };
                self.editor = Some(CellEditor::open(ui, leading, language));
            }
        }
        if let Some(index) = response.right_clicked_row
            && !self.selection.lines.contains(&rows[index].at)
        {
            let leading = self.selection.click(rows, index, Modifiers::NONE);
            actions::select_line(view, leading);
        }
    }

    fn run(&mut self, ui: &Ui, view: &mut View, action: LineAction) {
        let selected = &self.selection.lines;
        match action {
            LineAction::Play => {
                if let Some(line) = view.selection.line {
                    view.request(Request::Play(line));
                }
            }
            LineAction::EditText => {
                let open = |line| CellEditor::open(ui, line, &self.query.language);
                self.editor = view.selection.line.map(open);
            }
            LineAction::Copy => clipboard::copy(ui, view, &self.listed.rows, selected),
            LineAction::CutOrRestore => {
                let lines = selected.clone();
                view.edit_dialogue("Cut or restore lines", move |dialogue| {
                    for at in lines {
                        dialogue.update_line(at, |line| line.cut = !line.cut);
                    }
                });
            }
            LineAction::Delete => actions::delete_lines(view, selected.clone()),
        }
    }

    /// Takes the keys and the clipboard, unless a field, a menu or a dialog has them.
    fn handle_keys(&mut self, ui: &Ui, view: &mut View) {
        use EditAction::{Copy, Delete, Paste, SelectAll};
        let offered: &[_] = match view.selection.line {
            Some(_) if view.selection.focus == Focus::Line => &[Copy, Paste, Delete, SelectAll],
            _ => &[Paste, SelectAll],
        };
        let of_menu = EditTarget::offer_editor(ui, "lines", offered);
        if !widgets::are_keys_free(ui) {
            return;
        }
        for event in ui.input(|input| input.events.clone()).into_iter().chain(of_menu) {
            match event {
                Event::Paste(text) => {
                    clipboard::paste(ui, view, &self.listed.rows, &self.selection.lines, &text);
                }
                Event::Copy => self.run(ui, view, LineAction::Copy),
                Event::Key { key, modifiers, pressed: true, .. }
                    if !self.listed.rows.is_empty() =>
                {
                    self.press(ui, view, key, modifiers);
                }
                _ => {}
            }
        }
    }

    fn press(&mut self, ui: &Ui, view: &mut View, key: Key, modifiers: Modifiers) {
        match key {
            Key::ArrowDown => self.step(ui, view, 1, modifiers),
            Key::ArrowUp => self.step(ui, view, -1, modifiers),
            Key::PageDown => self.step(ui, view, ROWS_PER_PAGE, modifiers),
            Key::PageUp => self.step(ui, view, -ROWS_PER_PAGE, modifiers),
            Key::Delete if view.selection.focus == Focus::Line => {
                self.run(ui, view, LineAction::Delete)
            }
            Key::F2 => self.run(ui, view, LineAction::EditText),
            Key::A if modifiers.command => {
                let rows = &self.listed.rows;
                self.selection.lines = rows.iter().map(|row| row.at).collect();
                actions::select_line(view, self.cursor.map_or(rows[0].at, |cursor| cursor.line));
            }
            _ => {}
        }
    }

    /// Moves by `offset` rows and plays the line there. With Shift, it extends the selection instead.
    fn step(&mut self, ui: &Ui, view: &mut View, offset: isize, modifiers: Modifiers) {
        // The arrows walk the table, and not the buttons around it.
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let rows = &self.listed.rows;
        let index = self.cursor.map_or(0, |cursor| cursor.row.saturating_add_signed(offset));
        let line = self.selection.click(rows, index.min(rows.len() - 1), modifiers);
        if modifiers.shift {
            actions::select_line(view, line);
        } else {
            view.request(Request::Play(line));
        }
    }
}
