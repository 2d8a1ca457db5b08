//! Exports the game's code, with the selected profile's settings or with the dialogue.

use super::file_picker::FileQuestion;
use super::operation;
use crate::doppler::{Profile, Smoothing, Target};
use crate::entity::Id;
use crate::ops::export::GameExport;
use crate::project::ExportContent;
use crate::ui::state::{Choices, Dialog, Space, View};
use crate::ui::widgets::{Answer, Buttons, Choice, Form, modal};

pub fn open(view: &mut View) {
    match (view.selection.space, view.selection.profile) {
        (Space::Dialogue, _) => view.show(CodeExport::Dialogue),
        (Space::Doppler, Some(profile)) => view.show(CodeExport::Profile(profile)),
        (Space::Doppler, None) => {}
    }
}

enum CodeExport {
    Profile(Id<Profile>),
    Dialogue,
}

impl Dialog for CodeExport {
    fn show(self: Box<Self>, view: &mut View, choices: &mut Choices) -> Option<Box<dyn Dialog>> {
        let (title, data, profile) = match *self {
            Self::Profile(id) => {
                let profile = view.project.profiles.get(id)?;
                (format!("Code for \"{}\"", profile.name), "settings", Some(profile))
            }
            Self::Dialogue => ("Code for the dialogue".to_owned(), "lines", None),
        };
        let language = &mut choices.code_language;
        let answer = modal(view.ctx, &title, |ui| {
            ui.label(format!(
                "This writes a folder for your programmer, with the code, a guide and a \
                 self-check. The {data} are in a file of their own, so you can export them \
                 again without touching the code."
            ));
            ui.add_space(4.0);
            Form::show(ui, |form| {
                let help = "Chooses the programming language. The dialogue and any number of \
                    profiles can share one folder.";
                form.choice("Language", language, help);
                form.note(&language.help());
                if let Some(profile) = profile {
                    let help = "The profile's target decides where the pitch is smoothed, so that \
                        it is never smoothed twice.";
                    form.fact("Smoothing", who_smooths(profile), help);
                }
            });
            Buttons::confirm("Choose folder…").show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(()) => {
                let content = match *self {
                    Self::Profile(profile) => ExportContent::Code { profile, language: *language },
                    Self::Dialogue => ExportContent::DialogueCode(*language),
                };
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
