//! Exporting the game's code, redoing the remembered exports, and how an export went.

use egui::{Context, Label, RichText, ScrollArea};

use crate::doppler::{Profile, Smoothing, Target};
use crate::project::{CodeLanguage, Project};
use crate::ui::widgets::{self, Answer, Choice, Form, buttons, modal};

pub fn code(
    ctx: &Context,
    profile: Option<&Profile>,
    language: &mut CodeLanguage,
) -> Option<Answer> {
    let Some(profile) = profile else { return Some(Answer::Cancel) };
    modal(ctx, &format!("Code for \"{}\"", profile.name), |ui| {
        ui.label("A folder for your programmer: the code, a guide and a self-check. The settings are a file of their own, which you can export again without them.");
        ui.add_space(4.0);
        Form::show(ui, |form| {
            form.choice("Language", language, "Many profiles can share one folder.");
            form.note(&language.help(), false);
            let smoother = match profile.target {
                _ if profile.smoothing == Smoothing::None => "None",
                Target::Wwise => "By Wwise, so not in the code",
                _ => "In the code",
            };
            form.fact(
                "Smoothing",
                smoother,
                "It follows the profile's target, and is never done twice.",
            );
        });
        buttons(ui, Some("Choose folder…"), &[])
    })
}

/// Also returns the index of one that is to be forgotten.
pub fn remembered(ctx: &Context, project: &Project) -> (Option<Answer>, Option<usize>) {
    let mut forgotten = None;
    let answer = modal(ctx, "Export all again", |ui| {
        if project.exports.is_empty() {
            ui.label("Nothing is remembered yet. Export a curve, code, or dialogue for a game, and it will be listed here.");
            return buttons(ui, Some("OK"), &[]);
        }
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for (index, export) in project.exports.iter().enumerate() {
                widgets::bar(ui, |ui| {
                    widgets::from_right(ui, |ui| {
                        if widgets::flat_button(
                            ui,
                            false,
                            "Forget",
                            "No longer redo this one. Its files stay.",
                        )
                        .clicked()
                        {
                            forgotten = Some(index);
                        }
                        let name = Label::new(
                            RichText::new(crate::files::file_name(&export.output)).weak(),
                        );
                        ui.add(name.truncate()).on_hover_text(export.output.display().to_string());
                        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                            ui.add(Label::new(export.content.describe(project)).truncate())
                        });
                    });
                });
            }
        });
        buttons(ui, Some("Export all"), &[])
    });
    (answer, forgotten)
}
