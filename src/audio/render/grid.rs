//! The moments at which the renderer's controls move.

use crate::audio::resample::max_speed;
use crate::units::Seconds;

/// Divides shot time into ticks and blocks.
///
/// Pitch ramps over a tick of 1.3 to 2 ms, so a step is complete within 4 ms of its update.
/// Level and pan ramp over a block of 5.3 to 8 ms, which is slow enough for a teleport.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The number of output frames per second.
    pub rate: f64,
    pub tick_frames: usize,
    /// The most source samples that the resampler can read for one frame at this rate.
    pub max_speed: f64,
}

impl Grid {
    pub const TICKS_PER_BLOCK: u64 = 4;

    pub fn new(rate: u32) -> Self {
        Self {
            rate: f64::from(rate),
            tick_frames: (rate.div_ceil(750) as usize).next_multiple_of(8),
            max_speed: max_speed(rate),
        }
    }

    pub fn block_frames(self) -> usize {
        self.tick_frames * Self::TICKS_PER_BLOCK as usize
    }

    /// Returns the time at which a block starts.
    pub fn time_of(self, block: u64) -> Seconds {
        Seconds(block as f64 * self.block_frames() as f64 / self.rate)
    }

    /// Returns the block that starts nearest to `time`.
    pub fn block_at(self, time: Seconds) -> u64 {
        (time.0 * self.rate / self.block_frames() as f64).round() as u64
    }

    /// Returns the first tick that starts at or after `time`, give or take a rounding error.
    pub fn tick_from(self, time: Seconds) -> u64 {
        (time.0 * self.rate / self.tick_frames as f64 - 1e-6).ceil() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_lasts_from_1_3_to_2_7_ms_at_every_rate() {
        for rate in (8000..=384_000).step_by(50) {
            let milliseconds = 1000.0 * Grid::new(rate).tick_frames as f64 / f64::from(rate);
            assert!((1.3..2.7).contains(&milliseconds), "{milliseconds} ms at {rate} Hz");
        }
    }

    #[test]
    fn an_update_on_a_tick_is_not_put_off_by_rounding() {
        let grid = Grid::new(48_000);
        assert_eq!(grid.tick_from(Seconds(0.1 + 0.2)), 225);
        assert_eq!(grid.tick_from(Seconds(0.3001)), 226);
    }
}
