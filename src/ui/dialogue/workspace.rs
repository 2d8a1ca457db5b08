//! The middle of the Dialogue workspace: its header, and the tab that is selected.

use egui::{CentralPanel, Ui};

use super::inspector;
use super::line_table::LineTable;
use super::matrix::Matrix;
use super::recordings::Recordings;
use super::scene_player::ScenePlayer;
use crate::dialogue::Direction;
use crate::ui::state::{Command, Request, Tab, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Choice, DropDown, DropDownItem};

/// What the workspace remembers that is not part of the project.
#[derive(Default)]
pub struct Workspace {
    table: LineTable,
    matrix: Matrix,
    player: ScenePlayer,
    recordings: Recordings,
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

    pub fn show_inspector(&self, ui: &mut Ui, view: &mut View) {
        inspector::show(ui, view, &self.table.selected_lines(view));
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
            language_picker(ui, view);
            widgets::caption(ui, "Language");
        });
    });
}

fn language_picker(ui: &mut Ui, view: &mut View) {
    let items = view.dialogue().languages.iter().map(|name| DropDownItem::new(name.clone(), name));
    let help = "The language that you see, edit and hear.";
    let picked = DropDown::new("Language", 64.0).pick(ui, &view.direction.language, items, help);
    if let Some(language) = picked {
        view.request(Request::Direct(Direction { language, ..view.direction.clone() }));
    }
}
