//! The points that a curve is drawn through.

use super::shape::Shape;

/// A point of a curve, in the units of the curve's domain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// The shape of the segment that starts at this point.
    pub shape: Shape,
}

impl Point {
    pub const fn natural(x: f64, y: f64) -> Self {
        Self { x, y, shape: Shape::Natural }
    }

    pub const fn linear(x: f64, y: f64) -> Self {
        Self { x, y, shape: Shape::Linear }
    }
}

/// The point of a pitch curve at which a source at rest keeps its pitch.
pub(super) const REST: Point = Point::natural(1.0, 0.0);
