//! Air absorption, as a filter with no phase, so that its changes cannot bend the pitch.

use std::f64::consts::LN_10;

use rustfft::num_complex::Complex32;

use super::aligned::Aligned;
use super::zero_phase::ZeroPhaseFilter;
use crate::audio::render::grid::Grid;
use crate::doppler::Air;
use crate::units::{Hertz, Metres};

/// Filters a window of four blocks by the gains for its middle, and crossfades from one window's
/// result to the next. A block on each side is the room that the filter has to ring in.
pub struct AirAbsorption {
    /// The natural logarithm of each bin's gain over one metre.
    log_gains: Aligned<f32>,
    /// The last four blocks of input, in pairs of samples.
    window: Aligned<Complex32>,
    /// The last window's result for the block that comes out next.
    outgoing: Aligned<Complex32>,
}

impl AirAbsorption {
    /// The output lags this many blocks behind the input.
    pub const LATENCY: i64 = 2;

    pub fn new(air: Air, grid: Grid) -> Self {
        let pairs = window_pairs(grid);
        let log_gain = |bin: usize| {
            let frequency = Hertz(0.5 * grid.rate * bin as f64 / pairs as f64);
            (-air.absorption(frequency) * LN_10 / 20.0) as f32
        };
        Self {
            log_gains: Aligned::from_fn(pairs + 1, log_gain),
            window: Aligned::zeroed(pairs),
            outgoing: Aligned::zeroed(grid.block_frames() / 2),
        }
    }

    /// Makes the filter that [`Self::process`] needs.
    pub fn filter_for(grid: Grid) -> ZeroPhaseFilter {
        ZeroPhaseFilter::new(window_pairs(grid))
    }

    /// Swaps `block` for the one that went in [`Self::LATENCY`] blocks before it. `distance` is how
    /// far the sound at the end of the block that comes out has travelled.
    pub fn process(&mut self, block: &mut [f32], distance: Metres, filter: &mut ZeroPhaseFilter) {
        let step = 1.0 / block.len() as f32;
        let (block, _) = block.as_chunks_mut();
        let length = block.len();
        self.window.copy_within(length.., 0);
        for (pair, &[first, second]) in self.window[3 * length..].iter_mut().zip(&*block) {
            *pair = Complex32::new(first, second);
        }
        let filtered = filter.apply(&self.window, &self.log_gains, distance.0 as f32);
        let results = self.outgoing.iter().zip(&filtered[length..]);
        for (index, (out, (old, new))) in block.iter_mut().zip(results).enumerate() {
            // The conversion vectorises from `i32`, and not from `usize`.
            let share = (2 * index as i32) as f32 * step;
            let change = new - old;
            *out = [old.re + change.re * share, old.im + change.im * (share + step)];
        }
        self.outgoing.copy_from_slice(&filtered[2 * length..3 * length]);
    }
}

fn window_pairs(grid: Grid) -> usize {
    4 * grid.block_frames() / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_no_distance_a_block_comes_out_unchanged_after_the_latency() {
        let grid = Grid::new(48_000);
        let mut absorption = AirAbsorption::new(Air::default(), grid);
        let mut filter = AirAbsorption::filter_for(grid);
        for number in 0..6 {
            let mut block = [f32::from(number == 1); 256];
            absorption.process(&mut block, Metres(0.0), &mut filter);
            let expected = f32::from(number == 1 + AirAbsorption::LATENCY);
            assert!(block.iter().all(|sample| (sample - expected).abs() < 1e-5), "{number}");
        }
    }
}
