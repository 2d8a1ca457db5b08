//! Reading back the two exports that are not tables: the script for FMOD, and the game's settings.

use std::path::Path;

use serde::Deserialize;

use super::found_curve::{FoundCurve, ReadCurveError, parse_coordinate, parse_shape};
use crate::curve::Point;
use crate::files::{self, FileError};
use crate::units::round_to;

/// In the script for FMOD, the curve follows this as JSON.
const FMOD_ASSIGNMENT: &str = "var CURVE = ";

#[derive(Deserialize)]
struct FmodCurve {
    profile: String,
    parameter: String,
    /// Each point is a ratio and semitones.
    points: Vec<[f64; 2]>,
}

/// Reads the curve in `text`, or returns `None` if it is neither of these exports.
pub(super) fn read(text: &str, path: &Path) -> Option<Result<FoundCurve, FileError>> {
    let version = text.lines().next()?.trim_end().strip_prefix("passby ");
    if version.is_some_and(|version| version.parse::<u32>().is_ok()) {
        return Some(read_settings(text, path));
    }
    let (_, json) = text.split_once(FMOD_ASSIGNMENT)?;
    Some(read_fmod_curve(json, path))
}

/// `text` starts with the curve, and goes on with the rest of the script.
fn read_fmod_curve(text: &str, path: &Path) -> Result<FoundCurve, FileError> {
    let curve =
        FmodCurve::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| {
            FileError::new(
                path,
                format!("the script's curve is damaged ({error}); export it again"),
            )
        })?;
    let point =
        |&[ratio, semitones]: &[f64; 2]| Point::linear(ratio, round_to(semitones * 100.0, 6));
    FoundCurve::exported(&curve.profile, &curve.parameter, curve.points.iter().map(point).collect())
        .map_err(|error| FileError::new(path, error))
}

fn read_settings(text: &str, path: &Path) -> Result<FoundCurve, FileError> {
    let mut parameter = "";
    let mut points = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("parameter") => parameter = words.next().unwrap_or_default(),
            Some("point") => points.push(
                read_point(words).map_err(|error| FileError::new(path, error).at_line(number))?,
            ),
            Some("end") => {
                let stem = files::file_stem(path);
                return FoundCurve::exported(stem.trim_end_matches(".doppler"), parameter, points)
                    .map_err(|error| FileError::new(path, error));
            }
            _ => {}
        }
    }
    Err(FileError::new(path, "the settings are cut off before their last line, \"end\""))
}

fn read_point<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Point, ReadCurveError> {
    Ok(Point {
        x: parse_coordinate("ratio", words.next().unwrap_or_default())?,
        y: parse_coordinate("pitch", words.next().unwrap_or_default())?,
        shape: parse_shape(words.next())?,
    })
}
