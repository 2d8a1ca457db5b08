//! The part of a pass that becomes a loop.

use std::ops::Range;

use super::PassRecording;
use crate::audio::{Sound, Swoop, steady_loop};
use crate::files::FileError;
use crate::units::{Seconds, Setting, Unit};

/// The shortest and the longest loop, in seconds.
const LENGTHS: Range<f64> = 0.1..120.0;

/// Says which part of a recording becomes a loop, and how its ends are joined.
#[derive(Clone, PartialEq)]
pub struct SteadyLoop {
    /// The part of the recording, in seconds.
    pub region: Range<f64>,
    /// How far the two ends of the region overlap.
    pub crossfade: Seconds,
}

impl SteadyLoop {
    pub(crate) const CROSSFADE: Setting = Setting::new("Crossfade", Unit::SECONDS, 0.001, 10.0);

    /// Takes the part around the closest point, where the source stands furthest above the noise.
    pub fn around(swoop: Swoop, recording: &PassRecording) -> Self {
        let reach = (3.0 * swoop.width).clamp(1.0, 10.0);
        let Range { start, end } = recording.stretch;
        let region = swoop.heard_time(-reach).max(start)..swoop.heard_time(reach).min(end);
        Self { region, crossfade: Seconds(0.1) }
    }

    /// Returns the loop, without the shift of `swoop`.
    pub fn make(&self, swoop: Swoop, recording: &PassRecording) -> Result<Sound, FileError> {
        let Range { start, end } = self.region;
        let refuse = |cause: String| {
            let place = format!("the loop from {} to {}", Seconds(start), Seconds(end));
            Err(FileError::new(&recording.file, cause).at(place))
        };
        let duration = recording.sound.duration();
        if end > duration.0 {
            return refuse(format!("the recording ends at {duration}"));
        }
        if !LENGTHS.contains(&(swoop.steady_time(end) - swoop.steady_time(start))) {
            let shortest = Seconds(LENGTHS.start);
            let longest = Seconds(LENGTHS.end);
            return refuse(format!("a loop must last from {shortest} to {longest}"));
        }
        Ok(steady_loop(&recording.sound, swoop, start..end, self.crossfade.0))
    }
}
