//! The second stage: reads an oversampled signal at any position, with one short kernel.
//!
//! The kernel is a Kaiser window. Of all with eight taps it leaves nearly the weakest images, and
//! the first stage makes up for its droop.

use std::f64::consts::PI;
use std::sync::LazyLock;

use fearless_simd::prelude::*;

use super::gather::gather;
use super::least_squares::LeastSquares;
use super::sweep::FRACTION_BITS;

pub(super) const TAPS: usize = 8;
/// This many taps come before the sample at or before a position.
pub(super) const LEAD: usize = TAPS / 2 - 1;
/// The signal must go on for this many samples past the last tap, though they are not heard. They
/// fill two of the widest vectors.
pub(super) const OVERHANG: usize = 32;
/// The window's main lobe ends at 0.73 cycles per sample, where the images begin.
const BETA: f64 = 18.4;
/// With this many even powers and as many odd ones, a tap's error is under -140 dB.
const POWERS: usize = 4;
/// Within one vector of frames, positions have this many bits after the binary point. The other
/// five count the samples of two vectors, so a step must not be much over 2.
const LANE_BITS: u32 = 27;

/// The fixed-point positions of a run of frames, counted from sample [`LEAD`] of the oversampled signal.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub position: i64,
    pub step: i64,
    pub ramp: i64,
}

/// The weight of one of the first four taps, as a polynomial in a position's offset from the point
/// half way between two samples. The tap that mirrors it has the odd powers negated.
struct TapPair {
    /// Both lists start with the highest power.
    even: [f32; POWERS],
    odd: [f32; POWERS],
}

/// A Farrow interpolator, which works out one frame in each lane of a vector.
pub(super) struct Interpolator([TapPair; TAPS / 2]);

impl Interpolator {
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Interpolator> =
            LazyLock::new(|| Interpolator(std::array::from_fn(TapPair::new)));
        &SHARED
    }

    /// Returns the kernel's gain at up to 0.5 cycles per sample.
    pub fn gain(frequency: f64) -> f64 {
        spectrum(frequency) / spectrum(0.0)
    }

    /// Fills `out` with `signal` along `walk`.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, signal: &[f32], mut walk: Walk, out: &mut [f32]) {
        let lanes = S::f32s::LEN;
        let mut vectors = out.chunks_exact_mut(lanes);
        for frames in &mut vectors {
            self.frames(simd, signal, walk).store_slice(frames);
            walk = walk.after(lanes as i64);
        }
        let rest = vectors.into_remainder();
        if !rest.is_empty() {
            rest.copy_from_slice(&self.frames(simd, signal, walk).as_slice()[..rest.len()]);
        }
    }

    /// Returns one vector of frames, from where `walk` is.
    #[inline(always)]
    fn frames<S: Simd>(&self, simd: S, signal: &[f32], walk: Walk) -> S::f32s {
        let first = (walk.position >> FRACTION_BITS) as usize;
        let signal = &signal[first..][..2 * S::f32s::LEN + TAPS];
        let positions = walk.lane_positions(simd);
        let indices = positions >> LANE_BITS;
        let fractions: S::f32s = (positions & ((1 << LANE_BITS) - 1)).cast_signed().to_float();
        let offsets = fractions.mul_sub(0.5f32.powi(LANE_BITS as i32), 0.5);
        let squares = offsets * offsets;

        let mut even = S::f32s::splat(simd, 0.0);
        let mut odd = even;
        for (tap, pair) in self.0.iter().enumerate() {
            let early = gather(simd, &signal[tap..], indices);
            let late = gather(simd, &signal[TAPS - 1 - tap..], indices);
            even = polynomial(simd, &pair.even, squares).mul_add(early + late, even);
            odd = polynomial(simd, &pair.odd, squares).mul_add(early - late, odd);
        }
        odd.mul_add(offsets, even)
    }
}

impl Walk {
    #[inline(always)]
    fn after(self, frames: i64) -> Self {
        let travel = self.step * frames + self.ramp * (frames * (frames - 1) / 2);
        Self { position: self.position + travel, step: self.step + self.ramp * frames, ..self }
    }

    /// Returns the position of each frame of a vector, from the sample at or before the first.
    #[inline(always)]
    fn lane_positions<S: Simd>(self, simd: S) -> S::u32s {
        let dropped = FRACTION_BITS - LANE_BITS;
        let rounded = |value: i64| ((value + (1 << (dropped - 1))) >> dropped) as u32;
        let steps = S::u32s::from_fn(simd, |lane| lane as u32);
        let ramps = S::u32s::from_fn(simd, |lane| (lane * lane.saturating_sub(1) / 2) as u32);
        // A falling ramp wraps around, and so does its product.
        let travel = steps * rounded(self.step) + ramps * rounded(self.ramp);
        travel + (self.position as u32 >> dropped)
    }
}

#[inline(always)]
fn polynomial<S: Simd>(simd: S, factors: &[f32; POWERS], x: S::f32s) -> S::f32s {
    let mut sum = S::f32s::splat(simd, factors[0]);
    for &factor in &factors[1..] {
        sum = sum.mul_add(x, factor);
    }
    sum
}

impl TapPair {
    fn new(tap: usize) -> Self {
        const POINTS: i32 = 32;
        let mut problem = LeastSquares::new(2 * POWERS);
        for point in 0..POINTS {
            // Chebyshev's points keep the error as small at the ends as in the middle.
            let offset = 0.5 * (PI * (f64::from(point) + 0.5) / f64::from(POINTS)).cos();
            let powers = (0..2 * POWERS as i32).rev().map(|power| offset.powi(power));
            problem.add(powers, kernel(tap as f64 - LEAD as f64 - 0.5 - offset), 1.0);
        }
        let factors = problem.solve();
        Self {
            even: std::array::from_fn(|index| factors[2 * index + 1] as f32),
            odd: std::array::from_fn(|index| factors[2 * index] as f32),
        }
    }
}

/// Returns the kernel's height at `offset` samples from its middle.
fn kernel(offset: f64) -> f64 {
    let x = 2.0 * offset / TAPS as f64;
    bessel_i0(BETA * (1.0 - x * x).sqrt()) / spectrum(0.0)
}

/// Returns the Fourier transform of the unscaled window, within its main lobe.
fn spectrum(frequency: f64) -> f64 {
    let z = (BETA.powi(2) - (PI * TAPS as f64 * frequency).powi(2)).sqrt();
    TAPS as f64 * z.sinh() / z
}

/// Sums the series of the modified Bessel function of the first kind and order 0.
fn bessel_i0(x: f64) -> f64 {
    let terms = (1..40).scan(1.0, |term, k| {
        *term *= (x / f64::from(2 * k)).powi(2);
        Some(*term)
    });
    1.0 + terms.sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bessel_function_matches_its_tables() {
        assert!((bessel_i0(1.0) - 1.266_065_878).abs() < 1e-9);
        assert!((bessel_i0(10.0) - 2_815.716_628).abs() < 1e-6);
    }
}
