//! Drags in the plot: moving points, selecting with a box, bending and drawing.

use std::collections::BTreeSet;

use egui::{Key, Modifiers, PointerButton, Pos2, Rect, Ui, Vec2};
use glam::DVec2;

use super::CurveEditor;
use super::draft::Draft;
use super::picking::Handle;
use super::state::Drag;
use crate::curve::{self, Curve, Point, Shape};
use crate::ui::widgets::Chart;

/// A drawn curve may stray this many points of the screen from the stroke.
const PENCIL_TOLERANCE: f64 = 3.0;
/// With Shift held, points move by this share of the pointer's movement.
const FINE_DRAG: f32 = 0.1;

impl CurveEditor {
    /// Starts, cancels or continues a drag.
    pub(super) fn update_drag(&mut self, ui: &Ui, chart: &Chart, draft: &mut Draft) {
        let modifiers = ui.input(|input| input.modifiers);
        // A fast drag has left its point by the time that it counts as one.
        if chart.response.drag_started_by(PointerButton::Primary)
            && let Some(origin) = ui.input(|input| input.pointer.press_origin())
        {
            self.drag = Some(self.start_drag(chart, &draft.curve, origin, modifiers));
        }
        if self.drag.is_some() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.drag = None;
            draft.cancel_drag();
        }
        if let Some(pointer) = chart.response.interact_pointer_pos() {
            self.continue_drag(chart, draft, pointer, modifiers);
        }
    }

    /// Ends any drag. A stroke of the pencil becomes points only now.
    pub(super) fn end_drag(&mut self, chart: &Chart, draft: &mut Draft) {
        if let Some(Drag::Stroke { positions, .. }) = self.drag.take() {
            self.apply_stroke(chart, draft, &positions);
        }
    }

    fn start_drag(
        &mut self,
        chart: &Chart,
        curve: &Curve,
        origin: Pos2,
        modifiers: Modifiers,
    ) -> Drag {
        if self.uses_pencil {
            return Drag::Stroke { positions: vec![origin], last_pointer: origin };
        }
        match self.handle_at(chart, curve, origin) {
            Some(Handle::Point(index)) => {
                self.ensure_selected(index);
                Drag::Points { original: curve.clone(), offset: Vec2::ZERO, last_pointer: origin }
            }
            Some(Handle::Bend(segment)) => Drag::Bend { segment },
            None => {
                let kept = if modifiers.command { self.selected.clone() } else { BTreeSet::new() };
                Drag::Box { corner: origin, kept }
            }
        }
    }

    fn continue_drag(
        &mut self,
        chart: &Chart,
        draft: &mut Draft,
        pointer: Pos2,
        modifiers: Modifiers,
    ) {
        let Some(mut drag) = self.drag.take() else { return };
        match &mut drag {
            Drag::Points { original, offset, last_pointer } => {
                let speed = if modifiers.shift { FINE_DRAG } else { 1.0 };
                *offset += (pointer - *last_pointer) * speed;
                *last_pointer = pointer;
                let curve = draft.edit("Move points");
                curve.clone_from(original);
                self.move_selection(chart, curve, *offset, modifiers);
            }
            Drag::Box { corner, kept } => {
                let area = Rect::from_two_pos(*corner, pointer);
                self.selected.clone_from(kept);
                for (index, &point) in draft.curve.points().iter().enumerate() {
                    if area.contains(chart.to_screen(self.to_plot(point))) {
                        self.selected.insert(index);
                    }
                }
            }
            Drag::Bend { segment } => {
                if let Some(&[start, end]) = draft.curve.points().get(*segment..*segment + 2) {
                    let middle =
                        self.x_axis.value_at(self.to_plot(start).midpoint(self.to_plot(end)).x);
                    let y = self.y_axis.value_at(chart.at_screen(pointer).y);
                    draft.edit("Bend segment").bend(*segment, middle, y);
                }
            }
            Drag::Stroke { positions, last_pointer } => {
                if pointer.x != last_pointer.x {
                    extend_stroke(positions, *last_pointer, pointer);
                    *last_pointer = pointer;
                }
            }
        }
        self.drag = Some(drag);
    }

    /// Moves the selected points by `offset` on the screen. Alt keeps them to its main direction.
    fn move_selection(&self, chart: &Chart, curve: &mut Curve, offset: Vec2, modifiers: Modifiers) {
        let travel = chart.travel(offset);
        let is_sideways = offset.x.abs() > offset.y.abs();
        let moves_x = (!modifiers.alt || is_sideways) && travel.x != 0.0;
        let moves_y = !modifiers.alt || !is_sideways;
        let snap = self.snap.with_modifiers(modifiers);
        curve.move_points(&self.selected, |point| {
            let moved = self.value_at(self.to_plot(point) + travel, snap);
            let x = if moves_x { moved.x } else { point.x };
            let y = if moves_y { moved.y } else { point.y };
            (x, y)
        });
    }

    /// Replaces the stretch of the curve under a stroke with a few smooth points along it.
    fn apply_stroke(&mut self, chart: &Chart, draft: &mut Draft, positions: &[Pos2]) {
        let line: Vec<_> = positions
            .iter()
            .map(|position| DVec2::new(position.x.into(), position.y.into()))
            .collect();
        let domain = draft.curve.domain();
        let point = |index: usize| {
            let value = self.value_at(chart.at_screen(positions[index]), self.snap);
            Point { x: domain.x.clamp(value.x), y: domain.y.clamp(value.y), shape: Shape::Smooth }
        };
        let mut points: Vec<_> =
            curve::simplify(&line, PENCIL_TOLERANCE).into_iter().map(point).collect();
        points.dedup_by_key(|point| point.x);
        // The curve goes on from the stroke's end in the shape that it had there.
        if let Some(last) = points.last_mut() {
            let segment = draft.curve.segment_at(last.x);
            last.shape = segment.map_or(Shape::Natural, |index| draft.curve.points()[index].shape);
        }
        if let Ok(stroke) = Curve::new(domain, points) {
            self.selected = draft.edit("Draw").overlay(&stroke);
        }
    }
}

/// Adds `to` in its place by x, and erases what the pencil has passed over since `from`.
fn extend_stroke(positions: &mut Vec<Pos2>, from: Pos2, to: Pos2) {
    let passed = from.x.min(to.x)..=from.x.max(to.x);
    positions.retain(|position| position.x == from.x || !passed.contains(&position.x));
    let index = positions.partition_point(|position| position.x < to.x);
    positions.insert(index, to);
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn going_back_over_a_stroke_draws_that_stretch_again() {
        let mut stroke = vec![pos2(0.0, 0.0), pos2(10.0, 0.0), pos2(20.0, 0.0)];
        extend_stroke(&mut stroke, pos2(20.0, 0.0), pos2(5.0, 7.0));
        assert_eq!(stroke, [pos2(0.0, 0.0), pos2(5.0, 7.0), pos2(20.0, 0.0)]);
    }
}
