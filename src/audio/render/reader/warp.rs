//! Reads a sound along any smooth function of time, by fitting parabolas to that function.

use crate::audio::resample::{Resampler, SampleView, Sweep};

/// A run of frames is halved until parabolas follow the exact positions this well, in samples per
/// frame. That is about 0.01 cent of pitch, and -120 dB of noise.
const TOLERANCE: f64 = 1e-7;
/// No run is halved below this. Only a near miss close to the speed of sound gets so far.
const MIN_FRAMES: usize = 4;

/// A sound, and the position in it that each frame of a block is to be read from.
pub(super) struct Warp<'a> {
    pub resampler: &'a mut Resampler,
    pub samples: SampleView<'a>,
    /// Returns the exact position at a frame of the block, in samples. It is slow unless it is given
    /// a good guess at that position.
    pub position_at: &'a dyn Fn(usize, f64) -> f64,
}

impl Warp<'_> {
    /// Fills `out`, which begins at frame `first` of the block. `positions` are those at its start,
    /// its middle and its end.
    pub fn read(&mut self, first: usize, positions: [f64; 3], out: &mut [f32]) {
        let frames = out.len();
        if frames <= MIN_FRAMES || !frames.is_multiple_of(4) {
            return self.read_parabola(positions, out);
        }
        let [start, middle, end] = positions;
        // These are the quarter points of the parabola over the whole run.
        let quarter = |near_end: f64, far_end: f64| {
            middle + (3.0 * (near_end - middle) - (far_end - middle)) / 8.0
        };
        let early_guess = quarter(start, end);
        let late_guess = quarter(end, start);
        let early = (self.position_at)(first + frames / 4, early_guess);
        let late = (self.position_at)(first + 3 * frames / 4, late_guess);
        // A parabola over each half does 8 times better.
        let error = (early - early_guess).abs().max((late - late_guess).abs()) / 8.0;
        if error < TOLERANCE * (frames / 2) as f64 {
            self.read_halves([start, early, middle], [middle, late, end], out);
        } else {
            let (first_half, second_half) = out.split_at_mut(frames / 2);
            self.read(first, [start, early, middle], first_half);
            self.read(first + frames / 2, [middle, late, end], second_half);
        }
    }

    /// Fills `out` along the parabola through the positions at its start, its middle and its end.
    pub fn read_parabola(&mut self, positions: [f64; 3], out: &mut [f32]) {
        let sweep = self.sweep_through(positions, out.len());
        self.resampler.read(self.samples, &[sweep], out);
    }

    /// Fills each half of `out` along a parabola of its own.
    fn read_halves(&mut self, first: [f64; 3], second: [f64; 3], out: &mut [f32]) {
        let half = out.len() / 2;
        let first = self.sweep_through(first, half);
        let second = self.sweep_through(second, half);
        // One read is quicker, but the halves are apart at a loop's seam or at the speed limit.
        if first.after(half).sample() == second.sample() {
            return self.resampler.read(self.samples, &[first, second], out);
        }
        for (sweep, out) in [first, second].into_iter().zip(out.chunks_exact_mut(half)) {
            self.resampler.read(self.samples, &[sweep], out);
        }
    }

    fn sweep_through(&self, positions: [f64; 3], frames: usize) -> Sweep {
        let sweep = Sweep::through(positions, frames, self.resampler.max_speed());
        match self.samples.sound_loop {
            // A loop without an intro sounds as if it had begun long before the shot.
            Some(sound_loop) if sound_loop.start == 0 => sweep.in_late_lap(sound_loop.period()),
            _ => sweep,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sine_is_read_at_the_exact_positions_of_a_vibrato() {
        let wave = |position: f64| (0.3 * position).sin();
        let samples: Vec<f32> = (0..1000).map(|index| wave(f64::from(index)) as f32).collect();
        let position_at = |frame: usize| 100.0 + frame as f64 + 9.0 * (frame as f64 / 20.0).sin();
        let mut warp = Warp {
            resampler: &mut Resampler::new(48_000, [48_000], 256),
            samples: SampleView { samples: &samples, rate: 48_000, sound_loop: None },
            position_at: &|frame, _| position_at(frame),
        };
        let mut out = [0.0; 256];
        warp.read(0, [0, 128, 256].map(position_at), &mut out);
        for (frame, &sample) in out.iter().enumerate() {
            assert!((f64::from(sample) - wave(position_at(frame))).abs() < 3e-4, "frame {frame}");
        }
    }
}
