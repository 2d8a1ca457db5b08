//! How exactly each export format can store a pitch curve.

use super::point::Point;
use crate::units::round_to;

/// The digits and the range that an export format has for the rows of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision {
    /// Whether values are 32-bit floats, which keep six digits. Such a table is for an engine,
    /// whose parameter has to reach ratio 1.
    pub(super) is_f32: bool,
    pub(super) cent_decimals: i32,
    /// The largest shift up or down that the format holds.
    pub(super) max_cents: f64,
}

impl Precision {
    /// The precision of CSV and JSON tables.
    pub const TEXT: Self = Self { is_f32: false, cent_decimals: 3, max_cents: f64::INFINITY };
    /// The precision of a game engine's curves.
    pub(crate) const FLOAT: Self = Self { is_f32: true, cent_decimals: 2, ..Self::TEXT };
    /// Wwise holds whole cents, over four octaves each way.
    pub(crate) const WWISE: Self = Self { cent_decimals: 0, max_cents: 4800.0, ..Self::FLOAT };
    /// FMOD holds two octaves each way.
    pub(crate) const FMOD: Self = Self { max_cents: 2400.0, ..Self::FLOAT };

    fn ratio_decimals(self, ratio: f64) -> i32 {
        if self.is_f32 { (5 - ratio.max(0.1).log10().floor() as i32).min(6) } else { 6 }
    }

    /// Returns the size of the last digit that is written of `ratio`.
    pub(super) fn ratio_step(self, ratio: f64) -> f64 {
        0.1f64.powi(self.ratio_decimals(ratio))
    }

    pub(super) fn round_ratio(self, ratio: f64) -> f64 {
        round_to(ratio, self.ratio_decimals(ratio))
    }

    /// Returns a row of the table, rounded as it is written.
    pub(super) fn row(self, ratio: f64, cents: f64) -> Point {
        Point::linear(self.round_ratio(ratio), round_to(cents, self.cent_decimals))
    }

    /// Returns a row as the program that reads the table will hold it.
    pub(super) fn as_stored(self, row: Point) -> Point {
        let narrow = |value: f64| if self.is_f32 { f64::from(value as f32) } else { value };
        Point::linear(narrow(row.x), narrow(row.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_keep_six_digits_and_text_keeps_six_decimals() {
        assert_eq!(Precision::TEXT.row(12.345_678_9, 1.23456), Point::linear(12.345_679, 1.235));
        assert_eq!(Precision::FLOAT.row(12.345_678_9, 1.23456), Point::linear(12.3457, 1.23));
        assert_eq!(Precision::WWISE.row(0.012_345_67, 1.5), Point::linear(0.012_346, 2.0));
    }
}
