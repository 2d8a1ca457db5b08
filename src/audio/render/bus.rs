//! The sum of all voices.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use crate::audio::sound::Frame;

/// A block is a whole number of runs, each of this many frames.
const RUN: usize = 16;

/// The mix of one block.
pub(super) struct Bus {
    runs: Vec<Run>,
    simd: Level,
}

/// The channels are kept apart, and aligned, so that each is one vector.
#[repr(align(64))]
struct Run {
    channels: [[f32; RUN]; 2],
    /// How far through the block each frame is, from 0 up to 1.
    progress: [f32; RUN],
}

impl Bus {
    pub fn new(frames: usize) -> Self {
        assert!(frames.is_multiple_of(RUN));
        let run_from = |first: usize| Run {
            channels: [[0.0; RUN]; 2],
            progress: std::array::from_fn(|frame| (first + frame) as f32 / frames as f32),
        };
        Self { runs: (0..frames).step_by(RUN).map(run_from).collect(), simd: Level::new() }
    }

    /// Adds a block to both channels, with gains that move in a straight line.
    pub fn add(&mut self, mono: &[f32], from: Frame, to: Frame) {
        let (mono, _) = mono.as_chunks();
        dispatch!(self.simd, simd => for (run, mono) in self.runs.iter_mut().zip(mono) {
            let mono = f32x16::load_array_ref(simd, mono);
            let progress = f32x16::load_array_ref(simd, &run.progress);
            for (side, channel) in run.channels.iter_mut().enumerate() {
                let gain = progress.mul_add(to[side] - from[side], from[side]);
                mono.mul_add(gain, f32x16::load_array_ref(simd, channel)).store_array(channel);
            }
        });
    }

    /// Moves the mix to `out`, and leaves the bus silent.
    pub fn drain(&mut self, out: &mut [Frame]) {
        for (run, out) in self.runs.iter_mut().zip(out.chunks_mut(RUN)) {
            let [left, right] = std::mem::take(&mut run.channels);
            for (frame, (left, right)) in out.iter_mut().zip(left.into_iter().zip(right)) {
                *frame = [left, right];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn voices_add_up_with_ramped_gains_and_draining_clears_them() {
        let mut bus = Bus::new(32);
        bus.add(&[1.0; 32], [0.0, 1.0], [1.0, 0.0]);
        bus.add(&[[2.0; 16], [4.0; 16]].concat(), [1.0, 0.0], [1.0, 0.0]);
        let mut out = [[9.0; 2]; 32];
        bus.drain(&mut out);
        assert_eq!([out[0], out[16]], [[2.0, 1.0], [4.5, 0.5]]);
        bus.drain(&mut out);
        assert_eq!(out, [[0.0; 2]; 32]);
    }
}
