//! Coverage in each language, every file's figures, and the review of takes.

mod filter;
mod keys;
mod orphans;
mod review;
mod table;

use egui::{Label, RichText, Ui, vec2};

use self::filter::Filter;
use self::orphans::OrphanTable;
use self::table::RecordingTable;
use crate::dialogue::{Coverage, Direction};
use crate::ops::dialogue::{LanguageReport, accept_takes, minor_changes};
use crate::ui::dialogue::first_step;
use crate::ui::state::{Request, View};
use crate::ui::{theme, widgets};
use crate::units::counted;

/// The filters and the buttons need this many points at their usual padding.
const ROOMY_BAR_WIDTH: f32 = 820.0;
const TALLY_BAR_WIDTH: f32 = 100.0;

/// The Recordings tab.
#[derive(Default)]
pub struct Recordings {
    filter: Filter,
    table: RecordingTable,
    orphans: OrphanTable,
}

impl Recordings {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let dialogue = view.dialogue();
        // A linked folder has orphans to list, even before there are any lines.
        if dialogue.waves.is_empty() && dialogue.delivery.folders.is_empty() {
            let purpose = "Once you have lines, this is where you check and approve their takes.";
            return first_step::offer(ui, view, purpose);
        }
        widgets::bar(ui, |ui| {
            widgets::tighten_buttons(ui, ROOMY_BAR_WIDTH);
            widgets::tabs(ui, &mut self.filter);
            widgets::from_right(ui, |ui| buttons(ui, view));
        });
        // A report from before there were any lines would say that there are none.
        let report = view.recordings.report.filter(|report| {
            !report.dialogue.waves.is_empty() || report.dialogue.is_same(dialogue)
        });
        let Some(report) = report else {
            let advice = if view.recordings.is_stopped {
                "Measuring was stopped. Click Refresh to start it again."
            } else {
                "Measuring the recordings…"
            };
            return widgets::empty_state(ui, advice);
        };
        let current = &view.direction.language;
        for report in &report.languages {
            if tally_row(ui, report, report.language == *current) {
                let language = report.language.clone();
                let direction = Direction { language, ..view.direction.clone() };
                view.request(Request::Direct(direction));
            }
        }
        ui.add_space(6.0);
        let shown = report.languages.iter().find(|report| report.language == *current);
        // The report's dialogue is the one that was measured, which may be behind the project's.
        match shown {
            Some(shown) if self.filter == Filter::Orphans => {
                self.orphans.show(ui, view, &report.dialogue, shown);
            }
            Some(shown) => self.table.show(ui, view, &report.dialogue, shown, self.filter),
            None => {}
        }
    }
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
    if ui.button("Refresh").on_hover_text("Read and measure the files again.").clicked() {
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
fn tally_row(ui: &mut Ui, report: &LanguageReport, is_current: bool) -> bool {
    let LanguageReport { language, tally, usual_format, .. } = report;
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
        if let Some(format) = usual_format {
            let label = Label::new(RichText::new(format.to_string()).weak()).truncate();
            let help = "Most of this language's files have this format. The table names any other.";
            widgets::from_right(ui, |ui| ui.add(label).on_hover_text(help));
        }
        button.on_hover_text("List this language's recordings.")
    });
    row.inner.clicked()
}
