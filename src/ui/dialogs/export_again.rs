//! Lists the exports that the project remembers, and redoes them.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::{operation, report};
use crate::files;
use crate::ops::export::ExportAgain;
use crate::project::RememberedExport;
use crate::ui::state::{Choices, Dialog, TaskKind, View};
use crate::ui::widgets::{self, Answer, Buttons, modal};

pub fn open(view: &mut View) {
    view.show(RememberedExports);
}

struct RememberedExports;

impl Dialog for RememberedExports {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let exports = &view.project.exports;
        let answer = modal(view.ctx, "Export all again", |ui| {
            if exports.is_empty() {
                ui.label(
                    "Nothing is remembered yet. Export a curve, code or dialogue for a game, or \
                     render a shot, and it will be listed here.",
                );
                return Buttons::dismiss("OK").show(ui);
            }
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for export in exports {
                    widgets::bar(ui, |ui| widgets::from_right(ui, |ui| row(ui, view, export)));
                }
            });
            Buttons::confirm("Export all").show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(()) if !exports.is_empty() => {
                let name = "Exporting".to_owned();
                // Whether the game needs a new build is worth a dialog, even when all went well.
                operation::run(view, TaskKind::Write, name, ExportAgain, |outcome, view| {
                    report::in_full(view, report::EXPORT_TITLES, outcome);
                });
            }
            Answer::Chosen(()) | Answer::Cancelled => {}
        }
        None
    }
}

/// Shows one export, from right to left.
fn row(ui: &mut Ui, view: &mut View, export: &RememberedExport) {
    let help = "Takes this export off the list. Its files are not deleted.";
    if widgets::flat_button(ui, false, "Forget", help).clicked() {
        let forgotten = export.clone();
        view.edit("Forget export", move |project| {
            project.exports.retain(|export| *export != forgotten)
        });
    }
    let name = Label::new(RichText::new(files::file_name(&export.output)).weak());
    ui.add(name.truncate()).on_hover_text(export.output.display().to_string());
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(export.describe(view.project)).truncate());
    });
}
