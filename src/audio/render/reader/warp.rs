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
    /// Returns the exact position at a frame of the block, in samples. It is slow.
    pub position_at: &'a dyn Fn(usize) -> f64,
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
        let [early, late] = [1, 3].map(|quarter| (self.position_at)(first + quarter * frames / 4));
        // This is how far a quarter point is from the parabola over the whole run.
        let miss = |near_end: f64, quarter: f64, far_end: f64| {
            quarter - middle - (3.0 * (near_end - middle) - (far_end - middle)) / 8.0
        };
        // A parabola over each half does 8 times better.
        let error = miss(start, early, end).abs().max(miss(end, late, start).abs()) / 8.0;
        let (first_half, second_half) = out.split_at_mut(frames / 2);
        if error < TOLERANCE * first_half.len() as f64 {
            self.read_parabola([start, early, middle], first_half);
            self.read_parabola([middle, late, end], second_half);
        } else {
            self.read(first, [start, early, middle], first_half);
            self.read(first + frames / 2, [middle, late, end], second_half);
        }
    }

    /// Fills `out` along the parabola through the positions at its start, its middle and its end.
    pub fn read_parabola(&mut self, positions: [f64; 3], out: &mut [f32]) {
        let mut sweep = Sweep::through(positions, out.len(), self.resampler.max_speed());
        // A loop without an intro is heard from the start of the shot, as if it had begun long before.
        if let Some(sound_loop) = self.samples.sound_loop
            && sound_loop.start == 0
        {
            sweep = sweep.in_late_lap(sound_loop.period());
        }
        self.resampler.read(self.samples, &[sweep], out);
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
            position_at: &position_at,
        };
        let mut out = [0.0; 256];
        warp.read(0, [0, 128, 256].map(position_at), &mut out);
        for (frame, &sample) in out.iter().enumerate() {
            assert!((f64::from(sample) - wave(position_at(frame))).abs() < 3e-4, "frame {frame}");
        }
    }
}
