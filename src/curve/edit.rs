//! Edits that always leave a valid curve: points never cross, and a locked rest point stays.

use std::collections::BTreeSet;

use super::{Curve, MAX_POINTS, Point, REST, Shape};

/// The closest that an edit brings two points, or a natural segment's start to 0.
const MIN_GAP: f64 = 1e-4;

/// The shapes that a segment passes through as its middle is pulled from one side to the other.
const BENDS: [Shape; 8] = [
    Shape::Natural,
    Shape::Linear,
    Shape::Log3,
    Shape::Log2,
    Shape::Log1,
    Shape::Exp1,
    Shape::Exp2,
    Shape::Exp3,
];

impl Curve {
    /// Locking puts the curve through the rest point.
    pub fn set_rest_locked(&mut self, locked: bool) {
        self.rest_locked = false;
        if locked {
            let existing = self.points.iter().position(|point| point.x == REST.x);
            let index = existing.unwrap_or_else(|| self.insert_unchecked(REST.x, REST.y));
            self.points[index].y = REST.y;
            self.rest_locked = true;
        }
    }

    /// The new point's index, or `None` if there is no room for one there.
    pub fn insert(&mut self, x: f64, y: f64) -> Option<usize> {
        let x = self.domain.x.clamp(x).max(MIN_GAP);
        let crowded = self.points.iter().any(|point| (point.x - x).abs() < MIN_GAP);
        (!crowded && self.points.len() < MAX_POINTS - 1).then(|| self.insert_unchecked(x, y))
    }

    /// Both halves of a split segment keep its shape.
    fn insert_unchecked(&mut self, x: f64, y: f64) -> usize {
        let shape = self.segment_at(x).map_or(Shape::Natural, |index| self.points[index].shape);
        let index = self.points.partition_point(|point| point.x < x);
        self.points.insert(index, Point { x, y: self.domain.y.clamp(y), shape });
        self.straighten_from_zero();
        index
    }

    /// Removes all of `indices` but the locked point, and never the last point left.
    pub fn remove(&mut self, indices: &BTreeSet<usize>) {
        for &index in indices.iter().rev() {
            if index < self.points.len() && self.points.len() > 1 && !self.is_locked(index) {
                self.points.remove(index);
            }
        }
    }

    /// Moves each of `indices` to where `destination` says, stopping short of its neighbours.
    pub fn move_points(
        &mut self,
        indices: &BTreeSet<usize>,
        destination: impl Fn(Point) -> (f64, f64),
    ) {
        let moves: Vec<_> = (indices.range(..self.points.len()))
            .filter(|&&index| !self.is_locked(index))
            .map(|&index| (index, destination(self.points[index])))
            .collect();
        // The leading point goes first, so that it makes room for those behind it.
        let (leftward, rightward): (Vec<_>, Vec<_>) =
            moves.into_iter().partition(|&(index, (x, _))| x < self.points[index].x);
        for (index, (x, y)) in leftward.into_iter().chain(rightward.into_iter().rev()) {
            let point = self.points[index];
            let least = match index.checked_sub(1) {
                Some(before) => self.points[before].x + MIN_GAP,
                None if point.shape == Shape::Natural => MIN_GAP,
                None => self.domain.x.min,
            };
            let most = self.points.get(index + 1).map_or(self.domain.x.max, |p| p.x - MIN_GAP);
            let x = x.clamp(least.min(point.x), most.max(point.x));
            self.points[index] = Point { x, y: self.domain.y.clamp(y), ..point };
        }
    }

    pub fn set_shape(&mut self, index: usize, shape: Shape) {
        if let Some(point) = self.points.get_mut(index) {
            point.shape = shape;
            self.straighten_from_zero();
        }
    }

    /// Gives a segment the shape that comes nearest to `y` at `x`.
    pub fn bend(&mut self, index: usize, x: f64, y: f64) {
        if index + 1 < self.points.len() {
            let miss = |shape| (self.along(index, shape, x) - y).abs();
            let nearest = BENDS.into_iter().min_by(|&a, &b| miss(a).total_cmp(&miss(b)));
            self.set_shape(index, nearest.unwrap_or(Shape::Natural));
        }
    }

    /// Multiplies every value by `factor`.
    pub fn scale(&mut self, factor: f64) {
        for point in &mut self.points {
            point.y = self.domain.y.clamp(crate::units::round_to(point.y * factor, 4));
        }
    }

    /// Lays `other` over the stretch that it spans, and returns where its points now are.
    pub fn overlay(&mut self, other: &Self) -> BTreeSet<usize> {
        if self.points.len() + other.points.len() >= MAX_POINTS {
            return BTreeSet::new();
        }
        let span = other.span();
        self.points.retain(|point| !span.contains(&point.x));
        let at = self.points.partition_point(|point| point.x < *span.start());
        self.points.splice(at..at, other.points.iter().copied());
        self.straighten_from_zero();
        self.set_rest_locked(self.rest_locked);
        (0..self.points.len()).filter(|&index| span.contains(&self.points[index].x)).collect()
    }

    /// A logarithmic axis has no 0, so a natural segment from there becomes linear.
    fn straighten_from_zero(&mut self) {
        let first = &mut self.points[0];
        if !first.x.is_normal() && first.shape == Shape::Natural {
            first.shape = Shape::Linear;
        }
    }
}
