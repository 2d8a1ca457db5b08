//! Exports the game's code, with the selected profile's settings.

use super::file_picker::FileQuestion;
use super::operation;
use crate::doppler::{Profile, Smoothing, Target};
use crate::entity::Id;
use crate::ops::export::GameExport;
use crate::project::ExportContent;
use crate::ui::state::{Choices, Dialog, View};
use crate::ui::widgets::{Answer, Buttons, Choice, Form, modal};

pub fn open(view: &mut View) {
    if let Some(profile) = view.selection.profile {
        view.show(CodeExport { profile });
    }
}

struct CodeExport {
    profile: Id<Profile>,
}

impl Dialog for CodeExport {
    fn show(self: Box<Self>, view: &mut View, choices: &mut Choices) -> Option<Box<dyn Dialog>> {
        let profile = view.project.profiles.get(self.profile)?;
        let language = &mut choices.code_language;
        let answer = modal(view.ctx, &format!("Code for \"{}\"", profile.name), |ui| {
            ui.label(
                "A folder for your programmer: the code, a guide and a self-check. The settings are \
                 a file of their own, which you can export again without them.",
            );
            ui.add_space(4.0);
            Form::show(ui, |form| {
                form.choice("Language", language, "Many profiles can share one folder.");
                form.note(&language.help());
                let help = "It follows the profile's target, and is never done twice.";
                form.fact("Smoothing", who_smooths(profile), help);
            });
            Buttons::confirm("Choose folder…").show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(()) => {
                let content = ExportContent::Code { profile: self.profile, language: *language };
                FileQuestion::folder("Choose a folder for the code").ask(view, |path, view| {
                    operation::export(view, &path, GameExport { content, output: path.clone() });
                });
            }
            Answer::Cancelled => {}
        }
        None
    }
}

fn who_smooths(profile: &Profile) -> &'static str {
    match profile.target {
        _ if profile.smoothing == Smoothing::None => "None",
        Target::Wwise => "By Wwise, so not in the code",
        _ => "In the code",
    }
}
