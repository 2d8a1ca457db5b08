//! The low-pass that a designer draws over distance.

use std::f32::consts::SQRT_2;
use std::f64::consts::PI;

use crate::units::Hertz;

/// A cut-off frequency in the form that the filter uses: `tan(π·cut-off / rate)`.
#[derive(Clone, Copy)]
pub struct Tuning(f32);

impl Tuning {
    /// Keeps the cut-off just under the Nyquist frequency, at which the tangent has its pole.
    pub fn new(cut_off: Hertz, rate: f64) -> Self {
        Self((PI * (cut_off.0 / rate).min(0.49)).tan() as f32)
    }

    /// Returns how fast the filter's ringing dies out, in nepers per frame.
    pub fn decay_per_frame(self) -> f64 {
        let tuning = f64::from(self.0);
        (f64::from(SQRT_2) * tuning / (1.0 + tuning * tuning)).atanh()
    }
}

/// A two-pole Butterworth low-pass. It is a state-variable filter, because those sweep cleanly.
#[derive(Clone, Copy, Default)]
pub struct LowPass {
    /// The states of the two integrators.
    band: f32,
    low: f32,
}

impl LowPass {
    /// Filters a block in place, while the tuning moves in a straight line.
    pub fn process(&mut self, block: &mut [f32], from: Tuning, to: Tuning) {
        let slope = (to.0 - from.0) / block.len() as f32;
        for (index, sample) in block.iter_mut().enumerate() {
            let tuning = from.0 + slope * index as f32;
            let band =
                (self.band + tuning * (*sample - self.low)) / (1.0 + tuning * (tuning + SQRT_2));
            *sample = self.low + tuning * band;
            self.band = 2.0 * band - self.band;
            self.low = 2.0 * *sample - self.low;
        }
        // Ringing out would end in denormal numbers, which are slow.
        if self.band.abs() + self.low.abs() < 1e-15 {
            *self = Self::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_at_the_cut_off_loses_half_of_its_power() {
        let tuning = Tuning::new(Hertz(1000.0), 48e3);
        let mut tone: Vec<f32> =
            (0..4800).map(|frame| (PI * f64::from(frame) / 24.0).sin() as f32).collect();
        LowPass::default().process(&mut tone, tuning, tuning);
        let power = tone[2400..].iter().map(|sample| sample * sample).sum::<f32>() / 2400.0;
        assert!((power - 0.25).abs() < 1e-4);
    }

    #[test]
    fn a_low_cut_off_decays_as_the_analogue_filter_does() {
        let per_second = Tuning::new(Hertz(20.0), 48e3).decay_per_frame() * 48e3;
        assert!((per_second - 2f64.sqrt() * PI * 20.0).abs() < 0.01);
    }
}
