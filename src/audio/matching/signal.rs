//! A recording at the rate of the analysis, and the spectrum of any moment of it.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use realfft::{RealFftPlanner, RealToComplex};

use super::swoop::Swoop;
use crate::audio::resample::{Resampler, SampleView, Sweep};
use crate::audio::sound::Sound;

/// The sample rate of the analysis, in hertz. Little that has a pitch is above 5 kHz.
pub(super) const RATE: u32 = 12_000;
/// Read positions follow one parabola for this many frames.
const SWEEP_FRAMES: usize = 32;
/// Undoing a pass raises the pitch by at most this ratio: twice for the Doppler, and three octaves
/// for the source's own climb.
const MAX_RATIO: u32 = 16;
/// A long recording is converted this many frames at a time, between reports of progress.
const PIECE_FRAMES: usize = 1 << 17;

/// A stretch of mono sound at [`RATE`].
pub(super) struct Signal {
    samples: Vec<f32>,
    /// The time of the first sample.
    start: f64,
}

impl Signal {
    /// Converts a stretch of a sound. `report` is told the share that is done, and may stop the work.
    pub fn of<E>(
        sound: &Sound,
        stretch: Range<f64>,
        report: impl Fn(f64) -> Result<(), E>,
    ) -> Result<Self, E> {
        let length = frames_in(stretch.end - stretch.start);
        let mut samples = vec![0.0; length];
        for (index, piece) in samples.chunks_mut(PIECE_FRAMES).enumerate() {
            let first = (index * PIECE_FRAMES) as f64;
            report(first / length as f64)?;
            let start = stretch.start + first / f64::from(RATE);
            read_along(&sound.samples, sound.rate, |time| start + time, RATE, piece);
        }
        Ok(Self { samples, start: stretch.start })
    }

    pub fn span(&self) -> Range<f64> {
        self.start..self.start + self.samples.len() as f64 / f64::from(RATE)
    }

    /// Returns a stretch without the shift of `swoop`. Its times are those of the steady clock.
    pub fn steadied(&self, swoop: Swoop, stretch: &Range<f64>) -> Self {
        let start = swoop.steady_time(stretch.start);
        let mut samples = vec![0.0; frames_in(swoop.steady_time(stretch.end) - start)];
        let place = |time| swoop.heard_time_of_steady(start + time) - self.start;
        read_along(&self.samples, RATE, place, RATE, &mut samples);
        Self { samples, start }
    }
}

fn frames_in(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

/// Fills `out` with `samples`, as they are at the time that `place` gives for each time in `out`.
pub(super) fn read_along(
    samples: &[f32],
    rate: u32,
    place: impl Fn(f64) -> f64,
    out_rate: u32,
    out: &mut [f32],
) {
    let max_speed = MAX_RATIO * rate.div_ceil(out_rate);
    let mut resampler = Resampler::up_to(max_speed, out_rate, rate, SWEEP_FRAMES);
    let view = SampleView { samples, rate, sound_loop: None };
    for (index, block) in out.chunks_mut(SWEEP_FRAMES).enumerate() {
        let frames = [0.0, 0.5, 1.0].map(|share| (index as f64 + share) * SWEEP_FRAMES as f64);
        let positions = frames.map(|frame| place(frame / f64::from(out_rate)) * f64::from(rate));
        let sweep = Sweep::through(positions, SWEEP_FRAMES, resampler.max_speed());
        resampler.read(view, &[sweep], block);
    }
}

/// Takes power spectra through a Hann window.
pub(super) struct Analyser {
    window: Vec<f32>,
    fft: Arc<dyn RealToComplex<f32>>,
}

impl Analyser {
    /// Makes one whose window lasts `seconds`, and is padded to at least `padding` times that.
    pub fn new(seconds: f64, padding: usize) -> Self {
        let length = frames_in(seconds);
        let height = |index| 0.5 - 0.5 * (TAU * (index as f32 + 0.5) / length as f32).cos();
        // A window just over a power of two would double the work for nothing.
        let fft_length = (length * padding * 15 / 16).max(length).next_power_of_two();
        Self {
            window: (0..length).map(height).collect(),
            fft: RealFftPlanner::new().plan_fft_forward(fft_length),
        }
    }

    /// Returns the hertz from one bin of a spectrum to the next.
    pub fn bin_width(&self) -> f64 {
        f64::from(RATE) / self.fft.len() as f64
    }

    /// Returns the power in each bin around `time`. Beyond the ends of the signal there is silence.
    pub fn power(&self, signal: &Signal, time: f64) -> Vec<f32> {
        let centre = ((time - signal.start) * f64::from(RATE)).round() as isize;
        let first = centre - self.window.len() as isize / 2;
        let samples = signal.samples.get(first.max(0).unsigned_abs()..).unwrap_or_default();
        let mut input = self.fft.make_input_vec();
        let inside = input.iter_mut().zip(&self.window).skip(first.min(0).unsigned_abs());
        for ((input, height), sample) in inside.zip(samples) {
            *input = height * sample;
        }
        let mut spectrum = self.fft.make_output_vec();
        // It fails only if the buffers are not its own.
        self.fft.process(&mut input, &mut spectrum).ok();
        spectrum.iter().map(|bin| bin.norm_sqr()).collect()
    }
}
