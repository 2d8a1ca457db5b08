//! The part of a shot that repeats.

use std::ops::Range;

use crate::units::Seconds;

/// The loop's settings. They reach the audio thread as one value, so it never sees half of a change.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LoopRegion {
    pub enabled: bool,
    /// Without a range, the whole shot loops.
    pub range: Option<Range<Seconds>>,
}

impl LoopRegion {
    /// Returns the part of a shot that is played: at its end, the playhead goes back to its start.
    pub fn bounds(&self, duration: Seconds) -> Range<Seconds> {
        match &self.range {
            Some(range) if self.enabled && range.start < range.end && range.start < duration => {
                range.start..Seconds(range.end.0.min(duration.0))
            }
            _ => Seconds(0.0)..duration,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_is_cut_to_the_shot_and_ignored_if_it_is_off_or_outside() {
        let region = LoopRegion { enabled: true, range: Some(Seconds(2.0)..Seconds(5.0)) };
        assert_eq!(region.bounds(Seconds(3.0)), Seconds(2.0)..Seconds(3.0));
        assert_eq!(region.bounds(Seconds(1.0)), Seconds(0.0)..Seconds(1.0));
        let off = LoopRegion { enabled: false, ..region };
        assert_eq!(off.bounds(Seconds(9.0)), Seconds(0.0)..Seconds(9.0));
    }
}
