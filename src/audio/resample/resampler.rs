//! Picks a filter for a read, and runs both stages over the sound.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::design::{Design, MIN_FULL_BAND_RATE};
use super::filter::{BATCH, Filter, FilterBank, GROUP};
use super::interpolator::{self, Interpolator, Walk};
use super::sample_view::SampleView;
use super::spline::catmull_rom;
use super::sweep::{FRACTION_BITS, Sweep};

/// Every filter makes fewer samples than this for each frame.
const MAX_OVERSAMPLING: usize = 3;

/// Reads sounds along sweeps. It keeps nothing from one read to the next, so voices can share it.
pub struct Resampler {
    filters: Filters,
    interpolator: &'static Interpolator,
    max_speed: f64,
    /// Holds the input of a read that crosses an end of its sound.
    input: Vec<f32>,
    /// Holds what the filter hands to the interpolator.
    filtered: Vec<f32>,
    simd: Level,
}

/// The filters for one output rate.
struct Filters {
    default: Arc<FilterBank>,
    /// The filters for sounds of a low sample rate, which are built only if there is such a sound.
    low_rate: Option<Arc<FilterBank>>,
}

impl Filters {
    fn select(&self, sound: SampleView, step: i64) -> &Filter {
        match &self.low_rate {
            Some(bank) if sound.rate < MIN_FULL_BAND_RATE => bank.for_step(step),
            _ => self.default.for_step(step),
        }
    }

    fn max_input_length(&self, count: usize) -> usize {
        let length = |bank: &Arc<FilterBank>| bank.longest().input_length(count);
        length(&self.default).max(self.low_rate.as_ref().map_or(0, length))
    }
}

impl Resampler {
    /// Makes a resampler from sounds at any of `sound_rates` to output at `rate`, in reads of up to
    /// `max_frames`.
    pub fn new(rate: u32, sound_rates: impl IntoIterator<Item = u32>, max_frames: usize) -> Self {
        Self::of_design(Design::for_rate(rate), sound_rates, max_frames)
    }

    /// Makes a resampler for one sound, and for speeds up to `speed` or a little more. It is quicker
    /// to build, because the filters for the highest speeds are by far the longest.
    pub fn up_to(speed: u32, rate: u32, sound_rate: u32, max_frames: usize) -> Self {
        let design = Design::for_rate(rate);
        // Each design's filters are kept for good, so there must be few designs.
        let max_speed = design.max_speed.min(speed.next_power_of_two().into());
        Self::of_design(Design { max_speed, ..design }, [sound_rate], max_frames)
    }

    fn of_design(
        design: Design,
        sound_rates: impl IntoIterator<Item = u32>,
        max_frames: usize,
    ) -> Self {
        let max_speed = design.max_speed;
        let has_low_rate = sound_rates.into_iter().any(|rate| rate < MIN_FULL_BAND_RATE);
        let filters = Filters {
            default: FilterBank::shared(design),
            low_rate: has_low_rate
                .then(|| FilterBank::shared(Design { max_speed, ..Design::NARROW })),
        };
        let max_filtered = MAX_OVERSAMPLING * max_frames + 2 * BATCH;
        Self {
            input: vec![0.0; filters.max_input_length(max_filtered)],
            filtered: vec![0.0; max_filtered + interpolator::OVERHANG],
            filters,
            interpolator: Interpolator::shared(),
            max_speed,
            simd: Level::new(),
        }
    }

    /// Returns the highest speed that a sweep may have.
    pub fn max_speed(&self) -> f64 {
        self.max_speed
    }

    /// Tells whether a one-shot is over, with the filter's ringing, by the time that `sweep` starts.
    pub fn has_rung_out(&self, sound: SampleView, sweep: Sweep) -> bool {
        let beyond = sweep.sample() - sound.samples.len() as i64;
        sound.sound_loop.is_none()
            && beyond > 0
            && beyond > self.filters.select(sound, sweep.step).reach as i64
    }

    /// Fills `out` with the sound at the positions of `sweeps`, each of which has an equal part of
    /// it and starts where the last one ended.
    pub fn read(&mut self, sound: SampleView, sweeps: &[Sweep], out: &mut [f32]) {
        let frames = out.len() / sweeps.len();
        let steps = sweeps.iter().map(|sweep| sweep.step.max(sweep.after(frames).step));
        let filter = self.filters.select(sound, steps.max().unwrap_or(0));

        // The filtered signal starts at this source sample, in time for the first frame's taps.
        let lead = (interpolator::LEAD * filter.stride).div_ceil(GROUP);
        let origin = sweeps[0].sample() - lead as i64;
        let end = walk(sweeps[sweeps.len() - 1].after(frames), origin, filter).position;
        let needed = (end >> FRACTION_BITS) as usize + interpolator::TAPS + 1;
        let count = needed.next_multiple_of(BATCH);
        let input = &mut self.input[..filter.input_length(count)];
        let input = sound.window(origin - filter.lead as i64, input);
        dispatch!(self.simd, simd => {
            filter.run(simd, input, &mut self.filtered[..count]);
            for (&sweep, out) in sweeps.iter().zip(out.chunks_exact_mut(frames)) {
                self.interpolator.run(simd, &self.filtered, walk(sweep, origin, filter), out);
            }
        });
    }

    /// Does the same as Godot does: with a Catmull-Rom spline, and no filter against aliases.
    pub fn read_cubic(&mut self, sound: SampleView, sweeps: &[Sweep], out: &mut [f32]) {
        let frames = out.len() / sweeps.len();
        for (mut sweep, out) in sweeps.iter().copied().zip(out.chunks_exact_mut(frames)) {
            let first = sweep.sample();
            let count = (sweep.after(frames).sample() - first) as usize + 4;
            let input = sound.window(first - 1, &mut self.input[..count]);
            for sample in out {
                let index = (sweep.sample() - first) as usize;
                let around = std::array::from_fn(|tap| input[index + tap]);
                *sample = catmull_rom(around, sweep.fraction());
                sweep = sweep.after(1);
            }
        }
    }
}

/// Returns where `sweep` goes in the signal that `filter` makes from source sample `origin` on.
fn walk(sweep: Sweep, origin: i64, filter: &Filter) -> Walk {
    let travel = (sweep.position - (i128::from(origin) << FRACTION_BITS)) as i64;
    let lead = (interpolator::LEAD as i64) << FRACTION_BITS;
    Walk {
        position: (filter.scaled(travel) - lead).max(0),
        step: filter.scaled(sweep.step),
        ramp: filter.scaled(sweep.ramp),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads 255 frames, which leaves a remainder in every loop, at speeds that fall to `speed`.
    fn read_with(resampler: &mut Resampler, sound: SampleView, speed: f64) -> [f32; 255] {
        let step = Sweep::fixed_step(speed);
        let sweep = Sweep { position: 12_345, step, ramp: -99_999 };
        let mut out = [0.0; 255];
        resampler.read(sound, &[sweep.in_late_lap(sound.samples.len())], &mut out);
        out
    }

    /// Returns this processor's best instructions, and AVX2 if it has those too.
    fn wider_levels() -> impl Iterator<Item = Level> {
        let best = std::iter::once(Level::new());
        #[cfg(target_arch = "x86_64")]
        let best = best.chain(Level::new().as_avx2().map(Level::Avx2));
        best
    }

    #[test]
    fn no_filter_spreads_a_vector_of_frames_over_more_than_two_vectors() {
        for rate in [8000, 44_100, 48_000] {
            let design = Design::for_rate(rate);
            let bank = FilterBank::shared(design);
            for band in design.bands() {
                let step = Sweep::fixed_step(band.max_speed);
                let reach = 15 * bank.for_step(step).scaled(step) + (1 << FRACTION_BITS);
                assert!(reach < 32 << FRACTION_BITS, "{} at {rate} Hz", band.max_speed);
            }
        }
    }

    #[test]
    fn the_plainest_instructions_agree_with_the_fastest() {
        let mut rng = fastrand::Rng::with_seed(1);
        let noise: Vec<f32> = (0..4000).map(|_| rng.f32() - 0.5).collect();
        let sound = SampleView { samples: &noise, rate: 48_000, sound_loop: None }.endless();
        let mut peak = 0.0f32;
        for semitones in -24..=24 {
            let read = |simd| {
                let mut resampler = Resampler { simd, ..Resampler::new(48_000, [], 255) };
                read_with(&mut resampler, sound, (f64::from(semitones) / 12.0).exp2())
            };
            let plainest = read(Level::baseline());
            for level in wider_levels() {
                for (plainest, faster) in plainest.into_iter().zip(read(level)) {
                    assert!((plainest - faster).abs() < 1e-6, "{level:?}");
                    peak = peak.max(plainest);
                }
            }
        }
        assert!(peak > 0.4);
    }

    #[test]
    fn a_constant_is_unchanged_at_the_top_speed_of_every_filter() {
        let sound = SampleView { samples: &[1.0; 999], rate: 48_000, sound_loop: None }.endless();
        for rate in [8000, 44_100, 48_000] {
            let mut resampler = Resampler::new(rate, [], 255);
            let longest = resampler.filters.default.longest().reach;
            assert!(longest < 1 << 16, "a late lap and a one-shot's ring allow no more");
            for band in Design::for_rate(rate).bands() {
                for sample in read_with(&mut resampler, sound, band.max_speed) {
                    assert!((sample - 1.0).abs() < 2e-5, "{sample} at {}", band.max_speed);
                }
            }
        }
    }
}
