//! Finding what is under the pointer.

use egui::Pos2;

use super::CurveEditor;
use crate::curve::{Curve, Point};
use crate::ui::widgets::Chart;

/// The pointer picks a handle from this many points away on the screen.
pub(super) const PICK_DISTANCE: f32 = 9.0;

/// A part of the curve that can be dragged.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handle {
    Point(usize),
    /// The middle of the segment that starts at the point with this index.
    Bend(usize),
}

/// A handle, and where it is on the screen.
pub(super) struct PlacedHandle {
    pub handle: Handle,
    pub position: Pos2,
}

impl CurveEditor {
    /// Returns the nearest handle, if it is near enough to be picked.
    pub(super) fn handle_at(&self, chart: &Chart, curve: &Curve, pointer: Pos2) -> Option<Handle> {
        let points = curve.points().iter().enumerate().map(|(index, &point)| PlacedHandle {
            handle: Handle::Point(index),
            position: chart.to_screen(self.to_plot(point)),
        });
        let distance = |placed: &PlacedHandle| placed.position.distance(pointer);
        points
            .chain(self.bend_handle(chart, curve, pointer))
            .filter(|placed| distance(placed) <= PICK_DISTANCE)
            .min_by(|left, right| distance(left).total_cmp(&distance(right)))
            .map(|placed| placed.handle)
    }

    /// Returns the handle of the segment at the pointer's x, if it is long and steep enough to bend.
    pub(super) fn bend_handle(
        &self,
        chart: &Chart,
        curve: &Curve,
        pointer: Pos2,
    ) -> Option<PlacedHandle> {
        let segment = curve.segment_at(self.x_axis.value_at(chart.at_screen(pointer).x))?;
        let start = self.to_plot(curve.points()[segment]);
        let end = self.to_plot(curve.points()[segment + 1]);
        let size = (chart.to_screen(end) - chart.to_screen(start)).abs();
        let middle = self.x_axis.value_at(start.midpoint(end).x);
        let position = chart.to_screen(self.to_plot(Point::linear(middle, curve.at(middle))));
        let can_bend = size.x > 4.0 * PICK_DISTANCE && size.y > PICK_DISTANCE;
        can_bend.then_some(PlacedHandle { handle: Handle::Bend(segment), position })
    }
}
