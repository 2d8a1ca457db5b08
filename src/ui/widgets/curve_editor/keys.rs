//! The keyboard and the clipboard in the curve editor.

use egui::{Event, EventFilter, Key, Modifiers, Ui};
use glam::DVec2;

use super::CurveEditor;
use super::draft::Draft;
use crate::ui::widgets::EditAction::{Copy, Cut, Delete, Paste, SelectAll};
use crate::ui::widgets::{Chart, EditTarget, nice_step};
use crate::units::round_to;

impl CurveEditor {
    /// Takes keys while the editor has the focus, or has the pointer and no text is being typed.
    pub(super) fn handle_keys(&mut self, ui: &Ui, chart: &Chart, draft: &mut Draft) {
        let response = &chart.response;
        if EditTarget::is_a_row(ui) {
            // Delete would take the row, so no point may look as if it were meant.
            self.selected.clear();
        }
        let offered: &[_] = if self.selected.is_empty() {
            &[Copy, Paste, SelectAll]
        } else {
            &[Cut, Copy, Paste, Delete, SelectAll]
        };
        let of_menu = EditTarget::offer_editor(ui, "points", offered);
        let has_pointer = response.hovered() && !ui.text_edit_focused();
        if !(response.has_focus() || has_pointer || of_menu.is_some()) {
            return;
        }
        // Escape gives the focus back, so that Tab cannot trap the keyboard here.
        let escape = self.drag.is_some();
        let filter =
            EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        if self.drag.is_some() {
            return;
        }
        for event in ui.input(|input| input.events.clone()).into_iter().chain(of_menu) {
            match event {
                Event::Copy => self.copy(ui, &draft.curve),
                Event::Cut => {
                    self.copy(ui, &draft.curve);
                    self.delete_selection(draft);
                }
                Event::Paste(text) => self.paste(ui, draft, &text),
                Event::Key { key, modifiers, pressed: true, .. } => {
                    self.press(key, modifiers, draft);
                    response.request_focus();
                }
                _ => continue,
            }
            ui.request_repaint();
        }
    }

    fn press(&mut self, key: Key, modifiers: Modifiers, draft: &mut Draft) {
        let count = draft.curve.points().len();
        match key {
            Key::A if modifiers.command => self.selected = (0..count).collect(),
            Key::Tab if modifiers.shift => {
                self.selected = [(self.selected.first().unwrap_or(&0) + count - 1) % count].into();
            }
            Key::Tab => {
                self.selected = [self.selected.last().map_or(0, |last| (last + 1) % count)].into()
            }
            Key::Delete | Key::Backspace => self.delete_selection(draft),
            Key::F if modifiers.shift_only() => self.bounds = None,
            Key::F if modifiers.is_none() => self.frame_selection(&draft.curve),
            Key::P if modifiers.is_none() => self.uses_pencil = !self.uses_pencil,
            Key::ArrowUp => self.nudge(DVec2::Y, modifiers, draft),
            Key::ArrowDown => self.nudge(DVec2::NEG_Y, modifiers, draft),
            Key::ArrowRight => self.nudge(DVec2::X, modifiers, draft),
            Key::ArrowLeft => self.nudge(DVec2::NEG_X, modifiers, draft),
            _ => {}
        }
    }

    /// Moves the selection up or down by one step of the grid, or across by a round step that suits
    /// the zoom. Shift makes it ten steps.
    fn nudge(&self, direction: DVec2, modifiers: Modifiers, draft: &mut Draft) {
        let Some(bounds) = self.bounds else { return };
        let width = self.x_axis.value_at(bounds.max.x) - self.x_axis.value_at(bounds.min.x);
        let step = DVec2::new(nice_step(width / 1000.0).max(1e-4), self.snap.step().max(0.1));
        let offset = direction * step * if modifiers.shift { 10.0 } else { 1.0 };
        let moved = |value: f64, offset: f64| {
            if offset == 0.0 { value } else { round_to(value + offset, 4) }
        };
        draft.edit("Nudge points").move_points(&self.selected, |point| {
            (moved(point.x, offset.x), moved(point.y, offset.y))
        });
    }
}
