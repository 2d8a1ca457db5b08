//! What the editor remembers from one frame to the next.

use std::collections::BTreeSet;

use egui::{Pos2, Vec2};
use glam::DVec2;

use super::axis::Axis;
use super::snap::Snap;
use crate::curve::{Curve, Point};
use crate::ui::widgets::{Bounds, Chart};
use crate::units::round_to;

/// An editor for a curve. It keeps the view, the selection and the tool, and never the curve.
#[derive(Default)]
pub struct CurveEditor {
    /// The x axis, which the user chooses.
    pub(super) x_axis: Axis,
    /// The y axis, which follows from the kind of curve that was last shown.
    pub(super) y_axis: Axis,
    pub(super) snap: Snap,
    pub(super) uses_pencil: bool,
    /// The part of the plot that is shown. `None` has the next frame choose it for the shot.
    pub(super) bounds: Option<Bounds>,
    /// The bounds last chosen for the shot. Until the user moves the view, it keeps up with the shot.
    pub(super) shot_bounds: Option<Bounds>,
    /// The indices of the selected points. Points never cross, so these last through a drag.
    pub(super) selected: BTreeSet<usize>,
    /// The number of points that the curve had at the end of the last frame.
    pub(super) point_count: usize,
    pub(super) drag: Option<Drag>,
    /// The segment that the context menu was opened on.
    pub(super) menu_segment: Option<usize>,
    pub(super) scaling: Option<Scaling>,
    /// The chart of the last frame.
    pub(super) chart: Option<Chart>,
}

/// A drag in the plot that is in progress. Its positions are on the screen.
pub(super) enum Drag {
    /// The selected points are being moved from where `original` has them.
    Points {
        original: Curve,
        offset: Vec2,
        last_pointer: Pos2,
    },
    /// A box selects the points inside it, in addition to `kept`.
    Box {
        corner: Pos2,
        kept: BTreeSet<usize>,
    },
    Bend {
        segment: usize,
    },
    /// The pencil is drawing. `positions` rise in x, so going back over a stretch draws it again.
    Stroke {
        positions: Vec<Pos2>,
        last_pointer: Pos2,
    },
}

/// A drag of the scale field that is in progress.
pub(super) struct Scaling {
    /// The curve as it was when the drag began.
    pub original: Curve,
    pub percent: f64,
}

impl CurveEditor {
    /// Forgets the selection and the view, so that another curve can be shown.
    pub fn reset(&mut self) {
        *self = Self { x_axis: self.x_axis, snap: self.snap, ..Self::default() };
    }

    /// Returns where on the screen a value was drawn in the last frame.
    pub fn screen_position(&self, x: f64, y: f64) -> Option<Pos2> {
        Some(self.chart.as_ref()?.to_screen(self.to_plot(Point::linear(x, y))))
    }

    pub(super) fn to_plot(&self, point: Point) -> DVec2 {
        DVec2::new(self.x_axis.to_plot(point.x), self.y_axis.to_plot(point.y))
    }

    /// Returns the line of a function across the plot.
    pub(super) fn graph(&self, chart: &Chart, y_at: impl Fn(f64) -> f64) -> Vec<Pos2> {
        chart.graph(|place| self.y_axis.to_plot(y_at(self.x_axis.value_at(place))))
    }

    /// Returns the value at a place in the plot, rounded so that the project file stays readable.
    pub(super) fn value_at(&self, place: DVec2, snap: Snap) -> DVec2 {
        let y = (self.y_axis.value_at(place.y) / snap.step()).round() * snap.step();
        DVec2::new(round_to(self.x_axis.value_at(place.x), 4), round_to(y, 2))
    }

    pub(super) fn selected_points<'a>(
        &'a self,
        curve: &'a Curve,
    ) -> impl Iterator<Item = Point> + 'a {
        self.selected.iter().filter_map(|&index| curve.points().get(index).copied())
    }

    /// Selects one point alone, unless it is part of the selection already.
    pub(super) fn ensure_selected(&mut self, index: usize) {
        if !self.selected.contains(&index) {
            self.selected = [index].into();
        }
    }
}
