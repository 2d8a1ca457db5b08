//! Drawn curves: their value anywhere, the edits to them, and tables that follow them.

mod edit;
mod fit;
mod shape;
mod stroke;

use std::ops::RangeInclusive;

pub use fit::{Fit, Precision, TOLERANCE};
pub use shape::Shape;
pub use stroke::simplify;

use crate::units::{Cents, OutOfRange, Ratio, Setting, Unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// Of the segment that starts here.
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

/// What a curve's axes mean, and how far they reach.
#[derive(Debug)]
pub struct Domain {
    pub x: Setting,
    pub y: Setting,
}

/// Cents over the Doppler ratio.
pub static PITCH: Domain = Domain {
    x: Setting::new("Ratio", Unit::NONE, 0.0, 1000.0),
    y: Setting::new("Pitch", Unit::CENTS, -9600.0, 9600.0),
};

const DISTANCE: Setting = Setting::new("Distance", Unit::METRES, 0.0, 100_000.0);

/// Decibels over metres.
pub static VOLUME: Domain =
    Domain { x: DISTANCE, y: Setting::new("Volume", Unit::DECIBELS, -200.0, 24.0) };

/// A low-pass filter's hertz over metres.
pub static LOW_PASS: Domain =
    Domain { x: DISTANCE, y: Setting::new("Cut-off", Unit::HERTZ, 20.0, 20_000.0) };

/// A source at rest keeps its pitch.
const REST: Point = Point::natural(1.0, 0.0);

pub const MAX_POINTS: usize = 10_000;

#[derive(Debug, thiserror::Error)]
pub enum CurveError {
    #[error("a curve has from 1 to {MAX_POINTS} points, not {0}")]
    PointCount(usize),
    #[error("point {0}: {1}")]
    Range(usize, OutOfRange),
    #[error("point {0} must lie to the right of the point before it")]
    NotRising(usize),
    #[error("a natural segment cannot start at 0; give point 1 another shape")]
    NaturalFromZero,
}

/// At least one point, in strictly rising x. The end values hold outside them.
#[derive(Clone, Debug)]
pub struct Curve {
    domain: &'static Domain,
    points: Vec<Point>,
    /// While set, the curve has the rest point and no edit moves it.
    rest_locked: bool,
}

impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        self.points == other.points && self.rest_locked == other.rest_locked
    }
}

impl Curve {
    pub fn new(domain: &'static Domain, points: Vec<Point>) -> Result<Self, CurveError> {
        if !(1..=MAX_POINTS).contains(&points.len()) {
            return Err(CurveError::PointCount(points.len()));
        }
        for (index, point) in points.iter().enumerate() {
            let checked = domain.x.check::<f64>(point.x).and(domain.y.check::<f64>(point.y));
            checked.map_err(|cause| CurveError::Range(index + 1, cause))?;
            if index > 0 && point.x <= points[index - 1].x {
                return Err(CurveError::NotRising(index + 1));
            }
        }
        if points.len() > 1 && !points[0].x.is_normal() && points[0].shape == Shape::Natural {
            return Err(CurveError::NaturalFromZero);
        }
        Ok(Self { domain, points, rest_locked: false })
    }

    /// Exactly `1200·log2(ratio)` over two octaves each way.
    pub fn physical() -> Self {
        let points = vec![Point::natural(0.25, -2400.0), REST, Point::natural(4.0, 2400.0)];
        Self { domain: &PITCH, points, rest_locked: true }
    }

    pub fn domain(&self) -> &'static Domain {
        self.domain
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn rest_locked(&self) -> bool {
        self.rest_locked
    }

    pub fn is_locked(&self, index: usize) -> bool {
        self.rest_locked && self.points.get(index).is_some_and(|point| point.x == REST.x)
    }

    /// From the first point's x to the last one's.
    pub fn span(&self) -> RangeInclusive<f64> {
        self.points[0].x..=self.points[self.points.len() - 1].x
    }

    /// The index of the point that starts the segment over `x`.
    pub fn segment_at(&self, x: f64) -> Option<usize> {
        let after = self.points.partition_point(|point| point.x <= x);
        (1..self.points.len()).contains(&after).then(|| after - 1)
    }

    pub fn cents(&self, ratio: Ratio) -> Cents {
        Cents(self.at(ratio.0))
    }

    /// What it does to a source at rest, unless that is too little to show.
    pub fn detune(&self) -> Option<Cents> {
        Some(self.cents(Ratio::REST)).filter(|cents| cents.0.abs() >= 0.05)
    }

    pub fn at(&self, x: f64) -> f64 {
        match self.segment_at(x) {
            Some(index) => self.along(index, self.points[index].shape, x),
            None if x < self.points[0].x => self.points[0].y,
            None => self.points[self.points.len() - 1].y,
        }
    }

    /// The value at `x` of segment `index`, were it given `shape`.
    fn along(&self, index: usize, shape: Shape, x: f64) -> f64 {
        let (from, to) = (self.points[index], self.points[index + 1]);
        let share = match shape {
            Shape::Smooth => return self.smooth(index, x),
            Shape::Natural => (x / from.x).ln() / (to.x / from.x).ln(),
            _ => shape.ease((x - from.x) / (to.x - from.x)),
        };
        // Rounding can leave 0/0 between points that nearly coincide.
        from.y + (to.y - from.y) * if share.is_nan() { 0.0 } else { share }
    }

    /// A monotone cubic (Fritsch and Butland), on the logarithmic axis if the curve has one.
    fn smooth(&self, index: usize, x: f64) -> f64 {
        let logarithmic = self.points[0].x.is_normal();
        let width = |from: f64, to: f64| if logarithmic { (to / from).ln() } else { to - from };
        let secant = |index: usize| {
            let (from, to) = (self.points.get(index)?, self.points.get(index + 1)?);
            Some((to.y - from.y) / width(from.x, to.x))
        };
        let (from, to) = (self.points[index], self.points[index + 1]);
        let own = (to.y - from.y) / width(from.x, to.x);
        // The harmonic mean of the two slopes, relative to this segment's: always below 2.
        let tangent = |neighbour: Option<f64>| match neighbour {
            Some(slope) if slope * own > 0.0 => (2.0 / (1.0 + own / slope)).min(2.0),
            Some(_) => 0.0,
            None => 1.0,
        };
        let start = tangent(index.checked_sub(1).and_then(secant));
        let end = tangent(secant(index + 1));
        let t = (width(from.x, x) / width(from.x, to.x)).min(1.0);
        let share = t * t * (3.0 - 2.0 * t) + t * (1.0 - t) * (start * (1.0 - t) - end * t);
        from.y + (to.y - from.y) * share
    }
}
