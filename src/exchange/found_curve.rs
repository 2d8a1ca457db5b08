//! A curve as it is read from someone else's file.

use glam::DVec2;

use super::axis_name::AxisName;
use crate::curve::{Point, Shape, UnknownShape};
use crate::files::NumberError;

/// This is four octaves. An x that goes higher is a speed, a distance or a percentage.
const MAX_LIKELY_RATIO: f64 = 16.0;
/// An x that starts at 0 and goes higher than this needs some other sign that it is a ratio.
const MAX_LIKELY_RATIO_FROM_ZERO: f64 = 4.0;

/// A curve in someone else's file. Its x need not be a ratio, so it is not yet a `Curve`.
#[derive(Clone, Debug, PartialEq)]
pub struct FoundCurve {
    /// The name of the object, row, column or file that the curve belongs to.
    pub owner: String,
    /// The game parameter that drives the curve, or empty if the file does not say.
    pub parameter: String,
    /// The owner's GUID, which may be empty, if the curve is from a work unit.
    pub wwise_object: Option<String>,
    /// There is at least one point, and x rises strictly.
    pub points: Vec<Point>,
    /// The tangents that bend each linear segment. It is empty unless the file is an engine's.
    pub(super) handles: Vec<Option<Handles>>,
    /// Whether x is a Doppler ratio, if the file says.
    pub x_is_ratio: Option<bool>,
    /// Whether the file says what y is. It has then been converted to cents.
    pub y_is_cents: bool,
    /// Whether the curve repeats beyond its ends, in place of holding them.
    pub repeats: bool,
}

/// The two inner control points of a cubic Bézier segment. Each is measured from its own end, with
/// x as a share of the segment's width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Handles {
    /// This is added to the segment's start.
    pub leaving: DVec2,
    /// This is taken from the segment's end.
    pub arriving: DVec2,
}

/// The reason why a curve, or one of its points, cannot be read. The caller adds the place.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum ReadCurveError {
    #[error("the curve has no points")]
    NoPoints,
    #[error("two points have the same x, {x}")]
    RepeatedX { x: f64 },
    #[error(transparent)]
    UnknownShape(#[from] UnknownShape),
    #[error(transparent)]
    BadCell(#[from] NumberError),
    #[error("it has {cells} cells and the header has {header_cells}")]
    WrongWidth { cells: usize, header_cells: usize },
    #[error("this is not a row of a CurveTable, which has a Name and its points")]
    NotAnObject,
    #[error("\"{key}\": {value} is not a pair of numbers")]
    BadKey { key: String, value: serde_json::Value },
    #[error("it needs a number named \"{}\" or \"{}\"", names[0], names[1])]
    MissingCoordinate { names: [&'static str; 2] },
    #[error("a point's {tag}, \"{text}\", is not a number")]
    BadCoordinate { tag: &'static str, text: String },
    #[error("each point needs a Vector2, two slopes and two modes")]
    BadGodotPoints,
    #[error("the file is cut off inside this curve")]
    CutOff,
    #[error("the curve has {found} points, but its point_count is {stated}")]
    WrongCount { stated: String, found: usize },
}

impl FoundCurve {
    /// Makes a curve of `points`, which may be in any order.
    pub(super) fn new(owner: &str, mut points: Vec<Point>) -> Result<Self, ReadCurveError> {
        if points.is_empty() {
            return Err(ReadCurveError::NoPoints);
        }
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        if let Some(pair) = points.windows(2).find(|pair| pair[0].x == pair[1].x) {
            return Err(ReadCurveError::RepeatedX { x: pair[0].x });
        }
        Ok(Self {
            owner: owner.to_owned(),
            parameter: String::new(),
            points,
            wwise_object: None,
            handles: Vec::new(),
            x_is_ratio: None,
            y_is_cents: false,
            repeats: false,
        })
    }

    /// Makes the curve of one of Passby's own exports, whose axes are known.
    pub(super) fn exported(
        profile: &str,
        parameter: &str,
        points: Vec<Point>,
    ) -> Result<Self, ReadCurveError> {
        let parameter = parameter.to_owned();
        Ok(Self {
            parameter,
            x_is_ratio: Some(true),
            y_is_cents: true,
            ..Self::new(profile, points)?
        })
    }

    /// Takes what the name of the curve, or of its input, says about x.
    pub(super) fn judged_by_name(self, name: &str) -> Self {
        let AxisName { has_doppler, has_ratio, has_other_quantity } = AxisName::of(name);
        let [first, last] = self.ends();
        let x_is_ratio = match (has_doppler, has_other_quantity) {
            (false, true) => Some(false),
            // "Doppler_Speed" may be either, but a speed starts at 0 or below.
            (true, true) if !has_ratio && first.x <= 0.0 => Some(false),
            _ if (has_doppler || has_ratio) && spans_rest(first, last) => Some(true),
            _ => None,
        };
        Self { x_is_ratio, ..self }
    }

    /// Returns the first point and the last.
    pub fn ends(&self) -> [Point; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    /// Returns whether x is a Doppler ratio, as the file says or else as its range suggests.
    pub fn is_over_ratios(&self) -> bool {
        let [first, last] = self.ends();
        let has_rest_point = || self.points.iter().any(|point| point.x == 1.0 && point.y == 0.0);
        let is_like_speed = first.x == 0.0 && last.x > MAX_LIKELY_RATIO_FROM_ZERO;
        let is_likely = || spans_rest(first, last) && (!is_like_speed || has_rest_point());
        first.x >= 0.0 && self.x_is_ratio.unwrap_or_else(is_likely)
    }

    /// Returns whether tangents may bend the segment that starts at point `index`.
    pub fn has_handles(&self, index: usize) -> bool {
        self.handles.get(index).is_some_and(Option::is_some)
    }

    /// Returns the place at `t`, from 0 to 1, along the linear segment that starts at point `index`.
    pub fn along_segment(&self, index: usize, t: f64) -> DVec2 {
        let [start, end] = [index, index + 1].map(|index| {
            let Point { x, y, .. } = self.points[index];
            DVec2::new(x, y)
        });
        let Some(Some(handles)) = self.handles.get(index) else { return start.lerp(end, t) };
        let scale = DVec2::new(end.x - start.x, 1.0);
        let rest = 1.0 - t;
        start * rest.powi(3)
            + (start + handles.leaving * scale) * (3.0 * rest * rest * t)
            + (end - handles.arriving * scale) * (3.0 * rest * t * t)
            + end * t.powi(3)
    }
}

/// Returns whether x has 1 inside it, and ends where a ratio could.
fn spans_rest(first: Point, last: Point) -> bool {
    first.x < 1.0 && 1.0 < last.x && last.x <= MAX_LIKELY_RATIO
}

/// Reads a finite number. `tag` is what the file calls it.
pub(super) fn parse_coordinate(tag: &'static str, text: &str) -> Result<f64, ReadCurveError> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| ReadCurveError::BadCoordinate { tag, text: text.to_owned() })
}

/// Reads the name of a segment's shape. A segment that names none is linear.
pub(super) fn parse_shape(name: Option<&str>) -> Result<Shape, ReadCurveError> {
    let Some(name) = name else { return Ok(Shape::Linear) };
    Ok(Shape::from_name(name)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_sorted_and_may_not_share_an_x() {
        let [low, high] = [0.5, 2.0].map(|x| Point::linear(x, 0.0));
        assert_eq!(FoundCurve::new("", vec![high, low]).unwrap().points, [low, high]);
        let repeated = FoundCurve::new("", vec![high, low, high]);
        assert_eq!(repeated, Err(ReadCurveError::RepeatedX { x: 2.0 }));
        assert_eq!(FoundCurve::new("", Vec::new()), Err(ReadCurveError::NoPoints));
    }
}
