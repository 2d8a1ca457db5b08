//! The bottom line: what the pointer can do where it is, what is running, and how the last action went.

use egui::{Align, Label, Layout, RichText, Ui};

use crate::ui::state::{Activity, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Icon, notice};

const DEFAULT_HINT: &str = "Space plays  ·  Drop a sound, a position log, a script or a folder of recordings on the window  ·  F1 lists the keys";

pub fn show(ui: &mut Ui, view: &View) {
    let hint = notice::take_hint(ui).unwrap_or(DEFAULT_HINT);
    widgets::from_right(ui, |ui| {
        for activity in &view.activities {
            if widgets::is_slow(ui, activity.started_at) {
                show_activity(ui, activity);
            }
        }
        show_notice(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(hint).small().weak()).truncate());
        });
    });
}

/// Shows a task's progress. Cancel is offered only while it would stop the work.
fn show_activity(ui: &mut Ui, Activity { name, progress, .. }: &Activity) {
    let help = "Stop. No file is left half written.";
    if progress.can_cancel() && widgets::flat_button(ui, false, "Cancel", help).clicked() {
        progress.cancel();
    }
    widgets::progress_bar(ui, 120.0, progress.share());
    let text = if progress.is_cancelled() { "Stopping…" } else { name };
    ui.label(RichText::new(text).small());
}

fn show_notice(ui: &mut Ui) {
    let notice = notice::latest(ui);
    let seconds_left = notice.expires_at - ui.input(|input| input.time);
    if seconds_left <= 0.0 {
        return;
    }
    ui.request_repaint_after_secs(seconds_left as f32);
    let colours = theme::palette(ui);
    let colour = if notice.is_refusal { colours.warning } else { colours.strong };
    ui.add(Label::new(RichText::new(&notice.text).small().color(colour)).truncate());
    if notice.is_refusal {
        Icon::Warning.show(ui, colour);
    }
}
