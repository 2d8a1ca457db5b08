//! Keeps the speakers safe. It leaves a signal below its ceiling exactly as it is.

use super::sound::Frame;

/// No sample leaves the limiter above this level, which is -0.5 dBFS.
const CEILING: f32 = 0.944;
const RELEASE_SECONDS: f32 = 0.15;

/// A peak limiter with an instant attack, which turns both channels down alike.
pub(super) struct Limiter {
    /// The recent peak, which decays as far as the ceiling.
    envelope: f32,
    /// The factor by which the envelope falls in each frame.
    decay: f32,
}

impl Limiter {
    pub fn new(rate: u32) -> Self {
        Self { envelope: CEILING, decay: (-1.0 / (RELEASE_SECONDS * rate as f32)).exp() }
    }

    /// Limits a block in place, and returns whether it had to turn any of it down.
    pub fn process(&mut self, block: &mut [Frame]) -> bool {
        let mut limited = false;
        for frame in block {
            let peak = frame[0].abs().max(frame[1].abs());
            self.envelope = (self.envelope * self.decay).max(peak).max(CEILING);
            limited |= self.envelope > CEILING;
            *frame = frame.map(|sample| sample * (CEILING / self.envelope));
        }
        limited
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quiet_block_is_untouched_and_a_loud_one_keeps_its_balance() {
        let mut limiter = Limiter::new(48_000);
        let mut block = [[0.9, -0.3]];
        assert!(!limiter.process(&mut block));
        assert_eq!(block, [[0.9, -0.3]]);
        block = [[-4.0, 2.0]];
        assert!(limiter.process(&mut block));
        assert_eq!(block, [[-0.944, 0.472]]);
    }
}
