//! The game's latest requests for dialogue.

use egui::{Id, Ui};

use crate::dialogue::Dialogue;
use crate::exchange::link::Say;
use crate::ops::live::{DialogueRequest, LiveStatus};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{self, Cell, Column, Row, Table, notice};

const COLUMNS: [Column; 4] = [
    Column::new("Wave", 1.0),
    Column::new("Speaker", 1.5),
    Column::new("To", 1.5),
    Column::new("Line that the game chose", 3.0),
];
const HINT: &str =
    "Click a request to see its cell in the matrix  ·  The list holds still while you point at it";

/// Lists them with the newest first, and returns the one that was clicked.
pub fn show<'a>(ui: &mut Ui, status: &'a LiveStatus, dialogue: &Dialogue) -> Option<&'a Say> {
    let requests = &status.requests;
    if requests.is_empty() {
        widgets::empty_state(ui, "The lines that the game asks for are listed here.");
        return None;
    }
    let is_pointed_at = ui.rect_contains_pointer(ui.available_rect_before_wrap());
    if is_pointed_at {
        notice::hint(ui, HINT);
    }
    let count = listed_count(ui, status, is_pointed_at);
    let colours = theme::palette(ui);
    let request = |row: usize| &requests[count - 1 - row];
    let row = |row| Row { cells: cells(request(row), dialogue, colours), selected: false };
    let response = Table::new("Requests", &COLUMNS, count).show(ui, row);
    response.clicked_row.map(|row| &request(row).say)
}

/// Returns how many requests to list, counted from the oldest.
///
/// While the list `is_held`, new requests wait, so that a row cannot slip from under a click.
fn listed_count(ui: &Ui, status: &LiveStatus, is_held: bool) -> usize {
    let id = Id::unique("newest listed request");
    let held_at = ui.data(|data| data.get_temp::<u64>(id)).filter(|_| is_held);
    let held_index = status.requests.iter().position(|request| Some(request.number) == held_at);
    let count = held_index.map_or(status.requests.len(), |index| index + 1);
    if let Some(newest) = status.requests.iter().take(count).last() {
        ui.data_mut(|data| data.insert_temp(id, newest.number));
    }
    count
}

/// Returns a request's cells, in the order of [`COLUMNS`].
fn cells(request: &DialogueRequest, dialogue: &Dialogue, colours: &Palette) -> Vec<Cell> {
    let Say { wave, speaker, line, listeners } = &request.say;
    let choice = match line {
        Some(id) => {
            Cell::plain(format!("{id}   {}", text_of(id, wave, dialogue).unwrap_or_default()))
        }
        None => Cell::coloured("Nothing matched. Click to fill the hole.", colours.error),
    };
    let listeners = if listeners.is_empty() { "Nobody".to_owned() } else { listeners.join(" + ") };
    vec![
        Cell::coloured(wave, colours.subdued),
        Cell::plain(speaker),
        Cell::plain(listeners),
        choice,
    ]
}

fn text_of<'a>(id: &str, wave: &str, dialogue: &'a Dialogue) -> Option<&'a str> {
    let (_, wave) = dialogue.waves.named(wave)?;
    let mut lines = wave.contexts.iter().flat_map(|context| &context.lines);
    Some(&lines.find(|line| line.id == id)?.version(dialogue.source_language()).text)
}
