//! Questions and messages that stop the work until they are answered.

use egui::Context;

use super::App;
use super::file_actions::{Leaving, Purpose};
use super::safekeeping::Hazard;
use crate::doppler::World;
use crate::entity::Id;
use crate::ops::Place;
use crate::project::Edit;
use crate::ui::dialogs::command_palette::Palette;
use crate::ui::dialogs::import_curve::CurveImport;
use crate::ui::dialogs::push::PushDialog;
use crate::ui::dialogs::review::Review;
use crate::ui::dialogs::{exports, shortcuts};
use crate::ui::state::{Request, Space};
use crate::ui::widgets::{self, Answer, Choice, buttons, modal, notice};
use crate::units::number;

pub enum Dialog {
    Message {
        title: &'static str,
        text: String,
    },
    Unsaved(Leaving),
    Hazard(Hazard),
    /// The new units per metre.
    Units(f64),
    Review(Box<Review>),
    ImportCurve(Box<CurveImport>),
    ExportCurve,
    Push(Box<PushDialog>),
    ExportCode,
    ExportAgain,
    ExportDialogue,
    Render,
    Palette(Palette),
    Shortcuts,
}

impl Dialog {
    pub fn is_busy(&self) -> bool {
        match self {
            Self::Review(review) => review.is_busy(),
            Self::Push(push) => push.is_busy(),
            _ => false,
        }
    }
}

impl App {
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let Some(answer) = self.ask(ctx, &mut dialog) else {
            self.dialog = Some(dialog);
            return;
        };
        match (dialog, answer) {
            (Dialog::Push(dialog), _) => {
                (self.preferences.wwise_url, self.curve_export.object) =
                    (dialog.push.url.clone(), dialog.push.object.clone());
                if let Some(edit) = dialog.into_edit() {
                    self.apply(edit);
                }
            }
            (Dialog::Message { .. } | Dialog::Shortcuts, _) | (_, Answer::Cancel) => {}
            (Dialog::Palette(palette), _) => {
                palette.chosen().into_iter().for_each(|it| self.act(Request::Command(it)))
            }
            (Dialog::Hazard(hazard), _) => self.settle_hazard(hazard, answer),
            (Dialog::Unsaved(leaving), Answer::Yes) => self.save(Some(leaving)),
            (Dialog::Unsaved(leaving), _) => self.leave(leaving),
            (Dialog::Units(units), Answer::Yes) => {
                self.apply(Edit::new("Convert units", move |project| project.convert_units(units)));
            }
            (Dialog::Units(units), _) => {
                self.apply(Edit::new("Change units", move |project| {
                    project.world.units_per_metre = units
                }));
            }
            (Dialog::ImportCurve(import), _) => {
                let name = import.profile.clone();
                if let Some(import) = import.into_operation(Id::random()) {
                    self.conclude(crate::ops::Operation::run(
                        import,
                        &crate::ops::Inputs::of(&self.document),
                        &Default::default(),
                    ));
                }
                if let Some((id, _)) = self.document.project().profiles.named(&name) {
                    self.go_to(Place::Profile(id));
                }
            }
            (Dialog::ExportCurve, Answer::Yes) => self.choose_file(Purpose::ExportCurve),
            (Dialog::ExportCurve, _) => self.open_push_dialog(),
            (Dialog::ExportCode, _) => self.choose_file(Purpose::ExportCode),
            (Dialog::ExportAgain, _) => self.export_again(),
            (Dialog::Review(review), _) => {
                if let Some(language) = review.language() {
                    self.direction.language = language;
                }
                if let Some((edit, summary)) = review.into_edit() {
                    self.apply(edit);
                    self.act(Request::Space(Space::Dialogue));
                    notice::confirm(ctx, summary);
                }
            }
            (Dialog::ExportDialogue, _) => self.choose_file(Purpose::ExportDialogue),
            (Dialog::Render, _) => self.choose_file(Purpose::Render),
        }
    }

    fn ask(&mut self, ctx: &Context, dialog: &mut Dialog) -> Option<Answer> {
        let project = self.document.project();
        match dialog {
            Dialog::Message { title, text } => modal(ctx, title, |ui| {
                ui.add(egui::Label::new(widgets::sentence(text)).selectable(true));
                buttons(ui, Some("OK"), &[])
            }),
            Dialog::Palette(palette) => palette.show(ctx),
            Dialog::Shortcuts => shortcuts::show(ctx),
            Dialog::Hazard(hazard) => hazard.ask(ctx, self.document.is_unsaved()),
            Dialog::Unsaved(_) => modal(ctx, "Save your changes?", |ui| {
                ui.label(format!(
                    "\"{}\" has changes that will be lost if you do not save them.",
                    self.name()
                ));
                buttons(ui, Some("Save"), &["Don't save"])
            }),
            &mut Dialog::Units(units_per_metre) => modal(ctx, "Convert the paths?", |ui| {
                let unit = World { units_per_metre, ..project.world }.length_unit();
                let was = project.world.length_unit().after("10");
                let becomes =
                    unit.after(&number(10.0 * units_per_metre / project.world.units_per_metre, 3));
                ui.label(format!(
                    "Convert them, and {was} becomes {becomes}: everything sounds the same."
                ));
                ui.label(format!(
                    "Keep the numbers, and {was} becomes {}: you hear the mismatch.",
                    unit.after("10")
                ));
                ui.weak("Position logs always keep their numbers.");
                buttons(ui, Some("Convert"), &["Keep the numbers"])
            }),
            Dialog::ExportCurve => {
                let Some(profile) = self.selection.profile(project) else {
                    return Some(Answer::Cancel);
                };
                self.curve_export.show(ctx, profile)
            }
            Dialog::ImportCurve(import) => import.show(ctx, project),
            Dialog::Push(push) => push.show(ctx, crate::ops::Inputs::of(&self.document)),
            Dialog::ExportCode => {
                exports::code(ctx, self.selection.profile(project), &mut self.code_language)
            }
            Dialog::ExportAgain => {
                let (answer, forgotten) = exports::remembered(ctx, project);
                if let Some(index) = forgotten {
                    self.apply(Edit::new("Forget export", move |project| {
                        _ = project.exports.remove(index)
                    }));
                }
                answer
            }
            Dialog::Review(review) => modal(ctx, &review.title(), |ui| {
                review.show(ui, project);
                buttons(ui, review.can_apply().then_some("Apply"), &[])
            }),
            Dialog::ExportDialogue => modal(ctx, "Export the dialogue", |ui| {
                self.dialogue_export.show(ui, &project.dialogue);
                buttons(ui, Some("Export…"), &[])
            }),
            Dialog::Render => {
                let Some(name) = self.rendered_name() else { return Some(Answer::Cancel) };
                let model = if self.transport.comparing {
                    "The ghost"
                } else {
                    self.transport.model.label()
                };
                modal(ctx, &format!("Render \"{name}\""), |ui| {
                    self.render.show(ui, model);
                    buttons(ui, Some("Render…"), &[])
                })
            }
        }
    }
}
