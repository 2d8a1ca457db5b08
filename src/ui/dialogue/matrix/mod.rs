//! For one wave: what each speaker would say to each listener, and where the holes are.

mod axes;
mod cell;
mod fill;

use egui::{Align, Align2, Frame, Panel, ScrollArea, Sense, Ui, Vec2, vec2};

use super::wave_label::{WAVE_HELP, wave_items, wave_label};
use super::{actions, first_step};
use crate::dialogue::{LineAt, Wave};
use crate::entity::Id;
use crate::ui::state::{Request, View};
use crate::ui::theme;
use crate::ui::widgets::{self, DropDown, notice};
use axes::Layout;
pub use cell::Pairing;

const ROW_HEIGHT: f32 = 40.0;
const NAME_WIDTH: f32 = 170.0;
const HINT: &str = "Click a cell to hear it and read why  ·  Click again for the next variation";

/// The Matrix tab, which has a column for each speaker and a row for each audience.
#[derive(Default)]
pub struct Matrix {
    layout: Option<Layout>,
    selected: Option<SelectedCell>,
    /// Whether the selected cell has yet to be scrolled into view.
    reveals: bool,
}

struct SelectedCell {
    pairing: Pairing,
    /// The number of clicks on it since the first, which picks the variation.
    turn: usize,
}

impl Matrix {
    /// Selects a cell, for when its wave is next shown.
    pub fn reveal(&mut self, pairing: Pairing) {
        self.selected = Some(SelectedCell { pairing, turn: 0 });
        self.reveals = true;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let waves = &view.dialogue().waves;
        let Some(id) = waves.existing_or_first(view.selection.line.map(|at| at.wave)) else {
            let purpose =
                "Once you have lines, this shows what each speaker says to each listener.";
            return first_step::offer(ui, view, purpose);
        };
        let Some(wave) = waves.get(id) else { return };
        widgets::bar(ui, |ui| wave_picker(ui, view, wave));
        self.selected.take_if(|selected| selected.pairing.wave != id);
        let kept = self.layout.take().filter(|layout| layout.is_of(view.dialogue(), id));
        let layout = kept.unwrap_or_else(|| Layout::of(view.dialogue(), id, wave));
        let footer = Panel::bottom("reason").frame(Frame::NONE).exact_size(58.0);
        footer.show(ui, |ui| self.show_reason(ui, view, wave, &layout));
        self.show_grid(ui, view, id, wave, &layout);
        self.layout = Some(layout);
    }

    fn show_grid(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        id: Id<Wave>,
        wave: &Wave,
        layout: &Layout,
    ) {
        let dialogue = view.dialogue();
        let Layout { speakers, audiences, .. } = layout;
        let mut rows = ScrollArea::vertical().auto_shrink([true, false]);
        if std::mem::take(&mut self.reveals)
            && let Some(SelectedCell { pairing, .. }) = &self.selected
            && let Some(row) = audiences.iter().position(|audience| *audience == pairing.listeners)
        {
            rows = rows.vertical_scroll_offset(row.saturating_sub(2) as f32 * ROW_HEIGHT);
        }
        let room = ui.available_width() - NAME_WIDTH - 12.0;
        let cell_size = vec2((room / speakers.len().max(1) as f32).clamp(150.0, 360.0), ROW_HEIGHT);
        let show_rows = |ui: &mut Ui, visible: std::ops::Range<usize>| {
            for listeners in &audiences[visible] {
                ui.horizontal(|ui| {
                    cell::show_audience(ui, vec2(NAME_WIDTH, ROW_HEIGHT), dialogue, listeners);
                    for &speaker in speakers {
                        let pairing = Pairing { wave: id, speaker, listeners: listeners.clone() };
                        self.show_cell(ui, view, cell_size, wave, pairing);
                    }
                });
            }
        };
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                heading(ui, "To", NAME_WIDTH);
                for &speaker in speakers {
                    heading(ui, &format!("{} says", dialogue.voices.name_of(speaker)), cell_size.x);
                }
            });
            rows.show_rows(ui, ROW_HEIGHT, audiences.len(), show_rows);
        });
    }

    fn show_cell(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        size: Vec2,
        wave: &Wave,
        pairing: Pairing,
    ) {
        let selected = self.selected.as_ref().filter(|selected| selected.pairing == pairing);
        let turn = selected.map(|selected| selected.turn);
        let response = cell::show(ui, view, size, wave, &pairing, turn);
        if response.hovered() {
            notice::hint(ui, HINT);
        }
        if response.clicked() {
            let turn = turn.map_or(0, |turn| turn + 1);
            let dialogue = view.dialogue();
            if let Some(found) = pairing.best_match(dialogue)
                && let Some(line) = dialogue.line_for_turn(pairing.wave, found.context, turn)
            {
                view.request(Request::Play(line));
            }
            self.selected = Some(SelectedCell { pairing, turn });
        }
    }

    /// Explains the selected cell, and offers to add lines for it.
    fn show_reason(&self, ui: &mut Ui, view: &mut View, wave: &Wave, layout: &Layout) {
        ui.add_space(6.0);
        let Some(SelectedCell { pairing, .. }) = &self.selected else {
            ui.weak("Click a cell to hear it and read why it plays.");
            return;
        };
        let request = pairing.request(view.dialogue());
        let found = request.best_in(wave);
        ui.with_layout(egui::Layout::right_to_left(Align::Min), |ui| {
            fill::buttons(ui, view, wave, layout, pairing);
            ui.vertical(|ui| ui.label(request.explain(wave, found)));
        });
    }
}

fn wave_picker(ui: &mut Ui, view: &mut View, current: &Wave) {
    let dialogue = view.dialogue();
    widgets::caption(ui, "Wave").on_hover_text(WAVE_HELP);
    let label = wave_label(dialogue, current);
    let help = "Choose the wave whose lines the matrix shows.";
    if let Some(wave) = DropDown::new("Wave", 320.0).pick(ui, &label, wave_items(dialogue), help) {
        actions::select_line(view, LineAt { wave, context: 0, line: 0 });
    }
}

fn heading(ui: &mut Ui, title: &str, width: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 26.0), Sense::hover());
    let start = rect.left_center() + vec2(8.0, 0.0);
    let colour = theme::palette(ui).subdued;
    ui.painter_at(rect).text(start, Align2::LEFT_CENTER, title, theme::bold(11.0), colour);
}
