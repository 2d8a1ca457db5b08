//! Band-limited reading of a sound at any position and speed.

mod filter;
mod kernel;

use std::sync::Arc;

pub use filter::Instructions;
use kernel::Kernels;

/// Positions and steps count source samples in fixed point, so that a render and a seek add up
/// to exactly the same place.
const FRACTION_BITS: u32 = 32;
const ONE: f64 = (1u64 << FRACTION_BITS) as f64;

/// The most source samples per output frame: six octaves up from a 96 kHz file at 48 kHz.
const MAX_STEP: f64 = 128.0;

pub fn fixed_step(samples_per_frame: f64) -> i64 {
    (samples_per_frame.min(MAX_STEP) * ONE).round() as i64
}

/// A run of frames whose step changes in a straight line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sweep {
    pub position: i128,
    pub step: i64,
    /// Added to the step after each frame.
    pub ramp: i64,
}

impl Sweep {
    /// Along the parabola through three positions, in samples: at the start, the middle and the
    /// end of `frames`.
    pub fn through([start, middle, end]: [f64; 3], frames: usize) -> Self {
        let count = frames as f64;
        let bend = 2.0 * (end - 2.0 * middle + start) / (count * count);
        let first = (end - start) / count - bend * (count - 1.0);
        let [step, last] =
            [first, first + 2.0 * bend * count].map(|step| fixed_step(step.max(0.0)));
        Self {
            position: (start.clamp(-1e15, 1e15) * ONE) as i128,
            step,
            ramp: (last - step) / frames as i64,
        }
    }

    /// The same place in a loop that has always been playing: far enough in for any filter.
    pub fn lapped(self, loop_length: usize) -> Self {
        let length = loop_length as i64;
        let laps = self.sample().div_euclid(length) - (1 << 16);
        Self { position: self.position - (i128::from(laps * length) << FRACTION_BITS), ..self }
    }

    /// The same sweep, `frames` later.
    pub fn after(self, frames: usize) -> Self {
        let frames = frames as i64;
        let travel = self.step * frames + self.ramp * (frames * (frames - 1) / 2);
        Self {
            position: self.position + i128::from(travel),
            step: self.step + self.ramp * frames,
            ..self
        }
    }

    /// The same place in the first lap of a loop.
    pub fn within(self, loop_length: usize) -> Self {
        Self { position: self.position % ((loop_length as i128) << FRACTION_BITS), ..self }
    }

    /// The index of the sample at or before the position.
    pub fn sample(self) -> i64 {
        (self.position >> FRACTION_BITS) as i64
    }
}

/// A sound laid out along all of time: silence, then its samples, then silence or repeats.
#[derive(Clone, Copy)]
pub struct Tape<'a> {
    pub samples: &'a [f32],
    pub looped: bool,
}

impl<'a> Tape<'a> {
    /// As many samples from `start` as `spare` holds. They are copied there only where the run
    /// crosses an end of the sound, so the filter reads across a loop point like anywhere else.
    fn run<'b>(self, start: i64, spare: &'b mut [f32]) -> &'b [f32]
    where
        'a: 'b,
    {
        let length = self.samples.len() as i64;
        let from = |index: i64| {
            let index = if self.looped && index >= length { index % length } else { index };
            usize::try_from(index).ok().and_then(|index| self.samples.get(index..)).unwrap_or(&[])
        };
        if let Some(run) = from(start).get(..spare.len()) {
            return run;
        }
        spare.fill(0.0);
        let mut filled = start.min(0).unsigned_abs() as usize;
        while let Some(rest) = spare.get_mut(filled..) {
            let piece = from(start + filled as i64);
            let count = piece.len().min(rest.len());
            if count == 0 {
                break;
            }
            rest[..count].copy_from_slice(&piece[..count]);
            filled += count;
        }
        spare
    }
}

pub struct Resampler {
    kernels: Arc<Kernels>,
    spare: Vec<f32>,
    pub instructions: Instructions,
}

impl Resampler {
    /// For output at `rate`, in runs of up to `most_frames`.
    pub fn new(rate: u32, most_frames: usize) -> Self {
        let kernels = Kernels::shared(rate);
        let spare = vec![0.0; most_frames * MAX_STEP as usize + kernels.most_taps() + 1];
        Self { kernels, spare, instructions: Instructions::fastest() }
    }

    /// Whether a one-shot has rung out by the time that `sweep` starts.
    pub fn is_past(&self, samples: &[f32], sweep: Sweep) -> bool {
        let beyond = sweep.sample() - samples.len() as i64;
        beyond > 0 && beyond > self.kernels.for_step(sweep.step).taps() as i64
    }

    pub fn read(&mut self, tape: Tape, sweep: Sweep, out: &mut [f32]) {
        let end = sweep.after(out.len());
        let kernel = self.kernels.for_step(sweep.step.max(end.step));
        let first = sweep.sample() + 1 - kernel.taps() as i64 / 2;
        let count = (end.sample() - sweep.sample()) as usize + kernel.taps();
        let input = tape.run(first, &mut self.spare[..count]);
        self.instructions.filter(kernel, input, sweep, out);
    }
}
