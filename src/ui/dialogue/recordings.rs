//! Coverage in each language, and every file's figures.

use egui::{Ui, vec2};
use strum::{EnumMessage, VariantArray};

use crate::dialogue::{Coverage, Dialogue, Direction};
use crate::ops::Place;
use crate::ops::dialogue::{LanguageReport, Orphan, Recording, Tally, accept_takes, minor_changes};
use crate::ui::state::{Request, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Cell, Table};
use crate::units::{counted, format_number};

const COLUMNS: [(&str, f32); 8] = [
    ("Line", 1.15),
    ("Speaker", 1.3),
    ("State", 0.95),
    ("Length", 0.65),
    ("Format", 1.95),
    ("LUFS", 0.6),
    ("dBTP", 0.6),
    ("Remarks, or the text", 2.5),
];

#[derive(Clone, Copy, Default, PartialEq, EnumMessage, VariantArray)]
enum Shown {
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

#[derive(Default)]
pub struct Recordings {
    shown: Shown,
}

impl Recordings {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        self.toolbar(ui, view);
        let Some(report) = view.recordings.report else {
            return widgets::empty_state(
                ui,
                if view.recordings.is_stopped {
                    "Stopped. Refresh measures the recordings."
                } else {
                    "Measuring the recordings…"
                },
            );
        };
        for LanguageReport { language, tally, .. } in &report.languages {
            if tally_row(ui, language, *tally, *language == view.direction.language) {
                view.request(Request::Direct(Direction {
                    language: language.clone(),
                    ..view.direction.clone()
                }));
            }
        }
        ui.add_space(6.0);
        let Some(LanguageReport { language, recordings, orphans, .. }) =
            report.languages.iter().find(|report| report.language == view.direction.language)
        else {
            return;
        };
        let colours = theme::palette(ui);
        if self.shown == Shown::Orphans {
            Table::new("Orphans", &[("File", 3.0), ("Perhaps meant for", 1.0)], orphans.len())
                .show(ui, |index| {
                    let Orphan { file, near } = &orphans[index];
                    (
                        vec![
                            (file.display().to_string(), None),
                            (near.clone().unwrap_or_default(), None),
                        ],
                        false,
                    )
                });
            return;
        }
        let rows: Vec<_> = recordings
            .iter()
            .filter(|it| match self.shown {
                Shown::Missing => it.coverage == Coverage::Missing,
                Shown::Stale => it.coverage == Coverage::Stale,
                Shown::Flagged => !it.flags.is_empty(),
                Shown::All | Shown::Orphans => true,
            })
            .collect();
        let clicks = Table::new("Recordings", &COLUMNS, rows.len()).show(ui, |index| {
            (
                cells(&report.dialogue, language, rows[index], colours),
                view.selection.line == Some(rows[index].at),
            )
        });
        if let Some((row, _)) = clicks.row {
            view.request(if rows[row].measurement.is_some() {
                Request::Play(rows[row].at)
            } else {
                Request::GoTo(Place::Line(rows[row].at))
            });
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, view: &mut View) {
        widgets::bar(ui, |ui| {
            widgets::tabs(ui, &mut self.shown);
            widgets::from_right(ui, |ui| {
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
                let minor: Vec<_> = minor_changes(view.dialogue(), language).collect();
                let help = "These takes are stale only by punctuation, spacing or case. Keep them as they are.";
                if !minor.is_empty()
                    && ui
                        .button(format!("Accept {}", counted(minor.len(), "minor change")))
                        .on_hover_text(help)
                        .clicked()
                {
                    view.request(Request::Edit(accept_takes(minor, language)));
                }
            })
        })
    }
}

/// Returns whether its language was picked.
fn tally_row(ui: &mut Ui, language: &str, tally: Tally, current: bool) -> bool {
    let colours = theme::palette(ui);
    ui.horizontal(|ui| {
        let colour = if current { colours.strong } else { colours.subdued };
        let button = egui::Button::selectable(current, language).truncate();
        let button = ui.add_sized([52.0, theme::ROW_HEIGHT], button);
        let (mut bar, _) = ui.allocate_exact_size(vec2(140.0, 6.0), egui::Sense::hover());
        for (count, coverage) in [
            (tally.recorded, Coverage::Recorded),
            (tally.stale, Coverage::Stale),
            (tally.missing, Coverage::Missing),
        ] {
            bar.set_width(140.0 * count as f32 / tally.needed().max(1) as f32);
            ui.painter().rect_filled(bar, 0.0, super::coverage_colour(coverage, colours));
            bar.min.x = bar.max.x;
        }
        ui.colored_label(colour, tally.to_string());
        button.on_hover_text("List this language's recordings.").clicked()
    })
    .inner
}

fn cells(
    dialogue: &Dialogue,
    language: &str,
    recording: &Recording,
    colours: &theme::Palette,
) -> Vec<Cell> {
    let Some(it) = dialogue.line(recording.at) else { return Vec::new() };
    let figures = recording.measurement.map_or_else(Default::default, |it| {
        let [loudness, peak] = [it.loudness, it.loudness.and(Some(it.true_peak.0))]
            .map(|level| level.map(|level| format_number(level, 1)).unwrap_or_default());
        [format!("{:.2}", it.length), it.format.to_string(), loudness, peak]
    });
    let stale = it.line.version(language).take().filter(|_| recording.coverage == Coverage::Stale);
    let remarks: Vec<_> = stale
        .map(|take| format!("recorded as \"{}\"", take.text))
        .into_iter()
        .chain(recording.flags.iter().cloned())
        .chain(recording.measurement.and_then(|it| it.caveat()).map(str::to_owned))
        .collect();
    let mut cells = vec![
        (it.line.id.clone(), None),
        (dialogue.voices.name_of(it.context.speaker).to_owned(), None),
        (recording.coverage.to_string(), Some(super::coverage_colour(recording.coverage, colours))),
    ];
    cells.extend(figures.map(|text| (text, Some(colours.subdued))));
    cells.push(match remarks.join("; ") {
        remarks if remarks.is_empty() => (it.line.version(language).text.clone(), None),
        remarks => (remarks, Some(colours.warning)),
    });
    cells
}
