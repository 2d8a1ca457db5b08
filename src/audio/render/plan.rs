//! What a renderer plays.

use std::sync::Arc;

use crate::audio::Sound;
use crate::doppler::{Falloff, Model, Pass};
use crate::motion::{Boom, Retiming};
use crate::units::{Decibels, Seconds};

/// Everything that is heard, with nothing left to look up.
#[derive(Clone, Default)]
pub struct Plan {
    pub duration: Seconds,
    pub sources: Vec<Source>,
    pub mix: Mix,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mix {
    /// With gain, distance and panning.
    #[default]
    Stereo,
    /// Pitch alone, at the sound's own level and the same in both channels.
    Dry,
}

#[derive(Clone)]
pub struct Source {
    /// Tells a source from the others across edits, so that its sound plays on through them.
    pub key: u64,
    pub name: String,
    pub sound: Arc<Sound>,
    pub pass: Pass,
    /// Where panning is heard from, against the pass's listener.
    pub ears: Boom,
    pub falloff: Falloff,
    pub gain: Decibels,
    pub start: Seconds,
    pub looped: bool,
}

impl Plan {
    /// Fails if the physical model cannot play one of the sources. The renderer leaves those out.
    pub fn require_playable(&self) -> Result<(), String> {
        self.sources.iter().try_for_each(|source| source.require_playable(self.duration))
    }

    /// The pass that comes nearest to the listener, and when.
    pub fn closest(&self) -> Option<(&Pass, Seconds)> {
        let passes =
            self.sources.iter().map(|source| (&source.pass, source.pass.closest(self.duration)));
        let distance = |(pass, time): &(&Pass, Seconds)| pass.separation(*time).length();
        passes.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// How long the closest point takes to be heard.
    pub fn common_travel_time(&self) -> Seconds {
        self.closest().map(|(pass, time)| pass.heard(time) - time).unwrap_or_default()
    }

    /// Of either party of any pass.
    pub fn top_mach(&self) -> f64 {
        self.sources.iter().map(|source| source.pass.top_mach(self.duration)).fold(0.0, f64::max)
    }
}

impl Source {
    /// A loop from the start, at its own level.
    pub fn new(sound: Arc<Sound>, pass: Pass) -> Self {
        Self {
            key: 0,
            name: String::new(),
            sound,
            pass,
            ears: Boom::default(),
            falloff: Falloff::default(),
            gain: Decibels(0.0),
            start: Seconds(0.0),
            looped: true,
        }
    }

    /// Moves the motion and the start in time. The sound keeps its own speed.
    pub fn retime(&mut self, by: Retiming) {
        self.pass.retime(by);
        (self.ears, self.start) = (self.ears.retimed(by), by.new_time(self.start));
    }

    pub(super) fn require_playable(&self, duration: Seconds) -> Result<(), String> {
        if self.pass.model == Model::Physical {
            self.pass.require_subsonic(duration)
        } else {
            Ok(())
        }
    }
}
