//! Coverage in each language, and every file's figures.

use egui::{Ui, vec2};
use strum::{EnumMessage, VariantArray};

use super::actions;
use crate::dialogue::{Coverage, Dialogue, Direction};
use crate::ops::dialogue::{LanguageReport, Orphan, Recording, Tally, accept_takes, minor_changes};
use crate::ui::state::{Request, View};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{self, Cell, Column, Row, Table};
use crate::units::{counted, format_number};

const RECORDING_COLUMNS: [Column; 8] = [
    Column::new("Line", 1.15),
    Column::new("Speaker", 1.3),
    Column::new("State", 0.95),
    Column::new("Length", 0.65),
    Column::new("Format", 1.95),
    Column::new("LUFS", 0.6),
    Column::new("dBTP", 0.6),
    Column::new("Remarks, or the text", 2.5),
];
const ORPHAN_COLUMNS: [Column; 2] =
    [Column::new("File", 3.0), Column::new("Perhaps meant for", 1.0)];
const TALLY_BAR_WIDTH: f32 = 140.0;

#[derive(Clone, Copy, Default, PartialEq, EnumMessage, VariantArray)]
enum Filter {
    /// Every line.
    #[default]
    #[strum(message = "All")]
    All,
    /// Lines with no recording.
    #[strum(message = "Missing")]
    Missing,
    /// Lines whose text has changed since they were recorded.
    #[strum(message = "Stale")]
    Stale,
    /// Files that clip, or stand out in format, loudness or length.
    #[strum(message = "Flagged")]
    Flagged,
    /// Sounds in a linked folder that no line uses.
    #[strum(message = "Orphans")]
    Orphans,
}

impl Filter {
    fn admits(self, recording: &Recording) -> bool {
        match self {
            Self::Missing => recording.coverage == Coverage::Missing,
            Self::Stale => recording.coverage == Coverage::Stale,
            Self::Flagged => !recording.flags.is_empty(),
            Self::All | Self::Orphans => true,
        }
    }
}

/// The Recordings tab.
#[derive(Default)]
pub struct Recordings {
    filter: Filter,
}

impl Recordings {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        widgets::bar(ui, |ui| {
            widgets::tabs(ui, &mut self.filter);
            widgets::from_right(ui, |ui| buttons(ui, view));
        });
        let Some(report) = view.recordings.report else {
            let advice = if view.recordings.is_stopped {
                "Stopped. Refresh measures the recordings."
            } else {
                "Measuring the recordings…"
            };
            return widgets::empty_state(ui, advice);
        };
        let current = &view.direction.language;
        for LanguageReport { language, tally, .. } in &report.languages {
            if tally_row(ui, language, *tally, language == current) {
                let direction = Direction { language: language.clone(), ..view.direction.clone() };
                view.request(Request::Direct(direction));
            }
        }
        ui.add_space(6.0);
        match report.languages.iter().find(|report| report.language == *current) {
            Some(shown) if self.filter == Filter::Orphans => orphan_table(ui, &shown.orphans),
            Some(shown) => self.recording_table(ui, view, &report.dialogue, shown),
            None => {}
        }
    }

    /// `dialogue` is the one that was measured, which may be behind the project's.
    fn recording_table(
        &self,
        ui: &mut Ui,
        view: &mut View,
        dialogue: &Dialogue,
        report: &LanguageReport,
    ) {
        let colours = theme::palette(ui);
        let recordings: Vec<_> =
            report.recordings.iter().filter(|recording| self.filter.admits(recording)).collect();
        let table = Table::new("Recordings", &RECORDING_COLUMNS, recordings.len());
        let response = table.show(ui, |index| Row {
            cells: cells(dialogue, &report.language, recordings[index], colours),
            selected: view.selection.line == Some(recordings[index].at),
        });
        if let Some(index) = response.clicked_row {
            let recording = recordings[index];
            if recording.measurement.is_some() {
                view.request(Request::Play(recording.at));
            } else {
                actions::select_line(view, recording.at);
            }
        }
    }
}

fn orphan_table(ui: &mut Ui, orphans: &[Orphan]) {
    Table::new("Orphans", &ORPHAN_COLUMNS, orphans.len()).show(ui, |index| {
        let Orphan { file, near } = &orphans[index];
        let cells = vec![
            Cell::plain(file.display().to_string()),
            Cell::plain(near.clone().unwrap_or_default()),
        ];
        Row { cells, selected: false }
    });
}

/// Fills the toolbar from right to left.
fn buttons(ui: &mut Ui, view: &mut View) {
    if let Some(progress) = view.recordings.progress {
        if ui.button("Stop").on_hover_text("Stop measuring.").clicked() {
            progress.cancel();
        }
        widgets::progress_bar(ui, 100.0, progress.share());
        return;
    }
    if ui.button("Refresh").on_hover_text("Look at the files again.").clicked() {
        view.request(Request::RefreshRecordings);
    }
    let language = &view.direction.language;
    let lines: Vec<_> = minor_changes(view.dialogue(), language).collect();
    if lines.is_empty() {
        return;
    }
    let label = format!("Accept {}", counted(lines.len(), "minor change"));
    let help = "These takes are stale only by punctuation, spacing or case. Keep them as they are.";
    if ui.button(label).on_hover_text(help).clicked() {
        view.request(Request::Edit(accept_takes(lines, language)));
    }
}

/// Shows how much of a language is recorded. Returns whether the language was clicked.
fn tally_row(ui: &mut Ui, language: &str, tally: Tally, is_current: bool) -> bool {
    let colours = theme::palette(ui);
    let row = ui.horizontal(|ui| {
        let button = egui::Button::selectable(is_current, language).truncate();
        let button = ui.add_sized([52.0, theme::ROW_HEIGHT], button);
        let (mut bar, _) = ui.allocate_exact_size(vec2(TALLY_BAR_WIDTH, 6.0), egui::Sense::hover());
        let mut paint_part = |count: usize, coverage| {
            bar.set_width(TALLY_BAR_WIDTH * count as f32 / tally.needed().max(1) as f32);
            ui.painter().rect_filled(bar, 0.0, colours.coverage(coverage));
            bar.min.x = bar.max.x;
        };
        paint_part(tally.recorded, Coverage::Recorded);
        paint_part(tally.stale, Coverage::Stale);
        paint_part(tally.missing, Coverage::Missing);
        let colour = if is_current { colours.strong } else { colours.subdued };
        ui.colored_label(colour, tally.to_string());
        button.on_hover_text("List this language's recordings.")
    });
    row.inner.clicked()
}

/// Returns a row's cells, in the order of [`RECORDING_COLUMNS`].
fn cells(
    dialogue: &Dialogue,
    language: &str,
    recording: &Recording,
    colours: &Palette,
) -> Vec<Cell> {
    let Some(entry) = dialogue.line(recording.at) else { return Vec::new() };
    let version = entry.line.version(language);
    let mut cells = vec![
        Cell::plain(&entry.line.id),
        Cell::plain(dialogue.voices.name_of(entry.context.speaker)),
        Cell::coloured(recording.coverage.to_string(), colours.coverage(recording.coverage)),
    ];
    cells.extend(figures(recording).map(|text| Cell::coloured(text, colours.subdued)));

    let mut remarks = Vec::new();
    if recording.coverage == Coverage::Stale
        && let Some(take) = version.take()
    {
        remarks.push(format!("recorded as \"{}\"", take.text));
    }
    remarks.extend(recording.flags.iter().cloned());
    if let Some(caveat) = recording.measurement.and_then(|measurement| measurement.caveat()) {
        remarks.push(caveat.to_owned());
    }
    cells.push(if remarks.is_empty() {
        Cell::plain(&version.text)
    } else {
        Cell::coloured(remarks.join("; "), colours.warning)
    });
    cells
}

/// Returns the file's length, format, loudness and true peak. Without a loudness, no peak is given.
fn figures(recording: &Recording) -> [String; 4] {
    let Some(measurement) = recording.measurement else { return Default::default() };
    let [loudness, peak] = match measurement.loudness {
        Some(loudness) => [loudness, measurement.true_peak.0].map(|level| format_number(level, 1)),
        None => Default::default(),
    };
    [format!("{:.2}", measurement.length), measurement.format.to_string(), loudness, peak]
}
