//! An axis of the plot: logarithmic, on which physics is a straight line, or linear, as middleware shows it.

use crate::ui::widgets::{Bounds, Tick, Ticks};
use crate::units::{Setting, format_number, round_to};

/// The logarithmic axis has no place for 0, so it is drawn at this value.
const STAND_IN_FOR_ZERO: f64 = 1.0 / 64.0;
/// Each label needs this many points of the screen.
const LABEL_WIDTH: f32 = 74.0;
const LINEAR_ROW_HEIGHT: f32 = 40.0;
/// This is less than the linear axis has, so that 2 and 5 find room between the decades.
const LOGARITHMIC_ROW_HEIGHT: f32 = 22.0;

/// The way that a curve's x or y is spread across the plot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Axis {
    #[default]
    Logarithmic,
    Linear,
}

impl Axis {
    /// Converts a value to its place in the plot.
    pub fn to_plot(self, x: f64) -> f64 {
        match self {
            Self::Logarithmic if x <= 0.0 => STAND_IN_FOR_ZERO.log2(),
            Self::Logarithmic => x.log2(),
            Self::Linear => x,
        }
    }

    /// Converts a place in the plot to a value.
    pub fn value_at(self, place: f64) -> f64 {
        match self {
            Self::Logarithmic => place.exp2(),
            Self::Linear => place,
        }
    }

    /// Returns the narrowest that framing makes the view, in the plot's units.
    pub fn min_width(self, x: &Setting) -> f64 {
        match self {
            Self::Logarithmic => 0.2,
            Self::Linear => (x.max - x.min) * 1.5e-4,
        }
    }

    /// Returns ticks along the foot of the plot, at the roundest values whose labels fit in `width` points.
    pub fn x_ticks(self, bounds: Bounds, width: f32) -> Ticks {
        let label = |x: f64| format_number(x, 4);
        let low = self.value_at(bounds.min.x).max(0.0);
        let high = self.value_at(bounds.max.x).min(1e6);
        match self {
            Self::Linear => Ticks::even(low, high, width / LABEL_WIDTH, label),
            Self::Logarithmic => logarithmic_ticks(
                low,
                high,
                bounds.size().x * f64::from(LABEL_WIDTH / width),
                label,
            ),
        }
    }

    /// Returns ticks up the side of a plot that is `height` points high.
    pub fn y_ticks(self, bounds: Bounds, height: f32) -> Ticks {
        let label = |y: f64| format_number(y, 2);
        let [low, high] = [bounds.min.y, bounds.max.y].map(|place| self.value_at(place));
        match self {
            Self::Linear => Ticks::even(low, high, height / LINEAR_ROW_HEIGHT, label),
            Self::Logarithmic => {
                let min_gap = bounds.size().y * f64::from(LOGARITHMIC_ROW_HEIGHT / height);
                logarithmic_ticks(low, high.min(1e6), min_gap, label)
            }
        }
    }
}

/// Marks round values from `low` to `high`, at least `min_gap` octaves apart.
fn logarithmic_ticks(low: f64, high: f64, min_gap: f64, label: impl Fn(f64) -> String) -> Ticks {
    let mut marks: Vec<Tick> = Vec::new();
    for value in round_values(low, high) {
        let position = value.log2();
        if marks.iter().all(|tick| (tick.position - position).abs() >= min_gap) {
            marks.push(Tick::new(position, label(value)));
        }
    }
    Ticks { marks, ..Ticks::default() }
}

/// Returns positive values from `low` to `high`, the roundest first, so that later ones fill gaps.
fn round_values(low: f64, high: f64) -> Vec<f64> {
    let mut values = Vec::new();
    if high < 10.0 {
        values.extend((0..=20).flat_map(|octave| [2f64.powi(octave), 0.5f64.powi(octave)]));
    } else {
        for digit in [1.0, 2.0, 5.0] {
            values.extend((-1..6).map(|power| digit * 10f64.powi(power)));
        }
    }
    for step in [1.0, 0.5, 0.1, 0.05, 0.01, 0.005, 0.001, 0.0005, 0.0001] {
        if (high - low) / step < 30.0 {
            let multiples = (low / step).ceil() as i64..=(high / step) as i64;
            values.extend(multiples.map(|multiple| round_to(multiple as f64 * step, 4)));
        }
    }
    values.retain(|x| *x > 0.0 && (low..=high).contains(x));
    values
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    /// Returns the labels from left to right, for a view from `low` to `high`.
    fn labels(axis: Axis, low: f64, high: f64, width: f32) -> Vec<String> {
        let bounds =
            Bounds { min: dvec2(axis.to_plot(low), 0.0), max: dvec2(axis.to_plot(high), 1.0) };
        let mut marks = axis.x_ticks(bounds, width).marks;
        marks.sort_by(|left, right| left.position.total_cmp(&right.position));
        marks.into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn an_octave_is_one_unit_of_the_logarithmic_axis() {
        assert_eq!([0.5, 1.0, 4.0].map(|x| Axis::Logarithmic.to_plot(x)), [-1.0, 0.0, 2.0]);
        assert_eq!(Axis::Logarithmic.value_at(3.0), 8.0);
    }

    #[test]
    fn zero_has_a_place_on_the_logarithmic_axis() {
        assert_eq!(Axis::Logarithmic.to_plot(0.0), -6.0);
    }

    #[test]
    fn ratios_are_marked_at_octaves_and_distances_at_decades() {
        assert_eq!(labels(Axis::Logarithmic, 0.25, 4.0, 320.0), ["0.25", "0.5", "1", "2", "4"]);
        assert_eq!(labels(Axis::Logarithmic, 0.9, 110.0, 200.0), ["1", "10", "100"]);
    }

    #[test]
    fn a_wider_view_fills_the_gaps_between_octaves() {
        assert_eq!(labels(Axis::Logarithmic, 1.0, 2.0, 200.0), ["1", "1.5", "2"]);
    }

    #[test]
    fn the_linear_axis_has_no_ticks_below_zero() {
        assert_eq!(labels(Axis::Linear, -2.0, 3.0, 300.0), ["0", "1", "2", "3"]);
    }
}
