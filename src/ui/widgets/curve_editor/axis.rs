//! The x axis: logarithmic, on which physics is a straight line, or linear, as middleware shows it.

use crate::ui::widgets::{Bounds, Ticks};
use crate::units::{Setting, format_number, round_to};

/// Where 0 is drawn on the logarithmic axis.
const MIN_SHOWN: f64 = 1.0 / 64.0;
const LABEL_WIDTH: f32 = 74.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Axis {
    #[default]
    Logarithmic,
    Linear,
}

impl Axis {
    pub fn to_plot(self, x: f64) -> f64 {
        match self {
            Self::Logarithmic if x <= 0.0 => MIN_SHOWN.log2(),
            Self::Logarithmic => x.log2(),
            Self::Linear => x,
        }
    }

    pub fn value_at(self, place: f64) -> f64 {
        match self {
            Self::Logarithmic => place.exp2(),
            Self::Linear => place,
        }
    }

    /// The narrowest that framing makes the view.
    pub fn least_width(self, x: &Setting) -> f64 {
        match self {
            Self::Logarithmic => 0.2,
            Self::Linear => (x.max - x.min) * 1.5e-4,
        }
    }

    /// The roundest values that fit: each round of candidates fills the gaps left by the last.
    pub fn ticks(self, bounds: Bounds, width: f32) -> Ticks {
        let label = |x: f64| format_number(x, 4);
        let (low, high) =
            (self.value_at(bounds.min.x).max(0.0), self.value_at(bounds.max.x).min(1e6));
        if self == Self::Linear {
            return Ticks::even(low, high, width / LABEL_WIDTH, label);
        }
        let gap = bounds.size().x * f64::from(LABEL_WIDTH / width);
        let octaves = (0..=20)
            .flat_map(|power| [2f64.powi(power), 0.5f64.powi(power)])
            .filter(|_| high < 10.0);
        let decades = [1.0, 2.0, 5.0]
            .into_iter()
            .flat_map(|digit| (-1..6).map(move |power| digit * 10f64.powi(power)));
        let steps = [1.0, 0.5, 0.1, 0.05, 0.01, 0.005, 0.001, 0.0005, 0.0001];
        let multiples =
            steps.into_iter().filter(|step| (high - low) / step < 30.0).flat_map(|step| {
                ((low / step).ceil() as i64..=(high / step) as i64)
                    .map(move |index| round_to(index as f64 * step, 4))
            });
        let mut marks: Vec<(f64, String)> = Vec::new();
        for x in octaves
            .chain(decades.filter(|_| high >= 10.0))
            .chain(multiples)
            .filter(|x| *x > 0.0 && (low..=high).contains(x))
        {
            if marks.iter().all(|(place, _)| (place - x.log2()).abs() >= gap) {
                marks.push((x.log2(), label(x)));
            }
        }
        Ticks { marks, ..Ticks::default() }
    }
}
