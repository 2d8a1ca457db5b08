//! Whether two recordings hold the same performance, sample for sample.

use std::cell::RefCell;
use std::iter::zip;

use realfft::RealFftPlanner;
use realfft::num_complex::Complex;

use super::SpeechTiming;
use crate::audio::sound::Sound;
use crate::units::Seconds;

/// The frequencies that are compared, in hertz. Lossy codecs keep the waveform there.
const BAND: std::ops::Range<usize> = 100..2000;
/// The rate of an excerpt, in hertz. It is fine enough to align that band to the nearest sample.
const RATE: usize = 16_000;
/// Only this much of a long recording is compared.
const MAX_LENGTH: Seconds = Seconds(20.0);
/// An excerpt starts this long before the speech, and ends this long after it.
const MARGIN: Seconds = Seconds(0.1);
/// Every block of this many samples, which is 100 ms, must agree, so that one other word is noticed.
const BLOCK: usize = 1600;
/// The difference may have this share of a block's energy, which leaves room for a lossy codec.
const MAX_DIFFERENCE: f32 = 0.3;
/// A block is held to this share of the loudest one's energy if it has less, as noise may differ.
const QUIET_SHARE: f32 = 0.03;

thread_local! {
    /// The planner is kept because it remembers its plans, which take longer to make than to use.
    static PLANNER: RefCell<RealFftPlanner<f32>> = RefCell::new(RealFftPlanner::new());
}

/// The speech of a recording, in one band and at one rate whatever its file was like.
pub struct Excerpt(Vec<f32>);

impl Excerpt {
    pub fn of(sound: &Sound, timing: &SpeechTiming) -> Self {
        let end = Seconds(timing.end.0.min((timing.start + MAX_LENGTH).0));
        let [start, end] = [timing.start - MARGIN, end + MARGIN]
            .map(|time| sound.sample_at(time).min(sound.samples.len()));
        // Over whole seconds, each bin is at the same frequency at every sample rate.
        let seconds = (end - start) / sound.rate as usize + 1;
        let mut bins = spectrum(&sound.samples[start..end], seconds * sound.rate as usize);
        bins.truncate(seconds * BAND.end);
        bins[..seconds * BAND.start].fill(Complex::ZERO);
        let mut samples = waveform(bins, seconds * RATE);
        let peak = samples.iter().fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
        samples.iter_mut().for_each(|sample| *sample /= peak);
        Self(samples)
    }

    /// Returns whether one is the other but for its gain, its polarity, its start and a little noise.
    pub fn is_same_audio(&self, other: &Self) -> bool {
        let lag = self.lag_behind(other);
        let (late, early) = if lag < 0 { (other, self) } else { (self, other) };
        let blocks = Block::all_of(&late.0, &early.0, lag.unsigned_abs());
        let product: f32 = blocks.iter().map(|block| block.product).sum();
        let early_energy: f32 = blocks.iter().map(|block| block.early_energy).sum();
        let gain = product / early_energy;
        let floor = QUIET_SHARE * blocks.iter().map(|block| block.late_energy).fold(0.0, f32::max);
        blocks
            .iter()
            .all(|block| block.difference(gain) < MAX_DIFFERENCE * block.late_energy.max(floor))
    }

    /// Returns the number of samples by which it is later than `other`, where they are most alike.
    fn lag_behind(&self, other: &Self) -> isize {
        let length = (self.0.len() + other.0.len()).next_power_of_two();
        let bins = self.band_spectrum(length).into_iter().zip(other.band_spectrum(length));
        let correlation = waveform(bins.map(|(own, other)| own * other.conj()).collect(), length);
        let peak = correlation.iter().fold(0.0, |peak, value| value.abs().max(peak));
        let index = correlation.iter().position(|value| value.abs() == peak).unwrap_or(0);
        if index < self.0.len() { index as isize } else { index as isize - length as isize }
    }

    /// Returns the bins of its spectrum at `length` that are not above the band. Those need only
    /// some of the samples, and so a shorter transform.
    fn band_spectrum(&self, length: usize) -> Vec<Complex<f32>> {
        const STEP: usize = RATE / (2 * BAND.end);
        let samples: Vec<f32> = self.0.iter().step_by(STEP).copied().collect();
        spectrum(&samples, length / STEP)
    }
}

/// Sums over the same stretch of two aligned excerpts.
#[derive(Default)]
struct Block {
    late_energy: f32,
    early_energy: f32,
    product: f32,
}

impl Block {
    /// Pairs each sample of `late` with the one `lag` samples before it in `early`. Either is silent
    /// beyond its ends.
    fn all_of(late: &[f32], early: &[f32], lag: usize) -> Vec<Self> {
        let mut late = late.to_vec();
        let mut early = [&vec![0.0; lag], early].concat();
        let length = late.len().max(early.len());
        late.resize(length, 0.0);
        early.resize(length, 0.0);
        zip(late.chunks(BLOCK), early.chunks(BLOCK))
            .map(|(late, early)| Self::of(late, early))
            .collect()
    }

    fn of(late: &[f32], early: &[f32]) -> Self {
        let mut sums = Self::default();
        for (late, early) in zip(late, early) {
            sums.late_energy += late * late;
            sums.early_energy += early * early;
            sums.product += late * early;
        }
        sums
    }

    /// Returns the energy that is left of the late one, once the early one at `gain` is taken away.
    fn difference(&self, gain: f32) -> f32 {
        self.late_energy - 2.0 * gain * self.product + gain * gain * self.early_energy
    }
}

/// Returns the spectrum of `samples`, once silence has brought them to `length`.
fn spectrum(samples: &[f32], length: usize) -> Vec<Complex<f32>> {
    let transform = PLANNER.with_borrow_mut(|planner| planner.plan_fft_forward(length));
    let mut padded = samples.to_vec();
    padded.resize(length, 0.0);
    let mut bins = transform.make_output_vec();
    // It fails only on buffers of the wrong length.
    transform.process(&mut padded, &mut bins).ok();
    bins
}

/// Returns the `length` samples whose spectrum starts with `bins`.
fn waveform(mut bins: Vec<Complex<f32>>, length: usize) -> Vec<f32> {
    let transform = PLANNER.with_borrow_mut(|planner| planner.plan_fft_inverse(length));
    bins.resize(length / 2 + 1, Complex::ZERO);
    let mut samples = transform.make_output_vec();
    // It also complains of rounding in the first and the last bin, but transforms them all the same.
    transform.process(&mut bins, &mut samples).ok();
    samples
}
