//! Samples in memory.

use crate::units::Seconds;

/// The sample rate in hertz that games usually run at, and so the one assumed where none is given.
pub const DEFAULT_RATE: u32 = 48_000;

/// One sample for the left channel and one for the right.
pub type Frame = [f32; 2];

/// A decoded mono sound.
pub struct Sound {
    /// There is at least one sample, and all are finite.
    pub samples: Vec<f32>,
    /// The sample rate in hertz.
    pub rate: u32,
}

impl Sound {
    pub fn duration(&self) -> Seconds {
        Seconds(self.samples.len() as f64 / f64::from(self.rate))
    }
}
