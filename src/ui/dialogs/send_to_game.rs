//! Puts the project into a game, as that engine's package.

use std::path::PathBuf;

use super::file_picker::FileQuestion;
use super::operation;
use crate::files;
use crate::ops::export::{GameExport, folder_warning};
use crate::project::{Engine, ExportContent, Project};
use crate::ui::state::{Choices, Dialog, Space, View};
use crate::ui::widgets::{Answer, Buttons, Form, modal};
use crate::units::counted;

/// Starts with the engine of the package that the project remembers, if it remembers one.
pub fn open(view: &mut View) {
    let engine = sent_packages(view.project).next().map(|(engine, _)| engine);
    view.show(SendToGame { engine: engine.unwrap_or_default() });
}

struct SendToGame {
    engine: Engine,
}

/// Where the package is to go.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    SameGame,
    ChosenFolder,
}

impl Dialog for SendToGame {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let project = view.project;
        let game = sent_packages(project).find(|(engine, _)| *engine == self.engine);
        let game = game.map(|(_, folder)| folder.clone());
        let answer = modal(view.ctx, "Send to game", |ui| {
            ui.label(
                "Your work goes into the game's folder, with nodes that play it. \
                 You do not need to write any code.",
            );
            ui.add_space(4.0);
            Form::show(ui, |form| {
                let help = "Chooses the game's engine. The game's own files are not touched.";
                form.choice("Engine", &mut self.engine, help);
                let help = "The emitters' sounds and the lines' takes go too. A shot is baked \
                    once it has settings from Render to WAV.";
                form.fact("Sends", &contents(project), help);
                if let Some(game) = &game {
                    form.fact("Game", &files::file_name(game), &game.display().to_string());
                }
                form.note(match view.selection.space {
                    Space::Doppler => next_step(self.engine),
                    Space::Dialogue => next_step_for_dialogue(self.engine),
                });
            });
            let buttons = match game {
                Some(_) => Buttons::main("Send", Destination::SameGame)
                    .or("Another folder…", Destination::ChosenFolder),
                None => Buttons::main("Choose folder…", Destination::ChosenFolder),
            };
            buttons.show(ui)
        });
        match (answer, game) {
            (Answer::Pending, _) => return Some(self),
            (Answer::Chosen(Destination::SameGame), Some(game)) => check(view, self.engine, game),
            (Answer::Chosen(_), _) => choose_folder(view, self.engine),
            (Answer::Cancelled, _) => {}
        }
        None
    }
}

fn choose_folder(view: &mut View, engine: Engine) {
    let question = FileQuestion::folder("Choose the game's top folder");
    question.ask(view, move |folder, view| check(view, engine, folder));
}

/// Sends the package, but asks first if the folder does not look like a game's.
fn check(view: &mut View, engine: Engine, folder: PathBuf) {
    match folder_warning(engine, &folder) {
        Some(warning) => view.show(DoubtfulFolder { engine, folder, warning }),
        None => send(view, engine, folder),
    }
}

fn send(view: &mut View, engine: Engine, folder: PathBuf) {
    let export = GameExport { content: ExportContent::Package(engine), output: folder.clone() };
    operation::export(view, &folder, export);
}

struct DoubtfulFolder {
    engine: Engine,
    folder: PathBuf,
    warning: String,
}

enum Decision {
    ChooseAgain,
    SendAnyway,
}

impl Dialog for DoubtfulFolder {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = modal(view.ctx, "Is this the game's folder?", |ui| {
            ui.label(format!("{}.", self.warning));
            Buttons::main("Another folder…", Decision::ChooseAgain)
                .or("Send anyway", Decision::SendAnyway)
                .show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(Decision::SendAnyway) => send(view, self.engine, self.folder),
            Answer::Chosen(Decision::ChooseAgain) => choose_folder(view, self.engine),
            Answer::Cancelled => {}
        }
        None
    }
}

/// Returns the engine and the folder of each package that the project remembers, the newest first.
fn sent_packages(project: &Project) -> impl Iterator<Item = (Engine, &PathBuf)> {
    project.exports.iter().rev().filter_map(|export| match export.content {
        ExportContent::Package(engine) => Some((engine, &export.output)),
        _ => None,
    })
}

fn contents(project: &Project) -> String {
    let bakes = project.shots.values().filter(|shot| shot.bake.is_some()).count();
    let lines = project.dialogue.uncut_lines().count();
    let counts = [(project.profiles.len(), "profile"), (bakes, "bake"), (lines, "line")];
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    let named: Vec<_> = present.map(|(count, noun)| counted(count, noun)).collect();
    format!("{}, with all sounds and settings", named.join(", "))
}

fn next_step(engine: Engine) -> &'static str {
    match engine {
        Engine::Godot => {
            "In Godot, add a PassbyEmitter3D under an AudioStreamPlayer3D, and pick its profile and \
             attenuation. passby/sample.tscn has one that is set up."
        }
        Engine::Unity => {
            "In Unity, add a Passby Emitter beside an Audio Source, and pick its profile and \
             attenuation. Assets/Passby has a sample scene."
        }
        Engine::Unreal => {
            "In Unreal, build the plug-in, and run Passby/import_passby.py from the Tools menu. \
             Then add a Passby Emitter beside an Audio Component."
        }
    }
}

fn next_step_for_dialogue(engine: Engine) -> &'static str {
    match engine {
        Engine::Godot => {
            "In Godot, add a PassbyDialogue node, and pick passby/dialogue.tres as its data. \
             passby/sample_dialogue.tscn plays your first scene."
        }
        Engine::Unity => {
            "In Unity, add a Passby Dialogue component, and pick its data. Assets/Passby has a \
             sample that plays your first scene."
        }
        Engine::Unreal => {
            "In Unreal, build the plug-in, and run Passby/import_passby.py from the Tools menu. \
             Then add a Passby Dialogue component, and pick its data."
        }
    }
}
