//! Rounds samples to the values that a file can hold.

use crate::project::BitDepth;

/// The integer that stands for full scale in a 16-bit file.
const FULL_SCALE_16: f32 = 32_768.0;
/// The integer that stands for full scale in a 24-bit file.
const FULL_SCALE_24: f32 = 8_388_608.0;

/// Gives the samples of one file, in their order, the values that they have when it is read back.
pub struct Quantiser {
    bits: BitDepth,
    /// The dither is seeded, so that the same render is the same file.
    dither: fastrand::Rng,
}

impl Quantiser {
    pub fn new(bits: BitDepth) -> Self {
        Self { bits, dither: fastrand::Rng::with_seed(0) }
    }

    /// Returns the next sample as it is stored. Integer formats clip at full scale.
    pub fn quantise(&mut self, sample: f32) -> f32 {
        match self.bits {
            BitDepth::Int16 => f32::from(self.dithered_16(sample)) / FULL_SCALE_16,
            BitDepth::Int24 => rounded_24(sample) as f32 / FULL_SCALE_24,
            BitDepth::Float32 => sample,
        }
    }

    /// Returns the integer of the next sample of a 16-bit file.
    pub(super) fn dithered_16(&mut self, sample: f32) -> i16 {
        let dithered = sample * FULL_SCALE_16 + self.dither.f32() - self.dither.f32();
        nearest(dithered, FULL_SCALE_16) as i16
    }
}

/// Returns the integer of a sample of a 24-bit file, which needs no dither.
pub(super) fn rounded_24(sample: f32) -> i32 {
    nearest(sample * FULL_SCALE_24, FULL_SCALE_24)
}

/// Clips and rounds as [`f32::round`] does, which would be a library call for every sample.
fn nearest(value: f32, full_scale: f32) -> i32 {
    let clipped = value.clamp(-full_scale, full_scale - 1.0);
    (clipped + 0.5f32.next_down().copysign(clipped)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_agrees_with_the_library_around_every_kind_of_half() {
        for half in [0.5f32, 1.5, 2.5, -0.5, -1.5, 4_194_304.5, 8_388_606.5, -8_388_607.5] {
            for value in [half.next_down(), half, half.next_up()] {
                assert_eq!(nearest(value, FULL_SCALE_24), value.round() as i32, "{value}");
            }
        }
    }
}
