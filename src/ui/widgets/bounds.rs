//! The part of the plane that a chart shows.

use glam::DVec2;

/// Zooming keeps each side between these lengths, in the chart's units.
const MIN_SIZE: DVec2 = DVec2::splat(1e-3);
const MAX_SIZE: DVec2 = DVec2::splat(1e6);

/// A rectangle in a chart's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    /// Encloses `points` in at least `min_size`, and adds the share `margin` of that on each side.
    pub fn around(points: impl IntoIterator<Item = DVec2>, min_size: DVec2, margin: DVec2) -> Self {
        let mut points = points.into_iter();
        let mut min = points.next().unwrap_or_default();
        let mut max = min;
        for point in points {
            min = min.min(point);
            max = max.max(point);
        }
        let centre = min.midpoint(max);
        let half_size = (max - min).max(min_size) * (0.5 + margin);
        Self { min: centre - half_size, max: centre + half_size }
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// Magnifies by `factor`, keeping `centre` where it is.
    pub fn zoom(&mut self, factor: DVec2, centre: DVec2) {
        let factor = self.size() / (self.size() / factor).clamp(MIN_SIZE, MAX_SIZE);
        self.min = centre + (self.min - centre) / factor;
        self.max = centre + (self.max - centre) / factor;
    }

    pub fn pan(&mut self, offset: DVec2) {
        self.min += offset;
        self.max += offset;
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn bounds_get_their_least_size_before_their_margin() {
        let points = [dvec2(4.0, 1.0), dvec2(0.0, 1.0)];
        let bounds = Bounds::around(points, dvec2(1.0, 10.0), dvec2(0.25, 0.5));
        assert_eq!(bounds, Bounds { min: dvec2(-1.0, -9.0), max: dvec2(5.0, 11.0) });
    }

    #[test]
    fn zooming_keeps_its_centre_and_stops_at_the_limits() {
        let mut bounds = Bounds { min: DVec2::ZERO, max: dvec2(8.0, 8.0) };
        bounds.zoom(dvec2(2.0, 1.0), dvec2(2.0, 2.0));
        assert_eq!(bounds, Bounds { min: dvec2(1.0, 0.0), max: dvec2(5.0, 8.0) });
        bounds.zoom(dvec2(1e9, 1e-9), dvec2(2.0, 2.0));
        assert!(bounds.size().abs_diff_eq(dvec2(1e-3, 1e6), 1e-6), "{bounds:?}");
    }
}
