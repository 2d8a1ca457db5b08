//! The table of a scene's steps, in which they are selected, edited and put in order.

use egui::{FocusDirection, Key, Modifiers, Rect, Ui};

use crate::dialogue::{Cue, Dialogue, MatchedLine};
use crate::ui::dialogue::actions;
use crate::ui::dialogue::cell_editor::{CellEditor, Typing};
use crate::ui::state::{Focus, Request, View};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{self, Cell, Column, EditAction, EditTarget, Row, RowMove, Table, notice};

const HINT: &str = "Drag a step to move it  ·  Double-click its text to edit it, or its speaker to \
    see it in Lines  ·  Match says how the line was found: by exact listeners, a wider group, tags, or for anyone";

#[derive(Clone, Copy, PartialEq)]
enum StepColumn {
    Number,
    Speaker,
    /// The text in the source language, which is shown only beside a translation.
    Source,
    Line,
    Match,
}

const COLUMNS: [Column<StepColumn>; 5] = [
    Column { key: StepColumn::Number, title: "", weight: 0.3 },
    Column { key: StepColumn::Speaker, title: "Speaker", weight: 1.45 },
    Column { key: StepColumn::Source, title: "Source", weight: 2.2 },
    Column { key: StepColumn::Line, title: "Line", weight: 2.9 },
    Column { key: StepColumn::Match, title: "Match", weight: 0.75 },
];

/// The steps as they were last played through, which may be a moment behind the project.
#[derive(Default)]
pub struct StepTable {
    /// The step that the table was last scrolled to.
    scrolled_to: Option<usize>,
    edited: Option<EditedCell>,
}

struct EditedCell {
    step: usize,
    column: StepColumn,
    editor: CellEditor,
}

impl StepTable {
    /// `current` is the step that is lit: the one that is playing, or else the selected one.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, current: Option<usize>) {
        let cues = &view.dialogue_preview.performance.cues;
        let dialogue = view.dialogue();
        let is_translation = view.direction.language != dialogue.source_language();
        let mut columns = Vec::from(COLUMNS);
        // A match is the same in every language, so it makes room for the source.
        let hidden = if is_translation { StepColumn::Match } else { StepColumn::Source };
        columns.retain(|column| column.key != hidden);
        let area = ui.available_rect_before_wrap();
        if ui.rect_contains_pointer(area) && widgets::are_keys_free(ui) {
            notice::hint(ui, HINT);
        }

        let mut table = Table::new("Steps", &columns, cues.len());
        table.reorders = true;
        table.locate = self.edited.as_ref().and_then(|edited| {
            Some((edited.step, columns.iter().position(|column| column.key == edited.column)?))
        });
        // A step that has just been written has no row until the scene has been played through.
        if current.is_some_and(|step| step < cues.len()) && current != self.scrolled_to {
            self.scrolled_to = current;
            table.scroll_to = current;
        }
        let colours = theme::palette(ui);
        let response = table.show(ui, |index| {
            let cell = |column: &Column<StepColumn>| {
                column.key.cell(dialogue, index, &cues[index], colours)
            };
            Row { cells: columns.iter().map(cell).collect(), selected: current == Some(index) }
        });

        self.show_editor(ui, view, area, response.located);
        if let Some(moved) = response.moved_row {
            actions::move_step(view, moved);
        }
        if let Some(step) = response.clicked_row {
            go_to(view, step);
            if response.is_double_click {
                self.double_click(ui, view, step, columns[response.clicked_column].key);
            }
        }
        if let Some(step) = view.selection.step.filter(|_| view.selection.focus == Focus::Scene)
            && EditTarget::offer_editor(ui, "step", &[EditAction::Delete]).is_some()
        {
            actions::delete_step(view, step);
        }
        if widgets::are_keys_free(ui) {
            self.handle_keys(ui, view);
        }
    }

    fn double_click(&mut self, ui: &Ui, view: &mut View, step: usize, column: StepColumn) {
        if matches!(column, StepColumn::Source | StepColumn::Line) {
            self.edit(ui, view, step, column);
        } else if let Some(line) = view.dialogue_preview.performance.cues[step].line {
            actions::select_line(view, line.at);
        }
    }

    /// Opens the editor on the line that a step plays, if it plays one.
    fn edit(&mut self, ui: &Ui, view: &View, step: usize, column: StepColumn) {
        let language = match column {
            StepColumn::Source => view.dialogue().source_language(),
            _ => &view.direction.language,
        };
        let line = view.dialogue_preview.performance.cues.get(step).and_then(|cue| cue.line);
        self.edited = line.map(|line| EditedCell {
            step,
            column,
            editor: CellEditor::open(ui, line.at, language),
        });
    }

    fn show_editor(&mut self, ui: &mut Ui, view: &mut View, area: Rect, cell: Option<Rect>) {
        let Some(mut edited) = self.edited.take() else { return };
        match edited.editor.show(ui, view, area, cell) {
            Typing::GoesOn => self.edited = Some(edited),
            Typing::MovesDown => {
                let cues = &view.dialogue_preview.performance.cues;
                if let Some(next) =
                    (edited.step + 1..cues.len()).find(|&step| cues[step].line.is_some())
                {
                    actions::select_step(view, next);
                    self.edit(ui, view, next, edited.column);
                }
            }
            Typing::Ended => {}
        }
    }

    fn handle_keys(&mut self, ui: &Ui, view: &mut View) {
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        let offset = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        let selected = view.selection.step;
        if offset != 0 {
            // The arrows walk the table, and not the buttons around it.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            let to = selected.map_or(0, |step| step.saturating_add_signed(offset));
            match selected {
                Some(from) if ui.input(|input| input.modifiers == Modifiers::ALT) => {
                    actions::move_step(view, RowMove { from, to });
                }
                _ => go_to(view, to),
            }
        }
        let Some(step) = selected else { return };
        if pressed(Key::F2) {
            self.edit(ui, view, step, StepColumn::Line);
        } else if pressed(Key::Delete) && view.selection.focus == Focus::Scene {
            actions::delete_step(view, step);
        }
    }
}

/// Selects a step if there is one at `index`, and moves the playhead to its start.
fn go_to(view: &mut View, index: usize) {
    if let Some(cue) = view.dialogue_preview.performance.cues.get(index) {
        view.request(Request::Seek(cue.start));
        actions::select_step(view, index);
    }
}

impl StepColumn {
    fn cell(self, dialogue: &Dialogue, index: usize, cue: &Cue, colours: &Palette) -> Cell {
        let subdued = |text: &str| Cell::coloured(text, colours.subdued);
        let speaker = dialogue.voices.name_of(cue.speaker_voice);
        let subtitle = &cue.playback.subtitle;
        match self {
            Self::Number => subdued(&(index + 1).to_string()),
            Self::Speaker if cue.is_cut => subdued(speaker),
            Self::Speaker => Cell::plain(speaker),
            Self::Source => {
                let entry = cue.line.and_then(|line| dialogue.line(line.at));
                let source = entry.map(|entry| entry.line.version(dialogue.source_language()));
                subdued(source.map_or("", |version| &version.text))
            }
            Self::Line if cue.playback.is_synthetic() => Cell::plain(format!("≈ {subtitle}")),
            Self::Line if cue.playback.is_amiss() => {
                Cell::coloured(format!("⚠ {subtitle}"), colours.warning)
            }
            Self::Line => Cell::plain(subtitle),
            Self::Match => match cue.line {
                Some(MatchedLine { rank, .. }) => {
                    Cell::coloured(rank.to_string(), colours.rank(rank))
                }
                None if cue.is_cut => subdued("cut"),
                None => Cell::coloured("none", colours.error),
            },
        }
    }
}
