//! The inner loop, twice: for any processor, and for those with AVX2 and FMA.

use wide::f32x8;

use super::kernel::{Kernel, LANES};
use super::sweep::{FRACTION_BITS, ONE, Sweep};

/// Chooses which of the two loops runs. The two agree to within rounding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SimdLevel {
    /// Only [`Self::detect`] sets this, and the unsafe call relies on that.
    avx2: bool,
}

impl SimdLevel {
    /// Uses SSE2 on x86-64 and NEON on Arm, which every such processor has.
    pub const PORTABLE: Self = Self { avx2: false };

    /// Returns the fastest level that this processor has.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
            return Self { avx2: true };
        }
        Self::PORTABLE
    }

    /// Fills `out` along `sweep`. Only the fraction of the sweep's position counts: the first
    /// frame is centred that far past sample `taps / 2 - 1` of `input`.
    pub fn filter(self, kernel: &Kernel, input: &[f32], sweep: Sweep, out: &mut [f32]) {
        let walker = FrameWalker {
            table: &kernel.table,
            phases: kernel.phases,
            input,
            position: i64::from(sweep.position as u32),
            step: sweep.step,
            ramp: sweep.ramp,
        };
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[expect(unsafe_code, reason = "instructions that are chosen at run time")]
            // SAFETY: `detect` has found both features on this processor.
            return unsafe { avx2::filter(walker, kernel.width, out) };
        }
        portable(walker, kernel.width, out);
    }
}

/// Walks along a sweep, and finds the samples and the taps for each frame.
struct FrameWalker<'a> {
    table: &'a [f32x8],
    phases: u32,
    input: &'a [f32],
    position: i64,
    step: i64,
    ramp: i64,
}

/// The factors whose products add up to one frame. The three slices are equally long.
struct Terms<'a> {
    samples: &'a [[f32; LANES]],
    /// The phases on either side of the frame.
    earlier: &'a [f32x8],
    later: &'a [f32x8],
    /// How far the frame is from the earlier phase to the later, in 2³²nds.
    between: u32,
}

impl<'a> FrameWalker<'a> {
    #[inline(always)]
    fn next(&mut self, width: usize) -> Terms<'a> {
        let phase = u64::from(self.position as u32) * u64::from(self.phases);
        let first = (self.position as u64 >> FRACTION_BITS) as usize;
        let row = (phase >> FRACTION_BITS) as usize * width;
        self.position += self.step;
        self.step += self.ramp;
        let (earlier, later) = self.table[row..row + 2 * width].split_at(width);
        let (samples, _) = self.input[first..first + width * LANES].as_chunks();
        Terms { samples, earlier, later, between: phase as u32 }
    }
}

fn portable(mut walker: FrameWalker, width: usize, out: &mut [f32]) {
    for frame in out {
        let Terms { samples, earlier, later, between } = walker.next(width);
        let mut from = f32x8::ZERO;
        let mut to = f32x8::ZERO;
        for ((&samples, &earlier), &later) in samples.iter().zip(earlier).zip(later) {
            from += earlier * f32x8::from(samples);
            to += later * f32x8::from(samples);
        }
        *frame = (from + (to - from) * (between as f32 / ONE as f32)).reduce_add();
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{FrameWalker, Terms};

    /// The widths up to an octave above the sound's own pitch get an unrolled loop each.
    #[target_feature(enable = "avx2,fma")]
    pub(super) fn filter(walker: FrameWalker, width: usize, out: &mut [f32]) {
        match width {
            4 => unrolled::<4>(walker, width, out),
            5 => unrolled::<5>(walker, width, out),
            6 => unrolled::<6>(walker, width, out),
            7 => unrolled::<7>(walker, width, out),
            8 => unrolled::<8>(walker, width, out),
            _ => unrolled::<0>(walker, width, out),
        }
    }

    /// Filters four frames at a time, so that they share the cost of summing across a register.
    /// A `WIDTH` of 0 stands for any width.
    #[target_feature(enable = "avx2,fma")]
    fn unrolled<const WIDTH: usize>(mut walker: FrameWalker, width: usize, out: &mut [f32]) {
        let width = if WIDTH == 0 { width } else { WIDTH };
        let (groups, rest) = out.as_chunks_mut::<4>();
        for group in groups {
            let mut froms = [_mm256_setzero_ps(); 4];
            let mut tos = [_mm256_setzero_ps(); 4];
            let mut sums = [_mm256_setzero_ps(); 4];
            for ((sum, from), to) in sums.iter_mut().zip(&mut froms).zip(&mut tos) {
                let Terms { samples, earlier, later, between } = walker.next(width);
                for ((&samples, &earlier), &later) in samples.iter().zip(earlier).zip(later) {
                    *from = _mm256_fmadd_ps(cast(earlier), cast(samples), *from);
                    *to = _mm256_fmadd_ps(cast(later), cast(samples), *to);
                }
                // The fraction becomes the digits of a float from 1 to 2, so it is not converted.
                let share = _mm256_set1_ps(f32::from_bits(between >> 9 | 1f32.to_bits()));
                let rise = _mm256_sub_ps(*to, *from);
                *sum = _mm256_fmadd_ps(rise, share, _mm256_sub_ps(*from, rise));
            }
            let pairs = [_mm256_hadd_ps(sums[0], sums[1]), _mm256_hadd_ps(sums[2], sums[3])];
            let halves = _mm256_hadd_ps(pairs[0], pairs[1]);
            *group = cast(_mm_add_ps(
                _mm256_castps256_ps128(halves),
                _mm256_extractf128_ps::<1>(halves),
            ));
        }
        super::portable(walker, width, rest);
    }
}
