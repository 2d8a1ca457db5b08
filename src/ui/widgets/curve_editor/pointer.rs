//! The pointer in the curve editor: clicks, drags, the wheel and the context menu.

use std::collections::BTreeSet;

use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Rect, Ui, Vec2};
use glam::DVec2;
use strum::VariantArray;

use super::{CurveEditor, Draft};
use crate::curve::{self, Curve, Point, Shape};
use crate::ui::widgets::{Chart, Choice, notice};

/// In points on the screen.
const REACH: f32 = 9.0;
const PENCIL_TOLERANCE: f64 = 3.0;
const FINE: f32 = 0.1;

pub(super) enum Drag {
    Points {
        origin: Curve,
        travelled: Vec2,
        last: Pos2,
    },
    Box {
        from: Pos2,
        kept: BTreeSet<usize>,
    },
    Bend {
        segment: usize,
    },
    /// In rising x. Going back over a stretch draws it again.
    Stroke {
        places: Vec<Pos2>,
        last: Pos2,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Point(usize),
    /// The middle of the segment that starts at this point.
    Bend(usize),
}

impl CurveEditor {
    pub(super) fn follow_pointer(&mut self, ui: &Ui, chart: &Chart, draft: &mut Draft) {
        let response = &chart.response;
        if response.is_pointer_button_down_on() {
            response.request_focus();
        }
        if response.contains_pointer() {
            self.show_hints(ui, chart, &draft.curve);
            self.zoom(ui, chart);
        }
        if let Some(bounds) =
            self.bounds.as_mut().filter(|_| response.dragged_by(PointerButton::Middle))
        {
            bounds.pan(-chart.travel(response.drag_delta()));
        }
        // A fast drag has left its point by the time that it counts as one.
        if let Some(origin) = ui.input(|input| input.pointer.press_origin())
            && response.drag_started_by(PointerButton::Primary)
        {
            self.drag = Some(self.start_drag(ui, chart, &draft.curve, origin));
        }
        if self.drag.is_some() && ui.input(|input| input.key_pressed(Key::Escape)) {
            (self.drag, draft.cancelled) = (None, true);
        }
        if let Some(pointer) = response.interact_pointer_pos() {
            self.continue_drag(ui, chart, draft, pointer);
            self.click(ui, chart, draft, pointer);
        }
        if !response.dragged()
            && let Some(Drag::Stroke { places, .. }) = self.drag.take()
        {
            self.finish_stroke(chart, draft, &places);
        }
        response.context_menu(|ui| self.context_menu(ui, draft));
    }

    pub(super) fn target_at(&self, chart: &Chart, curve: &Curve, pointer: Pos2) -> Option<Target> {
        let points = curve.points().iter().enumerate();
        let places = points
            .map(|(index, &point)| (Target::Point(index), chart.to_screen(self.plot_point(point))));
        let bend = self
            .bend_handle(chart, curve, pointer)
            .map(|(segment, place)| (Target::Bend(segment), place));
        let near = places.chain(bend).map(|(target, place)| (target, place.distance(pointer)));
        near.filter(|it| it.1 <= REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// The segment under the pointer and its middle, if it is long and steep enough to bend.
    pub(super) fn bend_handle(
        &self,
        chart: &Chart,
        curve: &Curve,
        pointer: Pos2,
    ) -> Option<(usize, Pos2)> {
        let segment = curve.segment_at(self.axis.value_at(chart.at_screen(pointer).x))?;
        let [from, to] = [segment, segment + 1].map(|index| self.plot_point(curve.points()[index]));
        let size = (chart.to_screen(to) - chart.to_screen(from)).abs();
        let middle = from.midpoint(to).x;
        let place = chart.to_screen(DVec2::new(middle, curve.at(self.axis.value_at(middle))));
        (size.x > 4.0 * REACH && size.y > REACH).then_some((segment, place))
    }

    fn show_hints(&self, ui: &Ui, chart: &Chart, curve: &Curve) {
        let target =
            chart.response.hover_pos().and_then(|pointer| self.target_at(chart, curve, pointer));
        let (cursor, hint) = match target {
            _ if self.pencil => (
                CursorIcon::Crosshair,
                "Drag to draw over the curve  ·  Esc cancels  ·  P goes back to the pointer",
            ),
            Some(Target::Point(index)) if curve.is_locked(index) => (
                CursorIcon::NotAllowed,
                "The rest point keeps a still source in tune  ·  Unlock it in the profile to move it",
            ),
            Some(Target::Bend(_)) if self.drag.is_none() => (
                CursorIcon::ResizeVertical,
                "Drag to bend the segment  ·  Right-click for every shape",
            ),
            None if self.drag.is_none() => (
                CursorIcon::Default,
                "Double-click adds a point  ·  Drag selects  ·  Right-click shapes a segment  ·  Wheel zooms (Ctrl: up and down, Ctrl+Shift: across)  ·  Middle-drag pans  ·  F frames",
            ),
            _ => (
                CursorIcon::Grab,
                "Shift is fine  ·  Alt locks an axis  ·  Ctrl flips snapping  ·  Esc cancels  ·  Arrows nudge  ·  Tab steps  ·  Delete removes",
            ),
        };
        ui.set_cursor_icon(cursor);
        notice::hint(ui, hint);
    }

    fn zoom(&mut self, ui: &Ui, chart: &Chart) {
        let (Some(bounds), Some(pointer)) = (&mut self.bounds, chart.response.hover_pos()) else {
            return;
        };
        // egui merges the modified wheels into one zoom, so read the events themselves.
        for event in ui.input(|input| input.events.clone()) {
            let factor = match event {
                Event::Zoom(factor) => DVec2::splat(factor.into()),
                Event::MouseWheel { unit, delta, modifiers, .. } => {
                    let notches = (delta.x + delta.y)
                        / if unit == egui::MouseWheelUnit::Point { 50.0 } else { 1.0 };
                    let factor = 1.2f64.powf(notches.into());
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

    fn start_drag(&mut self, ui: &Ui, chart: &Chart, curve: &Curve, origin: Pos2) -> Drag {
        match self.target_at(chart, curve, origin) {
            _ if self.pencil => Drag::Stroke { places: vec![origin], last: origin },
            Some(Target::Point(index)) => {
                if !self.selected.contains(&index) {
                    self.selected = [index].into();
                }
                Drag::Points { origin: curve.clone(), travelled: Vec2::ZERO, last: origin }
            }
            Some(Target::Bend(segment)) => Drag::Bend { segment },
            None => {
                let adding = ui.input(|input| input.modifiers.command);
                Drag::Box {
                    from: origin,
                    kept: if adding { self.selected.clone() } else { BTreeSet::new() },
                }
            }
        }
    }

    fn continue_drag(&mut self, ui: &Ui, chart: &Chart, draft: &mut Draft, pointer: Pos2) {
        let modifiers = ui.input(|input| input.modifiers);
        let mut drag = self.drag.take();
        match &mut drag {
            Some(Drag::Points { origin, travelled, last }) => {
                *travelled += (pointer - std::mem::replace(last, pointer))
                    * if modifiers.shift { FINE } else { 1.0 };
                let sideways = travelled.x.abs() > travelled.y.abs();
                let (free_x, free_y) = (!modifiers.alt || sideways, !modifiers.alt || !sideways);
                let (shift, step) = (chart.travel(*travelled), self.snap.step(modifiers.command));
                let curve = draft.edit("Move points");
                *curve = origin.clone();
                curve.move_points(&self.selected, |point| {
                    let (x, y) = self.value_at(self.plot_point(point) + shift, step);
                    (
                        if free_x && shift.x != 0.0 { x } else { point.x },
                        if free_y { y } else { point.y },
                    )
                });
            }
            Some(Drag::Box { from, kept }) => {
                let area = Rect::from_two_pos(*from, pointer);
                let points = draft.curve.points().iter().enumerate();
                let inside = points
                    .filter(|(_, point)| area.contains(chart.to_screen(self.plot_point(**point))));
                self.selected =
                    inside.map(|(index, _)| index).chain(kept.iter().copied()).collect();
            }
            Some(Drag::Bend { segment }) => {
                if let Some(&[from, to]) = draft.curve.points().get(*segment..*segment + 2) {
                    let middle =
                        self.axis.value_at(self.plot_point(from).midpoint(self.plot_point(to)).x);
                    draft.edit("Bend segment").bend(*segment, middle, chart.at_screen(pointer).y);
                }
            }
            Some(Drag::Stroke { places, last }) if pointer.x != last.x => {
                let (left, right) = (last.x.min(pointer.x), last.x.max(pointer.x));
                places.retain(|place| place.x == last.x || !(left..=right).contains(&place.x));
                places.insert(places.partition_point(|place| place.x < pointer.x), pointer);
                *last = pointer;
            }
            Some(Drag::Stroke { .. }) | None => {}
        }
        self.drag = drag;
    }

    fn finish_stroke(&mut self, chart: &Chart, draft: &mut Draft, places: &[Pos2]) {
        let on_screen: Vec<_> =
            places.iter().map(|place| DVec2::new(place.x.into(), place.y.into())).collect();
        let domain = draft.curve.domain();
        let mut points: Vec<_> = (curve::simplify(&on_screen, PENCIL_TOLERANCE).into_iter())
            .map(|index| self.value_at(chart.at_screen(places[index]), self.snap.step(false)))
            .map(|(x, y)| Point {
                x: domain.x.clamp(x),
                y: domain.y.clamp(y),
                shape: Shape::Smooth,
            })
            .collect();
        points.dedup_by_key(|point| point.x);
        // The curve goes on from the stroke's end in the shape that it had there.
        if let Some(last) = points.last_mut() {
            last.shape = draft
                .curve
                .segment_at(last.x)
                .map_or(Shape::Natural, |at| draft.curve.points()[at].shape);
        }
        if let Ok(stroke) = Curve::new(domain, points) {
            self.selected = draft.edit("Draw").overlay(&stroke);
        }
    }

    fn click(&mut self, ui: &Ui, chart: &Chart, draft: &mut Draft, pointer: Pos2) {
        let response = &chart.response;
        let modifiers = ui.input(|input| input.modifiers);
        let point = match self.target_at(chart, &draft.curve, pointer) {
            Some(Target::Point(index)) => Some(index),
            _ => None,
        };
        let (x, y) = self.value_at(chart.at_screen(pointer), self.snap.step(modifiers.command));
        if response.secondary_clicked() {
            self.menu_segment = point.or(draft.curve.segment_at(x));
            if let Some(index) = point.filter(|index| !self.selected.contains(index)) {
                self.selected = [index].into();
            }
        } else if (response.double_clicked() || response.triple_clicked()) && point.is_none() {
            // A click on the line adds a point without changing the sound.
            let on_curve = crate::units::round_to(draft.curve.at(x), 4);
            let near =
                chart.to_screen(self.plot_point(Point::linear(x, on_curve))).distance(pointer)
                    < REACH / 2.0;
            self.selected = draft
                .edit("Add point")
                .insert(x, if near { on_curve } else { y })
                .into_iter()
                .collect();
        } else if response.clicked() {
            let clicked = point.into_iter().collect();
            self.selected = if modifiers.command { &self.selected ^ &clicked } else { clicked };
        }
    }

    fn context_menu(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let segments = draft.curve.points().len() - 1;
        if let Some(segment) = self.menu_segment.filter(|&segment| segment < segments) {
            let all = if self.selected.contains(&segment) {
                self.selected.clone()
            } else {
                [segment].into()
            };
            for &shape in Shape::VARIANTS {
                let current = draft.curve.points()[segment].shape == shape;
                if ui.selectable_label(current, shape.label()).on_hover_text(shape.help()).clicked()
                {
                    all.iter()
                        .for_each(|&index| draft.edit("Change shape").set_shape(index, shape));
                }
            }
            ui.separator();
        }
        if ui
            .add_enabled(!self.selected.is_empty(), egui::Button::new("Delete the selected points"))
            .clicked()
        {
            self.delete(draft);
        }
        if ui.button("Copy as text").clicked() {
            self.copy(ui, &draft.curve);
        }
        if ui.button("Paste").clicked() {
            ui.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        }
    }
}
