//! How level and treble fall with distance.

use crate::curve::{Curve, LOW_PASS, Point, VOLUME};
use crate::units::{Decibels, Hertz, Metres, Setting, Unit, round_to};

/// How an emitter's level and treble depend on its distance from the listener.
#[derive(Clone, Debug, PartialEq)]
pub struct Falloff {
    /// The level is full up to this distance, and falls as 1/r beyond it.
    pub min_distance: Metres,
    /// A drawn curve of decibels over metres, which takes the place of 1/r.
    pub volume: Option<Curve>,
    /// A drawn curve of the cut-off in hertz over metres. Without one there is no filter.
    pub low_pass: Option<Curve>,
}

impl Default for Falloff {
    fn default() -> Self {
        Self { min_distance: Metres(5.0), volume: None, low_pass: None }
    }
}

impl Falloff {
    pub const MIN_DISTANCE: Setting = Setting::new("Min distance", Unit::METRES, 0.01, 1000.0);

    /// Returns the gain at a distance, as a factor.
    pub fn amplitude(&self, distance: Metres) -> f64 {
        match &self.volume {
            Some(curve) => Decibels(curve.at(distance.0)).amplitude(),
            None => self.inverse_distance(distance),
        }
    }

    /// Returns the gain by the 1/r law, whether or not there is a drawn curve.
    pub fn inverse_distance(&self, distance: Metres) -> f64 {
        (self.min_distance.0 / distance.0).min(1.0)
    }

    /// Returns the low-pass filter's cut-off at a distance, if there is a filter.
    pub fn cut_off(&self, distance: Metres) -> Option<Hertz> {
        Some(Hertz(self.low_pass.as_ref()?.at(distance.0)))
    }

    /// Returns a volume curve to start drawing from. It sounds like 1/r, out to a hundred times
    /// the minimum distance.
    pub fn default_volume_curve(&self) -> Option<Curve> {
        let point = |times: f64| {
            // Adding zero turns -0 dB into 0 dB.
            Point::natural(round_to(self.min_distance.0 * times, 4), -20.0 * times.log10() + 0.0)
        };
        Curve::new(&VOLUME, [1.0, 10.0, 100.0].map(point).into()).ok()
    }

    /// Returns a low-pass curve to start drawing from, which is open nearby and dull far off.
    pub fn default_low_pass_curve() -> Option<Curve> {
        Curve::new(
            &LOW_PASS,
            vec![Point::natural(10.0, LOW_PASS.y.max), Point::natural(300.0, 2000.0)],
        )
        .ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_volume_curve_sounds_like_the_inverse_distance_law() {
        let law = Falloff::default();
        let drawn = Falloff { volume: law.default_volume_curve(), ..Falloff::default() };
        for (metres, gain) in [(0.0, 1.0), (5.0, 1.0), (20.0, 0.25), (250.0, 0.02)] {
            assert_eq!(law.amplitude(Metres(metres)), gain);
            assert!((drawn.amplitude(Metres(metres)) - gain).abs() < 1e-9);
        }
    }
}
