//! The middle of the Dialogue workspace: its header, and the tab that is selected.

use egui::{CentralPanel, Ui};

use super::holes::Holes;
use super::line_table::LineTable;
use super::matrix::{Matrix, Pairing};
use super::recordings::Recordings;
use super::scene_player::ScenePlayer;
use super::tree::Tree;
use super::{actions, inspector};
use crate::dialogue::{Dialogue, Direction, LineAt};
use crate::entity::EntityError;
use crate::exchange::link::Say;
use crate::ops::dialogue::{Hole, HoleCause};
use crate::ui::state::{Command, Request, Tab, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Choice, DropDown, DropDownItem, notice};

/// What the workspace remembers that is not part of the project.
#[derive(Default)]
pub struct Workspace {
    tree: Tree,
    table: LineTable,
    matrix: Matrix,
    holes: Holes,
    player: ScenePlayer,
    recordings: Recordings,
}

impl Workspace {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        self.holes.poll(ui);
        CentralPanel::default().frame(theme::padded()).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            header(ui, view);
            match view.selection.tab {
                Tab::Lines => self.table.show(ui, view),
                Tab::Matrix => self.matrix.show(ui, view),
                Tab::Holes => {
                    if let Some(hole) = self.holes.show(ui, view) {
                        self.go_to_hole(ui, view, &hole);
                    }
                }
                Tab::Scene => self.player.show(ui, view),
                Tab::Recordings => self.recordings.show(ui, view),
            }
        });
    }

    pub fn show_inspector(&self, ui: &mut Ui, view: &mut View) {
        inspector::show(ui, view, &self.table.selected_lines(view));
    }

    pub fn show_tree(&mut self, ui: &mut Ui, view: &mut View) {
        self.tree.show(ui, view);
    }

    /// Whether another thread has yet to report on the project as it is now.
    pub fn is_busy(&self) -> bool {
        self.holes.is_busy()
    }

    /// Shows the cell of the matrix that a game has asked for.
    pub fn go_to_request(&mut self, view: &mut View, say: &Say) {
        match pairing_of(say, view.dialogue()) {
            Ok(pairing) => self.go_to_cell(view, pairing),
            Err(unknown) => notice::refuse(view.ctx, widgets::sentence(&unknown.to_string())),
        }
    }

    fn go_to_cell(&mut self, view: &mut View, pairing: Pairing) {
        actions::select_line(view, LineAt { wave: pairing.wave, context: 0, line: 0 });
        view.request(Request::Tab(Tab::Matrix));
        self.matrix.reveal(pairing);
    }

    /// Goes to where a hole can be filled.
    fn go_to_hole(&mut self, ui: &Ui, view: &mut View, hole: &Hole) {
        match hole.cause {
            HoleCause::Cell { wave, speaker, ref listeners } => {
                self.go_to_cell(view, Pairing { wave, speaker, listeners: listeners.clone() });
            }
            HoleCause::Line(line) => {
                actions::select_line(view, line);
                actions::start_typing(ui);
            }
        }
    }
}

fn pairing_of(say: &Say, dialogue: &Dialogue) -> Result<Pairing, EntityError> {
    let voice = |name: &String| Ok(dialogue.voices.find(name)?.0);
    let mut listeners = say.listeners.iter().map(voice).collect::<Result<Vec<_>, _>>()?;
    listeners.sort();
    Ok(Pairing {
        wave: dialogue.waves.find(&say.wave)?.0,
        speaker: voice(&say.speaker)?,
        listeners,
    })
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
    let help = "Choose the language that you see, edit and hear.";
    let picked = DropDown::new("Language", 64.0).pick(ui, &view.direction.language, items, help);
    if let Some(language) = picked {
        view.request(Request::Direct(Direction { language, ..view.direction.clone() }));
    }
}
