//! Choosing the part of the plot that is shown.

use glam::DVec2;

use super::{Backdrop, CurveEditor};
use crate::curve::{Curve, Point};
use crate::doppler::Extent;
use crate::ui::widgets::Bounds;

impl CurveEditor {
    /// Returns the bounds for this frame. It frames the shot if there are none, or they have lost it.
    pub(super) fn update_bounds(&mut self, curve: &Curve, backdrop: &Backdrop) -> Bounds {
        if let Some(bounds) = self.bounds
            && !self.has_lost_the_shot(bounds, curve, backdrop)
        {
            return bounds;
        }
        let bounds = self.bounds_of_shot(curve, backdrop);
        self.bounds = Some(bounds);
        self.shot_bounds = Some(bounds);
        bounds
    }

    /// Frames the selection if there is one, and otherwise the whole curve.
    pub(super) fn frame_selection(&mut self, curve: &Curve) {
        self.bounds = Some(if self.selected.is_empty() {
            self.bounds_of_curve(curve)
        } else {
            self.bounds_around(self.selected_points(curve), curve, 0.25)
        });
    }

    /// Whether the view follows the shot, and the shot has since left it or become tiny in it, or a
    /// typed value has taken a selected point out of sight.
    fn has_lost_the_shot(&self, bounds: Bounds, curve: &Curve, backdrop: &Backdrop) -> bool {
        let Some(used) = backdrop.used_x else { return false };
        let is_following = self.shot_bounds == Some(bounds) && self.drag.is_none();
        let is_outside = |x| !(bounds.min.x..=bounds.max.x).contains(&self.x_axis.to_plot(x));
        let is_tiny = || self.bounds_of_shot(curve, backdrop).size().x < bounds.size().x / 4.0;
        let heights = bounds.min.y..=bounds.max.y;
        let hides_selection =
            self.selected_points(curve).any(|point| !heights.contains(&self.to_plot(point).y));
        is_following
            && (is_outside(used.low) || is_outside(used.high) || hides_selection || is_tiny())
    }

    /// Returns the stretch that the shot uses, with room to draw around it.
    fn bounds_of_shot(&self, curve: &Curve, backdrop: &Backdrop) -> Bounds {
        let used = backdrop.used_x.filter(|used| used.high > used.low * 1.001);
        let Some(Extent { low, high }) = used else { return self.bounds_of_curve(curve) };
        let mut shown = Vec::from([low, high].map(|x| Point::linear(x, curve.at(x))));
        if backdrop.frames_all_points {
            shown.extend(curve.points());
            return self.bounds_around(shown, curve, 0.14);
        }
        shown.extend(curve.points().iter().filter(|point| (low..=high).contains(&point.x)));
        for reference in &backdrop.references {
            let ends = [low, high].map(|x| Point::linear(x, (reference.y_at)(x)));
            shown.extend(ends.iter().filter(|end| end.y.is_finite()));
        }
        self.bounds_around(shown, curve, 0.45)
    }

    fn bounds_of_curve(&self, curve: &Curve) -> Bounds {
        self.bounds_around(curve.points().iter().copied(), curve, 0.08)
    }

    fn bounds_around(
        &self,
        points: impl IntoIterator<Item = Point>,
        curve: &Curve,
        margin: f64,
    ) -> Bounds {
        let domain = curve.domain();
        let height = self.y_axis.to_plot(domain.y.max) - self.y_axis.to_plot(domain.y.min);
        let min_size = DVec2::new(self.x_axis.min_width(&domain.x), height / 100.0);
        let places = points.into_iter().map(|point| self.to_plot(point));
        Bounds::around(places, min_size, DVec2::splat(margin))
    }
}
