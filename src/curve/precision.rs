//! How exactly each export format can store a curve, and how it is read between the rows.

use super::point::Point;
use super::wwise_low_pass;
use crate::units::{Decibels, Hertz, round_to};

/// The digits and the range that an export format has for the rows of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision {
    /// Whether values are 32-bit floats, which keep six digits. Such a table is for an engine,
    /// whose parameter has to reach ratio 1.
    pub(super) is_f32: bool,
    y_decimals: i32,
    /// The lowest value that the format holds, in the curve's own unit.
    pub(super) min_y: f64,
    pub(super) max_y: f64,
    segments: Segments,
}

/// What is straight between two rows, for the program that reads a table.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Segments {
    Straight,
    /// The decibels or the amplitude, by a setting that an export cannot make or see.
    DecibelsOrAmplitude,
    /// The hertz or the octaves. The program's manual does not say which.
    HertzOrOctaves,
    /// The values of Wwise's low-pass filter, which the rows hold in place of hertz.
    WwiseLowPass,
}

impl Precision {
    /// The precision of CSV and JSON tables.
    pub const TEXT: Self = Self {
        is_f32: false,
        y_decimals: 3,
        min_y: f64::NEG_INFINITY,
        max_y: f64::INFINITY,
        segments: Segments::Straight,
    };
    /// The precision of a game engine's curves.
    pub(crate) const FLOAT: Self = Self { is_f32: true, y_decimals: 2, ..Self::TEXT };
    /// Wwise holds whole cents, over four octaves each way.
    pub(crate) const WWISE: Self =
        Self { y_decimals: 0, min_y: -4800.0, max_y: 4800.0, ..Self::FLOAT };
    /// An attenuation in Wwise only ever lowers the volume.
    pub(crate) const WWISE_VOLUME: Self =
        Self { min_y: -200.0, max_y: 0.0, segments: Segments::DecibelsOrAmplitude, ..Self::FLOAT };
    pub(crate) const WWISE_LOW_PASS: Self =
        Self { segments: Segments::WwiseLowPass, ..Self::FLOAT };
    /// FMOD holds two octaves each way.
    pub(crate) const FMOD: Self = Self { min_y: -2400.0, max_y: 2400.0, ..Self::FLOAT };
    /// This is the range of FMOD's faders.
    pub(crate) const FMOD_VOLUME: Self = Self { min_y: -80.0, max_y: 10.0, ..Self::WWISE_VOLUME };
    pub(crate) const FMOD_LOW_PASS: Self =
        Self { segments: Segments::HertzOrOctaves, ..Self::FLOAT };

    pub(super) fn has_whole_cents(self) -> bool {
        self.y_decimals == 0
    }

    fn x_decimals(self, x: f64) -> i32 {
        if self.is_f32 { (5 - x.max(0.1).log10().floor() as i32).min(6) } else { 6 }
    }

    /// Returns the size of the last digit that is written of `x`.
    pub(super) fn x_step(self, x: f64) -> f64 {
        0.1f64.powi(self.x_decimals(x))
    }

    pub(super) fn round_x(self, x: f64) -> f64 {
        round_to(x, self.x_decimals(x))
    }

    /// Returns the row for a point of the curve, converted and rounded as it is written.
    pub(super) fn row(self, x: f64, y: f64) -> Point {
        let written = match self.segments {
            Segments::WwiseLowPass => wwise_low_pass::value_of(Hertz(y)),
            _ => y,
        };
        Point::linear(self.round_x(x), round_to(written, self.y_decimals))
    }

    /// Converts the y of a row back to the curve's own unit.
    pub(super) fn meaning_of(self, written: f64) -> f64 {
        match self.segments {
            Segments::WwiseLowPass => wwise_low_pass::cut_off_of(written).0,
            _ => written,
        }
    }

    /// Returns a row as the program that reads the table will hold it.
    pub(super) fn as_stored(self, row: Point) -> Point {
        let narrow = |value: f64| if self.is_f32 { f64::from(value as f32) } else { value };
        Point::linear(narrow(row.x), narrow(row.y))
    }

    /// Returns the two values that the reader may play at `share` of the way between the y of two
    /// rows, in the curve's own unit. Where its way of reading is known, they are the same.
    pub(super) fn readings(self, from: f64, to: f64, share: f64) -> [f64; 2] {
        let between = |from: f64, to: f64| from + (to - from) * share;
        let straight = self.meaning_of(between(from, to));
        let other = match self.segments {
            Segments::Straight | Segments::WwiseLowPass => straight,
            Segments::DecibelsOrAmplitude => {
                let amplitude = between(Decibels(from).amplitude(), Decibels(to).amplitude());
                Decibels::from_amplitude(amplitude).0
            }
            Segments::HertzOrOctaves => between(from.log2(), to.log2()).exp2(),
        };
        [straight, other]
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
