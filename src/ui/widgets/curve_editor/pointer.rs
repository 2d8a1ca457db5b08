//! The pointer in the curve editor: clicks, drags, the wheel and the context menu.

use egui::{Button, CursorIcon, Event, Modifiers, PointerButton, Pos2, Ui};
use glam::DVec2;
use strum::VariantArray;

use super::CurveEditor;
use super::draft::Draft;
use super::picking::{Handle, PICK_DISTANCE};
use crate::curve::{Curve, Point, Shape};
use crate::ui::widgets::{Chart, Choice, notice};
use crate::units::round_to;

const ZOOM_PER_NOTCH: f64 = 1.2;
/// A touchpad scrolls by points of the screen, and this many count as a notch of a wheel.
const POINTS_PER_NOTCH: f32 = 50.0;

impl CurveEditor {
    pub(super) fn handle_pointer(&mut self, ui: &Ui, chart: &Chart, draft: &mut Draft) {
        let response = &chart.response;
        if response.is_pointer_button_down_on() {
            response.request_focus();
        }
        if response.contains_pointer() {
            self.show_hints(ui, chart, &draft.curve);
            self.zoom(ui, chart);
        }
        if response.dragged_by(PointerButton::Middle)
            && let Some(bounds) = &mut self.bounds
        {
            bounds.pan(-chart.travel(response.drag_delta()));
        }
        self.update_drag(ui, chart, draft);
        if let Some(pointer) = response.interact_pointer_pos() {
            self.handle_click(chart, draft, pointer, ui.input(|input| input.modifiers));
        }
        if !response.dragged() {
            self.end_drag(chart, draft);
        }
        response.context_menu(|ui| self.context_menu(ui, draft));
    }

    /// Sets the cursor and the status bar's hint to suit what is under the pointer.
    fn show_hints(&self, ui: &Ui, chart: &Chart, curve: &Curve) {
        let hovered =
            chart.response.hover_pos().and_then(|pointer| self.handle_at(chart, curve, pointer));
        let (cursor, hint) = match hovered {
            _ if self.uses_pencil => (
                CursorIcon::Crosshair,
                "Drag to draw over the curve  ·  Esc cancels  ·  P goes back to the pointer",
            ),
            Some(Handle::Point(index)) if curve.is_locked(index) => (
                CursorIcon::NotAllowed,
                "The rest point keeps a still source in tune  ·  \
                 Unlock it in the profile to move it",
            ),
            Some(Handle::Bend(_)) if self.drag.is_none() => (
                CursorIcon::ResizeVertical,
                "Drag to bend the segment  ·  Right-click for every shape",
            ),
            None if self.drag.is_none() => (
                CursorIcon::Default,
                "Double-click adds a point  ·  Drag selects  ·  Right-click shapes a segment  ·  \
                 Wheel zooms (Ctrl: up and down, Ctrl+Shift: across)  ·  \
                 Middle-drag pans  ·  F frames",
            ),
            _ => (
                CursorIcon::Grab,
                "Shift moves finely  ·  Alt locks an axis  ·  Ctrl flips snapping  ·  Esc cancels  ·  \
                 Arrows nudge  ·  Tab steps  ·  Delete removes",
            ),
        };
        ui.set_cursor_icon(cursor);
        notice::hint(ui, hint);
    }

    fn zoom(&mut self, ui: &Ui, chart: &Chart) {
        let Some(bounds) = &mut self.bounds else { return };
        let Some(pointer) = chart.response.hover_pos() else { return };
        // egui merges the modified wheels into one zoom, so read the events themselves.
        for event in ui.input(|input| input.events.clone()) {
            let factor = match event {
                Event::Zoom(factor) => DVec2::splat(factor.into()),
                Event::MouseWheel { unit, delta, modifiers, .. } => {
                    let notches = (delta.x + delta.y)
                        / if unit == egui::MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
                    let factor = ZOOM_PER_NOTCH.powf(notches.into());
                    match (modifiers.command, modifiers.shift) {
                        (true, true) => DVec2::new(factor, 1.0),
                        (true, false) => DVec2::new(1.0, factor),
                        (false, _) => DVec2::splat(factor),
                    }
                }
                _ => continue,
            };
            bounds.zoom(factor, chart.at_screen(pointer));
            ui.request_repaint();
        }
    }

    fn handle_click(
        &mut self,
        chart: &Chart,
        draft: &mut Draft,
        pointer: Pos2,
        modifiers: Modifiers,
    ) {
        let response = &chart.response;
        let point = match self.handle_at(chart, &draft.curve, pointer) {
            Some(Handle::Point(index)) => Some(index),
            _ => None,
        };
        let value = self.value_at(chart.at_screen(pointer), self.snap.with_modifiers(modifiers));
        if response.secondary_clicked() {
            self.menu_segment = point.or(draft.curve.segment_at(value.x));
            if let Some(index) = point {
                self.ensure_selected(index);
            }
        } else if (response.double_clicked() || response.triple_clicked()) && point.is_none() {
            // A click on the line adds a point without changing the sound.
            let on_curve = Point::linear(value.x, round_to(draft.curve.at(value.x), 4));
            let distance = chart.to_screen(self.to_plot(on_curve)).distance(pointer);
            let y = if distance < PICK_DISTANCE / 2.0 { on_curve.y } else { value.y };
            let added = draft.edit("Add point").insert(value.x, y);
            self.selected = added.into_iter().collect();
        } else if response.clicked() {
            let clicked = point.into_iter().collect();
            self.selected = if modifiers.command { &self.selected ^ &clicked } else { clicked };
        }
    }

    /// Offers every shape for a segment, and for the other selected ones if it is among them.
    fn shape_items(&self, ui: &mut Ui, draft: &mut Draft, segment: usize) {
        let segments =
            if self.selected.contains(&segment) { self.selected.clone() } else { [segment].into() };
        for &shape in Shape::VARIANTS {
            let is_current = draft.curve.points()[segment].shape == shape;
            if ui.selectable_label(is_current, shape.label()).on_hover_text(shape.help()).clicked()
            {
                for &index in &segments {
                    draft.edit("Change shape").set_shape(index, shape);
                }
            }
        }
    }

    fn context_menu(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let segment_count = draft.curve.points().len() - 1;
        if let Some(segment) = self.menu_segment
            && segment < segment_count
        {
            self.shape_items(ui, draft, segment);
            ui.separator();
        }
        let delete = Button::new("Delete the selected points");
        if ui.add_enabled(!self.selected.is_empty(), delete).clicked() {
            self.delete_selection(draft);
        }
        if ui.button("Copy as text").clicked() {
            self.copy(ui, &draft.curve);
        }
        if ui.button("Paste").clicked() {
            ui.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        }
    }
}
