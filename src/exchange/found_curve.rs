//! A curve as it is read from someone else's file.

use crate::curve::{Point, Shape};
use crate::files::NumberError;

/// A curve in someone else's file. Its x need not be a ratio, so it is not yet a `Curve`.
#[derive(Clone, Debug, PartialEq)]
pub struct FoundCurve {
    /// The name of the object, row, column or file that the curve belongs to.
    pub owner: String,
    /// The game parameter that drives the curve, or empty if the file does not say.
    pub parameter: String,
    /// There is at least one point, and x rises strictly.
    pub points: Vec<Point>,
    /// Whether x is a Doppler ratio, if the file says.
    pub x_is_ratio: Option<bool>,
}

/// The reason why a curve, or one of its points, cannot be read. The caller adds the place.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum ReadCurveError {
    #[error("it has no points")]
    NoPoints,
    #[error("two points have the same x, {x}")]
    RepeatedX { x: f64 },
    #[error("\"{name}\" is not a segment shape")]
    UnknownShape { name: String },
    #[error(transparent)]
    BadCell(#[from] NumberError),
    #[error("it has {cells} cells and the header has {header_cells}")]
    WrongWidth { cells: usize, header_cells: usize },
    #[error("it is not an object")]
    NotAnObject,
    #[error("\"{key}\": {value} is not a pair of numbers")]
    BadKey { key: String, value: serde_json::Value },
    #[error("it needs a number named \"{}\" or \"{}\"", names[0], names[1])]
    MissingCoordinate { names: [&'static str; 2] },
    #[error("a point's {tag}, \"{text}\", is not a number")]
    BadCoordinate { tag: &'static str, text: String },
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
        Ok(Self { owner: owner.to_owned(), parameter: String::new(), points, x_is_ratio: None })
    }
}

/// Reads the name of a segment's shape. A segment that names none is linear.
pub(super) fn parse_shape(name: Option<&str>) -> Result<Shape, ReadCurveError> {
    let Some(name) = name else { return Ok(Shape::Linear) };
    Shape::from_name(name).map_err(|_| ReadCurveError::UnknownShape { name: name.to_owned() })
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
