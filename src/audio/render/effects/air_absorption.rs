//! Air absorption, as a filter with no phase, so that its changes cannot bend the pitch.

use std::f64::consts::LN_10;
use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

use crate::audio::render::grid::Grid;
use crate::doppler::Air;
use crate::units::{Hertz, Metres};

/// Filters a window of four blocks by the gains for its middle, and crossfades from one window's
/// result to the next. A block on each side is the room that the filter has to ring in.
pub struct AirAbsorption {
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
    /// The natural logarithm of each bin's gain over one metre.
    log_gains: Vec<f32>,
    gains: Vec<f32>,
    /// The last four blocks of input.
    window: Vec<f32>,
    /// The last window's result for the block that comes out next.
    outgoing: Vec<f32>,
    /// A copy of the window, which the transforms overwrite.
    filtered: Vec<f32>,
    spectrum: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl AirAbsorption {
    /// The output lags this many blocks behind the input.
    pub const LATENCY: i64 = 2;

    pub fn new(air: Air, grid: Grid) -> Self {
        let length = 4 * grid.block_frames();
        let mut planner = RealFftPlanner::new();
        let forward = planner.plan_fft_forward(length);
        let inverse = planner.plan_fft_inverse(length);
        let scratch_length = forward.get_scratch_len().max(inverse.get_scratch_len());
        let log_gain = |bin: usize| {
            (-air.absorption(Hertz(bin as f64 * grid.rate / length as f64)) * LN_10 / 20.0) as f32
        };
        Self {
            log_gains: (0..=length / 2).map(log_gain).collect(),
            gains: vec![0.0; length / 2 + 1],
            window: vec![0.0; length],
            outgoing: vec![0.0; grid.block_frames()],
            filtered: vec![0.0; length],
            spectrum: forward.make_output_vec(),
            scratch: vec![Complex32::ZERO; scratch_length],
            forward,
            inverse,
        }
    }

    /// Swaps `block` for the one that went in [`Self::LATENCY`] blocks before it. `distance` is how
    /// far the sound at the end of the block that comes out has travelled.
    pub fn process(&mut self, block: &mut [f32], distance: Metres) {
        let length = block.len();
        self.window.copy_within(length.., 0);
        self.window[3 * length..].copy_from_slice(block);
        self.filter_window(distance.0 as f32);
        let step = 1.0 / length as f32;
        let results = self.outgoing.iter().zip(&self.filtered[length..]);
        for (index, (out, (old, new))) in block.iter_mut().zip(results).enumerate() {
            // The conversion vectorises from `i32`, and not from `usize`.
            *out = old + (new - old) * (index as i32 as f32 * step);
        }
        self.outgoing.copy_from_slice(&self.filtered[2 * length..3 * length]);
    }

    fn filter_window(&mut self, metres: f32) {
        self.filtered.copy_from_slice(&self.window);
        // Both transforms fail only if a buffer has the wrong length.
        self.forward
            .process_with_scratch(&mut self.filtered, &mut self.spectrum, &mut self.scratch)
            .ok();
        let scale = 1.0 / self.filtered.len() as f32;
        for (gain, log_gain) in self.gains.iter_mut().zip(&self.log_gains) {
            *gain = fast_exp(log_gain * metres) * scale;
        }
        for (bin, gain) in self.spectrum.iter_mut().zip(&self.gains) {
            *bin *= gain;
        }
        self.inverse
            .process_with_scratch(&mut self.spectrum, &mut self.filtered, &mut self.scratch)
            .ok();
    }
}

/// Returns `e^x` for x up to 0, within 0.03 dB down to -60 dB, in arithmetic that vectorises.
fn fast_exp(x: f32) -> f32 {
    /// This is -260 dB. Lower gains would be denormal numbers, which are slow.
    const MIN_EXPONENT: f32 = -30.0;
    let small = if x > MIN_EXPONENT { x } else { MIN_EXPONENT } / 128.0;
    (0..7).fold(1.0 + small * (1.0 + small / 2.0), |root, _| root * root)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_exponential_is_within_its_stated_error() {
        for decibels in 0..=60 {
            let gain = 10f32.powf(decibels as f32 / -20.0);
            assert!((20.0 * (fast_exp(gain.ln()) / gain).log10()).abs() < 0.035, "{decibels} dB");
        }
    }

    #[test]
    fn at_no_distance_a_block_comes_out_unchanged_after_the_latency() {
        let mut filter = AirAbsorption::new(Air::default(), Grid::new(48_000));
        for number in 0..6 {
            let mut block = [f32::from(number == 1); 256];
            filter.process(&mut block, Metres(0.0));
            let expected = f32::from(number == 1 + AirAbsorption::LATENCY);
            assert!(block.iter().all(|sample| (sample - expected).abs() < 1e-5), "{number}");
        }
    }
}
