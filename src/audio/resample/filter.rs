//! The first stage: a low-pass filter that also changes the sample rate by a simple fraction.

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::prelude::*;

use super::design::{Band, Design};
use super::low_pass::LowPass;
use super::sweep::Sweep;

/// The number of samples in a group, which is the widest SIMD vector.
pub(super) const GROUP: usize = 16;
/// This many groups are summed side by side, so that no multiplication waits for the last.
const GROUPS_AT_ONCE: usize = 8;
/// The filter puts out a whole number of batches, each of this many samples.
pub(super) const BATCH: usize = GROUP * GROUPS_AT_ONCE;
/// The taps of this many strides are applied together, so that a source sample is loaded once for
/// all the groups that hear it. They and the sums just fit in the registers of AVX2.
const STRIDES_AT_ONCE: usize = 5;
/// A longer sum is made in parts, or its rounding errors would rise above -120 dB.
const MAX_COMBS: usize = 32;
const SCALE_BITS: u32 = 60;
/// The middle of the transition is kept under this many cycles per filtered sample. The
/// interpolator's images are then under -126 dB.
const MAX_CUT_OFF: f64 = 0.275;

/// Makes a group of evenly spaced samples for every few samples of the source.
pub(super) struct Filter {
    /// The highest fixed-point step that this filter keeps free of aliases.
    max_step: i64,
    /// The number of source samples from the start of one group to the start of the next.
    pub stride: usize,
    /// The number of filtered samples to a source sample, with [`SCALE_BITS`] binary places.
    scale: i64,
    /// The number of source samples before its start that a group hears.
    pub lead: usize,
    /// The number of source samples that a group hears. The last section is padded beyond them.
    pub reach: usize,
    /// The filter's taps, in sections of [`STRIDES_AT_ONCE`] strides. A section has a comb for each
    /// source sample of a stride.
    combs: Vec<Comb>,
}

/// For source samples that are one stride apart, how much of each goes into each sample of a group.
/// It is aligned so that no load crosses a cache line.
#[repr(align(64))]
struct Comb([[f32; GROUP]; STRIDES_AT_ONCE]);

impl Filter {
    fn new(band: Band) -> Self {
        let stride = stride_for(band);
        let low_pass = LowPass::new(band, GROUP as f64 / stride as f64);
        // Each filtered sample lies on a grid that has this many points to a source sample.
        let phases = GROUP >> stride.trailing_zeros().min(GROUP.ilog2());
        let response = low_pass.sampled(phases);
        let spacing = stride * phases / GROUP;
        let lead = response.len() / phases;
        let last = lead + (response.len() + (GROUP - 1) * spacing) / phases;
        let taps_of = |sample: usize| {
            std::array::from_fn(|lane| {
                let distance = (sample * phases).abs_diff(lead * phases + lane * spacing);
                response.get(distance).copied().unwrap_or(0.0)
            })
        };
        let sections = (0..=last).step_by(STRIDES_AT_ONCE * stride);
        let combs = sections
            .flat_map(|start| start..start + stride)
            .map(|first| Comb(std::array::from_fn(|tooth| taps_of(first + tooth * stride))));
        Self {
            max_step: Sweep::fixed_step(band.max_speed),
            stride,
            scale: (((GROUP as i128) << SCALE_BITS) / stride as i128) as i64,
            lead,
            reach: last + 1,
            combs: combs.collect(),
        }
    }

    /// Converts a fixed-point distance in the source to the nearest one in the filtered signal.
    pub fn scaled(&self, distance: i64) -> i64 {
        let half = 1 << (SCALE_BITS - 1);
        ((i128::from(distance) * i128::from(self.scale) + half) >> SCALE_BITS) as i64
    }

    /// Returns how many source samples it takes to make `count` filtered ones.
    pub fn input_length(&self, count: usize) -> usize {
        (count.div_ceil(GROUP) - 1) * self.stride + STRIDES_AT_ONCE * self.combs.len()
    }

    /// Fills `out` with whole batches. Its first sample lies at sample [`Self::lead`] of `input`.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, input: &[f32], out: &mut [f32]) {
        let width = S::f32s::LEN;
        for (index, batch) in out.as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
            let input = &input[index * GROUPS_AT_ONCE * self.stride..];
            for lane in (0..GROUP).step_by(width) {
                let totals = self.totals(simd, input, lane);
                for (total, group) in totals.iter().zip(batch.chunks_exact_mut(GROUP)) {
                    total.store_slice(&mut group[lane..lane + width]);
                }
            }
        }
    }

    /// Returns one vector of each group of a batch, from `lane` on.
    #[inline(always)]
    fn totals<S: Simd>(&self, simd: S, input: &[f32], lane: usize) -> [S::f32s; GROUPS_AT_ONCE] {
        let mut totals = [S::f32s::splat(simd, 0.0); GROUPS_AT_ONCE];
        for (section, combs) in self.combs.chunks(self.stride).enumerate() {
            let input = &input[section * STRIDES_AT_ONCE * self.stride..];
            for (part, combs) in combs.chunks(MAX_COMBS).enumerate() {
                let sums = self.sums(simd, combs, &input[part * MAX_COMBS..], lane);
                for (total, sum) in totals.iter_mut().zip(sums) {
                    *total += sum;
                }
            }
        }
        totals
    }

    /// Returns what some combs of one section add to [`Self::totals`].
    #[inline(always)]
    fn sums<S: Simd>(
        &self,
        simd: S,
        combs: &[Comb],
        input: &[f32],
        lane: usize,
    ) -> [S::f32s; GROUPS_AT_ONCE] {
        let mut strides = [input; GROUPS_AT_ONCE + STRIDES_AT_ONCE - 1];
        for (index, stride) in strides.iter_mut().enumerate() {
            *stride = &input[index * self.stride..][..combs.len()];
        }
        let mut sums = [S::f32s::splat(simd, 0.0); GROUPS_AT_ONCE];
        for (sample, Comb(teeth)) in combs.iter().enumerate() {
            let mut taps = [S::f32s::splat(simd, 0.0); STRIDES_AT_ONCE];
            for (taps, tooth) in taps.iter_mut().zip(teeth) {
                *taps = S::f32s::from_slice(simd, &tooth[lane..lane + S::f32s::LEN]);
            }
            for (group, sum) in sums.iter_mut().enumerate() {
                for (taps, stride) in taps.iter().zip(&strides[group..]) {
                    *sum = taps.mul_add(stride[sample], *sum);
                }
            }
        }
        sums
    }
}

/// Returns the longest stride that leaves the interpolator its room. Only its first four binary
/// digits are kept, so that a long filter lies on a coarse grid and is quick to build.
fn stride_for(band: Band) -> usize {
    let cut_off = (band.passband + band.stopband) / 2.0;
    let longest = (GROUP as f64 * MAX_CUT_OFF / cut_off) as usize;
    let dropped = longest.ilog2().saturating_sub(3);
    longest >> dropped << dropped
}

/// The filters for every speed, in rising order.
pub(super) struct FilterBank {
    design: Design,
    filters: Vec<Filter>,
}

impl FilterBank {
    /// Returns the filters of a design, which are built only once.
    pub fn shared(design: Design) -> Arc<Self> {
        static BUILT: Mutex<Vec<Arc<FilterBank>>> = Mutex::new(Vec::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bank) = built.iter().find(|bank| bank.design == design) {
            return bank.clone();
        }
        let bank = Arc::new(Self { design, filters: design.bands().map(Filter::new).collect() });
        built.push(bank.clone());
        bank
    }

    /// Returns the shortest filter that keeps a fixed-point step free of aliases.
    pub fn for_step(&self, step: i64) -> &Filter {
        // Nearly every read needs one of the first few, which a binary search is slower to find.
        let shortest = self.filters.iter().find(|filter| step <= filter.max_step);
        shortest.unwrap_or_else(|| self.longest())
    }

    pub fn longest(&self) -> &Filter {
        &self.filters[self.filters.len() - 1]
    }
}
