//! Gives each frequency of a window its own gain, and shifts no phase.

use std::f32::consts::PI;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use super::aligned::Aligned;

/// Filters windows of one length. It keeps nothing from one to the next, so voices can share it.
///
/// Each two samples are taken as one complex number, which halves the transforms. The steps that
/// would sort out the real spectrum, and then undo that, cancel but for a mix of mirrored bins.
pub struct ZeroPhaseFilter {
    forward: Arc<dyn Fft<f32>>,
    inverse: Arc<dyn Fft<f32>>,
    /// The sine and the cosine of each bin's frequency, in radians per sample.
    sines: Aligned<f32>,
    cosines: Aligned<f32>,
    gains: Aligned<f32>,
    /// The first bin is repeated at the end, so that every bin has its mirror.
    spectrum: Aligned<Complex32>,
    filtered: Aligned<Complex32>,
    scratch: Aligned<Complex32>,
    simd: Level,
}

impl ZeroPhaseFilter {
    /// Makes a filter for windows of so many pairs of samples.
    pub fn new(pairs: usize) -> Self {
        let mut planner = FftPlanner::new();
        let forward = planner.plan_fft_forward(pairs);
        let inverse = planner.plan_fft_inverse(pairs);
        let scratch = forward.get_immutable_scratch_len().max(inverse.get_inplace_scratch_len());
        let angle = |bin: usize| PI * bin as f32 / pairs as f32;
        Self {
            forward,
            inverse,
            sines: Aligned::from_fn(pairs, |bin| angle(bin).sin()),
            cosines: Aligned::from_fn(pairs, |bin| angle(bin).cos()),
            gains: Aligned::zeroed(pairs + 1),
            spectrum: Aligned::zeroed(pairs + 1),
            filtered: Aligned::zeroed(pairs),
            scratch: Aligned::zeroed(scratch),
            simd: Level::new(),
        }
    }

    /// Returns `window` with the gain `exp(factor·exponent)` at each of the `exponents`, which run
    /// evenly from 0 Hz up to and including half the sample rate. Its ends wrap around.
    pub fn apply(&mut self, window: &[Complex32], exponents: &[f32], factor: f32) -> &[Complex32] {
        let Self { sines, cosines, gains, spectrum, filtered, scratch, .. } = self;
        let pairs = filtered.len();
        self.forward.process_immutable_with_scratch(window, &mut spectrum[..pairs], scratch);
        spectrum[pairs] = spectrum[0];
        // This undoes the transforms' own gain, and halves the sums of mirrored gains.
        let scale = 0.5 / pairs as f32;
        dispatch!(self.simd, _ => {
            for (gain, exponent) in gains.iter_mut().zip(exponents) {
                *gain = fast_exp(exponent * factor) * scale;
            }
            mix_mirrors(&spectrum[..=pairs], &gains[..=pairs], &sines[..pairs], &cosines[..pairs], filtered);
        });
        self.inverse.process_with_scratch(filtered, scratch);
        filtered
    }
}

/// Applies the gains to the spectrum of a signal whose samples were taken in pairs.
#[inline(always)]
fn mix_mirrors(
    spectrum: &[Complex32],
    gains: &[f32],
    sines: &[f32],
    cosines: &[f32],
    out: &mut [Complex32],
) {
    let bins = spectrum.iter().zip(gains);
    let mirrors = bins.clone().rev();
    let angles = sines.iter().zip(cosines);
    for (((out, (bin, gain)), (mirror, mirror_gain)), (sine, cosine)) in
        out.iter_mut().zip(bins).zip(mirrors).zip(angles)
    {
        let tilt = gain - mirror_gain;
        let swapped = Complex32::new(mirror.im, mirror.re);
        *out = bin * (gain + mirror_gain - tilt * sine) + swapped * (tilt * cosine);
    }
}

/// Returns `e^x` for x up to 0, within 0.03 dB down to -60 dB, in arithmetic that vectorises.
#[inline(always)]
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
    fn a_tone_in_any_bin_gets_that_bins_gain_and_keeps_its_phase() {
        let exponents: Vec<f32> = (0..=16).map(|bin| -0.1 * bin as f32).collect();
        let mut filter = ZeroPhaseFilter::new(16);
        for (bin, exponent) in exponents.iter().enumerate() {
            let tone = |sample: usize| (PI * (bin * sample) as f32 / 16.0 + 1.0).sin();
            let window: Vec<_> =
                (0..16).map(|pair| Complex32::new(tone(2 * pair), tone(2 * pair + 1))).collect();
            for (filtered, pair) in filter.apply(&window, &exponents, 1.0).iter().zip(&window) {
                assert!((filtered - pair * exponent.exp()).norm() < 1e-4, "bin {bin}");
            }
        }
    }
}
