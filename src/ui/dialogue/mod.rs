//! The Dialogue workspace.

mod inspector;
mod line_table;
mod matrix;
mod recordings;
mod scene_player;
pub mod timeline;
pub mod tree;

use egui::{CentralPanel, Ui};

use super::state::{Command, Request, Tab, View};
use super::theme;
use super::widgets::{self, Choice, choice};
use crate::dialogue::{Coverage, Dialogue, Direction, Wave};
use crate::entity::Id;

/// What the workspace remembers that is not part of the project.
#[derive(Default)]
pub struct Workspace {
    table: line_table::LineTable,
    matrix: matrix::Matrix,
    player: scene_player::ScenePlayer,
    recordings: recordings::Recordings,
}

impl Workspace {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        CentralPanel::default().frame(theme::padded()).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            header(ui, view);
            match view.selection.tab {
                Tab::Lines => self.table.show(ui, view),
                Tab::Matrix => self.matrix.show(ui, view),
                Tab::Scene => self.player.show(ui, view),
                Tab::Recordings => self.recordings.show(ui, view),
            }
        });
    }

    pub fn inspector(&mut self, ui: &mut Ui, view: &mut View) {
        inspector::show(ui, view, &self.table.selected(view));
    }
}

fn header(ui: &mut Ui, view: &mut View) {
    widgets::bar(ui, |ui| {
        let mut tab = view.selection.tab;
        if widgets::tabs(ui, &mut tab) {
            view.request(Request::Tab(tab));
        }
        widgets::from_right(ui, |ui| {
            for command in [Command::LinkFolder, Command::ImportSheet] {
                if ui.button(command.label()).on_hover_text(command.tooltip(ui)).clicked() {
                    view.run(command);
                }
            }
            let languages =
                view.dialogue().languages.iter().map(|it| (it.clone(), it.clone(), String::new()));
            let (response, language) =
                choice(ui, "Language", 64.0, &view.direction.language, languages);
            response.on_hover_text("The language that you see, edit and hear.");
            if let Some(language) = language {
                view.request(Request::Direct(Direction { language, ..view.direction.clone() }));
            }
            widgets::caption(ui, "Language");
        });
    });
}

fn coverage_colour(coverage: Coverage, colours: &theme::Palette) -> egui::Color32 {
    match coverage {
        Coverage::Missing => colours.error,
        Coverage::Stale => colours.warning,
        Coverage::Recorded => colours.green,
        Coverage::NotNeeded => colours.subdued,
    }
}

/// Its name and how it starts, since many waves are never given a name.
fn wave_label(wave: &Wave, language: &str) -> String {
    const MAX_LETTERS: usize = 36;
    let first = wave.contexts.iter().flat_map(|context| &context.lines).next();
    let text = first.map_or("", |line| &line.version(language).text).replace('\n', " ");
    match text.char_indices().nth(MAX_LETTERS) {
        _ if text.is_empty() => wave.name.clone(),
        Some((end, _)) => format!("{}: {}…", wave.name, &text[..end]),
        None => format!("{}: {text}", wave.name),
    }
}

/// For a drop-down.
fn wave_options(dialogue: &Dialogue) -> impl Iterator<Item = (Id<Wave>, String, String)> {
    let label = |wave| wave_label(wave, dialogue.source_language());
    dialogue.waves.iter().map(move |(id, wave)| (id, label(wave), String::new()))
}
