//! The list of the project's holes.

use std::sync::Arc;

use egui::Ui;

use super::first_step;
use crate::dialogue::Dialogue;
use crate::ops::Latest;
use crate::ops::dialogue::{Hole, HoleFinder, HoleKind};
use crate::ui::state::View;
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{self, Cell, Column, Row, Table, notice};
use crate::units::counted;

const COLUMNS: [Column; 4] = [
    Column::new("Wave", 1.0),
    Column::new("Speaker", 1.2),
    Column::new("To", 2.2),
    Column::new("What is missing", 2.0),
];

/// The Holes tab. It searches in the background, and only while it is shown.
#[derive(Default)]
pub struct Holes {
    finder: Option<Latest<Dialogue, Vec<Arc<Hole>>>>,
    /// The version of the dialogue that the finder was last given.
    requested: Option<Dialogue>,
    /// The latest result, which may be behind the project.
    found: Option<Vec<Arc<Hole>>>,
}

impl Holes {
    /// Returns the hole that was clicked.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) -> Option<Arc<Hole>> {
        if view.dialogue().waves.is_empty() {
            let purpose = "Once you have lines, this lists where a speaker has nothing to say.";
            first_step::offer(ui, view, purpose);
            return None;
        }
        self.search(view);
        let Some(holes) = self.found.as_ref().filter(|holes| !holes.is_empty()) else {
            let advice = match self.found {
                Some(_) => "No holes. Every speaker has a line for every listener.",
                None => "Looking for holes…",
            };
            widgets::empty_state(ui, advice);
            return None;
        };
        widgets::bar(ui, |ui| {
            let advice = "A hole is a case in which the game gets no line. Click one to fill it.";
            widgets::caption(ui, advice);
            widgets::from_right(ui, |ui| widgets::caption(ui, counted(holes.len(), "hole")));
        });
        let colours = theme::palette(ui);
        let response = Table::new("Holes", &COLUMNS, holes.len())
            .show(ui, |index| Row { cells: cells(&holes[index], colours), selected: false });
        response.clicked_row.map(|index| holes[index].clone())
    }

    /// Takes in the finder's result, if it has one.
    pub fn poll(&mut self, ui: &Ui) {
        match self.finder.as_mut().and_then(Latest::poll) {
            Some(Ok(holes)) => self.found = Some(holes),
            Some(Err(error)) => notice::refuse(ui, error),
            None => {}
        }
    }

    pub fn is_busy(&self) -> bool {
        self.finder.as_ref().is_some_and(Latest::is_busy)
    }

    fn search(&mut self, view: &View) {
        let dialogue = view.dialogue();
        if self.requested.as_ref().is_some_and(|requested| requested.is_same(dialogue)) {
            return;
        }
        let finder = self.finder.get_or_insert_with(|| {
            let mut finder = HoleFinder::default();
            Latest::spawn("Looking for holes", view.waker, move |dialogue: Dialogue, _| {
                Ok(finder.find(&dialogue))
            })
        });
        finder.send(dialogue.clone());
        self.requested = Some(dialogue.clone());
    }
}

/// Returns a hole's cells, in the order of [`COLUMNS`].
fn cells(hole: &Hole, colours: &Palette) -> Vec<Cell> {
    let colour = match hole.kind {
        HoleKind::SilentStep { .. } => colours.error,
        HoleKind::NoText { .. } => colours.warning,
        HoleKind::NoLine => colours.subdued,
    };
    vec![
        Cell::coloured(&hole.wave, colours.subdued),
        Cell::plain(&hole.speaker),
        Cell::plain(&hole.listeners),
        Cell::coloured(widgets::sentence(&hole.kind.to_string()), colour),
    ]
}
