//! The table of one language's recordings.

use egui::{Frame, Key, Panel, Ui};

use super::filter::Filter;
use super::{keys, review};
use crate::dialogue::{Coverage, Dialogue, LineAt, ScriptLine, Verdict, Version};
use crate::ops::dialogue::{LanguageReport, Recording};
use crate::ui::dialogue::actions;
use crate::ui::state::{Request, View};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{self, Cell, Column, Row, Table, notice};
use crate::units::format_number;

const COLUMNS: [Column; 7] = [
    Column::new("Line", 1.1),
    Column::new("Speaker", 1.2),
    Column::new("Take", 1.15),
    Column::new("Length", 0.6),
    Column::new("LUFS", 0.5),
    Column::new("dBTP", 0.5),
    Column::new("Text or remarks", 4.5),
];
const HINT: &str = "Up and Down play  ·  Left and Right compare takes  ·  Y approves  ·  \
    F2 asks for a retake";

/// Lists the recordings that a filter admits. Each flag has a row of its own, so none is cut off.
#[derive(Default)]
pub struct RecordingTable {
    /// The selected line, once the table has been scrolled to it.
    scrolled_to: Option<LineAt>,
}

/// One row of the table.
#[derive(Clone, Copy)]
struct ListedRow<'a> {
    recording: &'a Recording,
    /// The index of the remark that it shows. Only a line's first row has the other cells.
    remark: usize,
}

impl RecordingTable {
    /// `dialogue` is the one that `report` describes.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        dialogue: &Dialogue,
        report: &LanguageReport,
        filter: Filter,
    ) {
        let selected = view.selection.line;
        let mut step = keys::step(ui, Key::ArrowUp, Key::ArrowDown);
        if let Some(entry) = selected.and_then(|at| view.dialogue().line(at)) {
            let strip = Panel::bottom("review").frame(Frame::NONE).resizable(false);
            if strip.exact_size(review::HEIGHT).show(ui, |ui| review::show(ui, view, entry)).inner {
                step = Some(1);
            }
        }
        if let Some(next) = step.and_then(|offset| neighbour(report, filter, selected, offset)) {
            select(view, next);
        }

        let rows = listed_rows(report, filter);
        if rows.is_empty() {
            return widgets::empty_state(ui, "No line fits this filter.");
        }
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            notice::hint(ui, HINT);
        }
        let mut table = Table::new("Recordings", &COLUMNS, rows.len());
        if std::mem::replace(&mut self.scrolled_to, selected) != selected {
            table.scroll_to = rows.iter().rposition(|row| Some(row.recording.at) == selected);
        }
        let colours = theme::palette(ui);
        let response = table.show(ui, |index| {
            let row = rows[index];
            let entry = dialogue.line(row.recording.at);
            let cells = entry.map(|entry| row.cells(dialogue, entry, &report.language, colours));
            Row { cells: cells.unwrap_or_default(), selected: selected == Some(row.recording.at) }
        });
        if let Some(index) = response.clicked_row {
            select(view, rows[index].recording);
        }
    }
}

fn listed_rows(report: &LanguageReport, filter: Filter) -> Vec<ListedRow<'_>> {
    let mut rows = Vec::new();
    for recording in report.recordings.iter().filter(|recording| filter.admits(recording)) {
        let count = recording.flags.len()
            + usize::from(recording.coverage == Coverage::Stale)
            + usize::from(retake_note(recording).is_some());
        rows.extend((0..count.max(1)).map(|remark| ListedRow { recording, remark }));
    }
    rows
}

/// Finds the listed line before or after the selected one, which a verdict may have taken off the list.
fn neighbour(
    report: &LanguageReport,
    filter: Filter,
    selected: Option<LineAt>,
    offset: isize,
) -> Option<&Recording> {
    let all = &report.recordings;
    let is_listed = |recording: &&Recording| filter.admits(recording);
    match all.iter().position(|recording| Some(recording.at) == selected) {
        Some(index) if offset < 0 => all[..index].iter().rfind(is_listed),
        Some(index) => all[index + 1..].iter().find(is_listed),
        None => all.iter().find(is_listed),
    }
}

/// Selects a line, and plays it if it has a recording.
fn select(view: &mut View, recording: &Recording) {
    if recording.measurement.is_some() {
        view.request(Request::Play(recording.at));
    } else {
        actions::select_line(view, recording.at);
    }
}

fn retake_note(recording: &Recording) -> Option<&str> {
    match &recording.verdict {
        Some(Verdict::Retake(note)) if !note.is_empty() => Some(note),
        _ => None,
    }
}

impl ListedRow<'_> {
    /// Returns its cells, in the order of [`COLUMNS`].
    fn cells(
        self,
        dialogue: &Dialogue,
        entry: ScriptLine,
        language: &str,
        colours: &Palette,
    ) -> Vec<Cell> {
        let Self { recording, remark } = self;
        let version = entry.line.version(language);
        let mut cells = Vec::new();
        if remark == 0 {
            cells.extend([
                Cell::plain(&entry.line.id),
                Cell::plain(dialogue.voices.name_of(entry.context.speaker)),
                take_cell(recording.coverage, version, colours),
            ]);
            cells.extend(figures(recording).map(|text| Cell::coloured(text, colours.subdued)));
        }
        cells.resize_with(COLUMNS.len() - 1, || Cell::plain(""));
        cells.push(match remarks(recording, version).nth(remark) {
            Some(remark) => Cell::coloured(remark, colours.warning),
            None => Cell::plain(&version.text),
        });
        cells
    }
}

/// Gives the chosen take's number if there are several, and the verdict on it. Whatever keeps the
/// line from counting as recorded is said in place of the verdict.
fn take_cell(coverage: Coverage, version: &Version, colours: &Palette) -> Cell {
    let number = match version.takes.len() {
        0 | 1 => String::new(),
        count => format!("{}/{count} ", version.chosen + 1),
    };
    let (word, colour) = match version.verdict().filter(|_| coverage == Coverage::Recorded) {
        Some(Verdict::Unreviewed) => ("to review".to_owned(), colours.subdued),
        Some(Verdict::Approved) => ("approved".to_owned(), colours.green),
        Some(Verdict::Retake(_)) => ("retake".to_owned(), colours.warning),
        None => (coverage.to_string(), colours.coverage(coverage)),
    };
    Cell::coloured(number + &word, colour)
}

fn remarks(recording: &Recording, version: &Version) -> impl Iterator<Item = String> {
    let stale_take = version.take().filter(|_| recording.coverage == Coverage::Stale);
    let recorded_as = stale_take.map(|take| format!("recorded as \"{}\"", take.text));
    let note = retake_note(recording).map(|note| format!("retake: {note}"));
    recorded_as.into_iter().chain(recording.flags.iter().cloned()).chain(note)
}

/// Returns the file's length, loudness and true peak. Without a loudness, no peak is given. A
/// loudness that was not measured quite by the standard is marked as rough.
fn figures(recording: &Recording) -> [String; 3] {
    let Some(measurement) = recording.measurement else { return Default::default() };
    let length = format!("{:.2}", measurement.length);
    let Some(loudness) = measurement.loudness else {
        return [length, String::new(), String::new()];
    };
    let loudness = match measurement.caveat() {
        Some(_) => format!("~{}", format_number(loudness, 0)),
        None => format_number(loudness, 1),
    };
    [length, loudness, format_number(measurement.true_peak.0, 1)]
}
