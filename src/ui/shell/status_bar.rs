//! The bottom line: what the pointer can do where it is, and how the last action went.

use egui::{Label, ProgressBar, RichText, Ui};

use crate::ops::Progress;
use crate::ui::theme;
use crate::ui::widgets::{self, Icon, notice};

/// `work` is what is running, if anything is.
pub fn show(ui: &mut Ui, work: Option<(&str, Option<&Progress>)>) {
    let colours = theme::palette(ui);
    let hint = notice::take_hint(ui);
    let notice = notice::latest(ui);
    let left = notice.expires_at - ui.input(|input| input.time);
    widgets::from_right(ui, |ui| {
        if let Some((name, progress)) = work {
            if let Some(progress) = progress {
                if widgets::flat_button(ui, false, "Cancel", "Stop, and write nothing.").clicked() {
                    progress.cancel();
                }
                ui.add(
                    ProgressBar::new(progress.share().unwrap_or(0.0))
                        .desired_width(120.0)
                        .desired_height(6.0)
                        .fill(colours.accent),
                );
            }
            ui.label(RichText::new(name).small());
        } else if left > 0.0 {
            ui.request_repaint_after_secs(left as f32);
            let colour = if notice.is_refusal { colours.warning } else { colours.strong };
            ui.add(Label::new(RichText::new(&notice.text).small().color(colour)).truncate());
            if notice.is_refusal {
                Icon::Warning.show(ui, colour);
            }
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let text = hint.unwrap_or(
                "Space plays  ·  Drop a project, a sound, a table or a folder of recordings on the window",
            );
            ui.add(Label::new(RichText::new(text).small().weak()).truncate());
        });
    });
}
