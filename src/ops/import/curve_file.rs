//! The pitch curves in someone else's file, and how each becomes a curve over Doppler ratios.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::curve::{Curve, CurveError, PITCH, Point};
use crate::exchange::{FoundCurve, curve_file};
use crate::files::FileError;
use crate::units::{Cents, counted, format_number, round_to};

/// This is four octaves. An x that goes higher is a speed, a distance or a percentage.
const MAX_LIKELY_RATIO: f64 = 16.0;

/// A Wwise work unit, or a table in CSV, XLSX or JSON, that has at least one pitch curve.
pub struct CurveFile {
    pub path: PathBuf,
    pub candidates: Vec<Candidate>,
    /// What had to be guessed in order to read it.
    pub guesses: Vec<String>,
}

/// One curve of such a file. It displays as `OWNER`, or `OWNER:PARAMETER`.
#[derive(Clone)]
pub struct Candidate(pub(crate) FoundCurve);

/// Why a candidate cannot be a pitch curve.
#[derive(Debug, thiserror::Error)]
pub enum RemapError {
    #[error("the ratios to remap to must rise")]
    NotRising,
    #[error(transparent)]
    Curve(#[from] CurveError),
}

impl CurveFile {
    pub(crate) const EXTENSIONS: &[&str] = curve_file::EXTENSIONS;

    /// Tells the format by the content, whatever the file is named.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let curve_file::FoundCurves { curves, guesses } = curve_file::FoundCurves::read(path)?;
        let candidates = curves.into_iter().map(Candidate).collect();
        Ok(Self { path: path.to_owned(), candidates, guesses })
    }
}

impl Candidate {
    /// This range puts the middle of the old one at rest.
    pub(crate) const DEFAULT_REMAP: RangeInclusive<f64> = 0.5..=1.5;

    /// Returns the name of the object or table that the curve belongs to.
    pub(crate) fn owner(&self) -> &str {
        &self.0.owner
    }

    pub(crate) fn x_range(&self) -> RangeInclusive<f64> {
        let points = &self.0.points;
        points[0].x..=points[points.len() - 1].x
    }

    /// Says what its ranges are, and how many points it has.
    pub fn describe(&self) -> String {
        let pitches = || self.0.points.iter().map(|point| point.y);
        let lowest = Cents(pitches().fold(f64::INFINITY, f64::min));
        let highest = Cents(pitches().fold(f64::NEG_INFINITY, f64::max));
        let points = counted(self.0.points.len(), "point");
        format!("x {}, {lowest:+} to {highest:+}, {points}", self.describe_x())
    }

    /// Returns the range of x in words, such as "0.5 to 2".
    pub(crate) fn describe_x(&self) -> String {
        let (low, high) = self.x_range().into_inner();
        format!("{} to {}", format_number(low, 4), format_number(high, 4))
    }

    /// Says why its x does not look like a Doppler ratio, if it does not.
    pub(crate) fn ratio_warning(&self) -> Option<String> {
        let (low, high) = self.x_range().into_inner();
        let looks_like_ratio = low < 1.0 && 1.0 < high && high <= MAX_LIKELY_RATIO;
        let is_ratio = low >= 0.0 && self.0.x_is_ratio.unwrap_or(looks_like_ratio);
        (!is_ratio).then(|| {
            let range = self.describe_x();
            format!("x runs from {range}, which is not a Doppler ratio, where 1 is at rest")
        })
    }

    /// Returns it as a pitch curve. With `remap`, its x is stretched over those ratios first.
    pub fn to_curve(&self, remap: Option<&RangeInclusive<f64>>) -> Result<Curve, RemapError> {
        let mut points: Vec<Point> = self.0.points.clone();
        let (low, high) = self.x_range().into_inner();
        if let Some(ratios) = remap {
            let span = ratios.end() - ratios.start();
            if span <= 0.0 {
                return Err(RemapError::NotRising);
            }
            // A single point has no range to stretch.
            for point in points.iter_mut().filter(|_| high > low) {
                point.x = round_to(ratios.start() + span * (point.x - low) / (high - low), 12);
            }
        }
        Ok(Curve::new(&PITCH, points)?)
    }
}

impl Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.parameter.as_str() {
            "" => write!(f, "{}", self.0.owner),
            parameter => write!(f, "{}:{parameter}", self.0.owner),
        }
    }
}
