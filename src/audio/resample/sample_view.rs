//! A sound's samples at any index, before its start and after its end too.

/// A sound laid out along all of time: silence, then its samples, then silence or repeats.
#[derive(Clone, Copy)]
pub struct SampleView<'a> {
    pub samples: &'a [f32],
    /// The sound's own sample rate in hertz.
    pub rate: u32,
    pub looped: bool,
}

impl<'a> SampleView<'a> {
    /// Returns as many samples from `start` as `scratch` holds. They are copied there only if they
    /// cross an end of the sound, so the filter reads across a loop point like anywhere else.
    pub(super) fn window(self, start: i64, scratch: &'a mut [f32]) -> &'a [f32] {
        if let Some(window) = self.rest_of_lap(start).get(..scratch.len()) {
            return window;
        }
        scratch.fill(0.0);
        let mut filled = start.min(0).unsigned_abs() as usize;
        while let Some(unfilled) = scratch.get_mut(filled..) {
            let piece = self.rest_of_lap(start + filled as i64);
            let count = piece.len().min(unfilled.len());
            if count == 0 {
                break;
            }
            unfilled[..count].copy_from_slice(&piece[..count]);
            filled += count;
        }
        scratch
    }

    /// Returns the samples from `index` to the next end of the sound, or none if it is silent there.
    fn rest_of_lap(self, index: i64) -> &'a [f32] {
        let length = self.samples.len() as i64;
        let index = if self.looped && index >= length { index % length } else { index };
        usize::try_from(index).ok().and_then(|index| self.samples.get(index..)).unwrap_or(&[])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_comes_before_a_sound_and_silence_or_repeats_after_it() {
        let once = SampleView { samples: &[1.0, 2.0], rate: 48_000, looped: false };
        assert_eq!(once.window(-1, &mut [9.0; 6]), [0.0, 1.0, 2.0, 0.0, 0.0, 0.0]);
        let looped = SampleView { looped: true, ..once };
        assert_eq!(looped.window(-1, &mut [9.0; 6]), [0.0, 1.0, 2.0, 1.0, 2.0, 1.0]);
        assert_eq!(looped.window(-8, &mut [9.0; 2]), [0.0, 0.0]);
    }
}
