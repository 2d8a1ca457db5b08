//! One emitter as one listener hears it, and the geometry of the two.

use std::sync::Arc;

use glam::DVec3;

use super::clock::UpdateClock;
use super::formula::Approach;
use super::model::Model;
use super::profile::Profile;
use super::propagation::{Ray, trace_ray};
use super::search::{sample_times, time_of_minimum};
use super::tracker::TrackerSettings;
use super::world::World;
use crate::motion::{ParametricPath, Retiming, Trajectory};
use crate::units::{Cents, Ratio, Seconds, format_number};

/// How far apart a pass is sampled in a search for its closest point or its top speed.
const SEARCH_INTERVAL: Seconds = Seconds(1.0 / 240.0);

/// One emitter as one listener hears it: all that its pitch depends on, except the time.
#[derive(Clone, Debug)]
pub struct Pass {
    pub emitter: Trajectory,
    pub listener: Trajectory,
    pub world: World,
    pub profile: Arc<Profile>,
    pub model: Model,
    /// Multiplies all speeds.
    pub scale: f64,
    /// The emitter's own transposition, to which the Doppler shift is added.
    pub base_pitch: Cents,
    pub clock: UpdateClock,
}

/// The origin of the sound that reaches the listener at some moment.
#[derive(Clone, Copy, Debug)]
pub struct Emission {
    /// The time at which the sound left the emitter.
    pub time: Seconds,
    /// The vector from the listener to where the emitter then was, in game units.
    pub offset: DVec3,
    /// The emitter's speed then and the listener's now, with the shot's scale.
    pub approach: Approach,
}

impl Emission {
    /// Returns the frequency that is heard over the frequency that was emitted.
    pub fn ratio(&self, pass: &Pass) -> Ratio {
        let sound_speed = pass.world.sound_speed;
        Ratio((sound_speed + self.approach.listener).0 / (sound_speed - self.approach.emitter).0)
    }
}

/// The physical model cannot play a pass, because a party reaches the speed of sound.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error(
    "the physical model needs subsonic motion, and at {time:.2} the pass is at Mach {}",
    format_number(*.mach, 2)
)]
pub struct SupersonicError {
    /// The first time at which a party is too fast.
    pub time: Seconds,
    pub mach: f64,
}

impl Pass {
    /// Makes a pass in which the emitter sits on the listener, and there is no Doppler.
    pub fn at_rest() -> Self {
        Self {
            emitter: ParametricPath::ORIGIN.into(),
            listener: ParametricPath::ORIGIN.into(),
            world: World::default(),
            profile: Arc::new(Profile::new("")),
            model: Model::Off,
            scale: 1.0,
            base_pitch: Cents(0.0),
            clock: UpdateClock::default(),
        }
    }

    /// Moves or stretches the motion of both parties in time.
    pub fn retime(&mut self, by: Retiming) {
        self.emitter.retime(by);
        self.listener.retime(by);
    }

    pub(super) fn parties(&self) -> [&Trajectory; 2] {
        [&self.emitter, &self.listener]
    }

    pub(super) fn tracker_settings(&self) -> TrackerSettings<'_> {
        TrackerSettings {
            world: &self.world,
            profile: &self.profile,
            model: self.model,
            scale: self.scale,
            base_pitch: self.base_pitch,
        }
    }

    /// Tells whether either party jumps between two times.
    pub(crate) fn has_cut_between(&self, start: Seconds, end: Seconds) -> bool {
        self.parties().iter().any(|party| party.segment_at(start) != party.segment_at(end))
    }

    /// Returns the vector from the listener to where the emitter is, in game units.
    pub fn separation(&self, time: Seconds) -> DVec3 {
        self.emitter.at(time).position - self.listener.at(time).position
    }

    /// Returns the vector from the listener to where the sound comes from, in game units.
    /// In the physical model, that is where the emitter was when the sound left it.
    pub fn offset(&self, time: Seconds) -> DVec3 {
        if self.model == Model::Physical {
            self.emission(time, time).offset
        } else {
            self.separation(time)
        }
    }

    /// Finds when and where the sound that arrives at `heard` left the emitter. Each party stays
    /// on the segment of its trajectory that it is on at `anchor`, so no sound crosses a cut.
    pub fn emission(&self, heard: Seconds, anchor: Seconds) -> Emission {
        let listener = self.listener.on_segment(anchor, heard);
        // Ahead of a supersonic emitter nothing has arrived yet.
        let ray = self.ray_to(listener.position, heard, anchor, heard).unwrap_or_else(|| Ray {
            emission_time: heard,
            offset: self.separation(heard),
            emitter_speed: self.scaled_sound_speed(),
        });
        let scaled = |units_per_second| self.world.speed(units_per_second) * self.scale;
        let approach = Approach {
            emitter: scaled(ray.emitter_speed),
            listener: scaled(listener.velocity.dot(ray.offset.normalize_or_zero())),
        };
        Emission { time: ray.emission_time, offset: ray.offset, approach }
    }

    /// Finds only the time of [`Self::emission`], which is quick from a good `guess`.
    pub(crate) fn emission_time(&self, heard: Seconds, anchor: Seconds, guess: Seconds) -> Seconds {
        let listener = self.listener.on_segment(anchor, heard).position;
        let ray = self.ray_to(listener, heard, anchor, Seconds(guess.0.min(heard.0)));
        ray.map_or(heard, |ray| ray.emission_time)
    }

    fn ray_to(&self, place: DVec3, heard: Seconds, anchor: Seconds, guess: Seconds) -> Option<Ray> {
        let emitter_at = |time| self.emitter.on_segment(anchor, time);
        trace_ray(emitter_at, place, heard, guess, self.scaled_sound_speed())
    }

    /// Returns the speed of sound in game units per second, with the shot's scale. Faster motion
    /// and slower sound are the same thing.
    pub(crate) fn scaled_sound_speed(&self) -> f64 {
        self.world.sound_speed_in_units() / self.scale
    }

    /// Returns a time from which nothing is heard any more that left the emitter by `emitted`.
    /// It may be up to twice as long after as it need be, and is `None` if the wait is months long.
    pub(crate) fn heard_out_by(&self, emitted: Seconds) -> Option<Seconds> {
        // A jump away from the listener brings back what was heard before it.
        let last_cuts = self.parties().into_iter().filter_map(|party| party.cuts().next_back());
        let start = last_cuts.fold(emitted.0, |latest, cut| latest.max(cut.0));
        let mut times = (-4..24).map(|doubling| Seconds(start + 2f64.powi(doubling)));
        times.find(|&time| self.emission(time, time).time > emitted)
    }

    /// Returns the time at which the parties are nearest, or the middle of `duration` if their
    /// distance never changes.
    pub fn closest_time(&self, duration: Seconds) -> Seconds {
        let distance = |time| self.separation(time).length();
        time_of_minimum(distance, Seconds(0.0)..duration, SEARCH_INTERVAL, duration * 0.5)
    }

    /// Returns the time at which the closest point, which is passed at `closest`, is heard.
    pub fn heard_time(&self, closest: Seconds) -> Seconds {
        if self.model != Model::Physical {
            return closest;
        }
        let travel =
            self.separation(closest).length() * self.scale / self.world.sound_speed_in_units();
        // A listener that moves meets the sound early, so the travel time is only a first guess.
        let guess = closest + Seconds(travel);
        let reach = Seconds(2.0 * travel);
        let distance = |time| self.offset(time).length();
        time_of_minimum(distance, guess - reach..guess + reach, reach * (1.0 / 64.0), guess)
    }

    /// Returns the highest Mach number of either party up to `until`, with the shot's scale.
    pub(crate) fn top_mach(&self, until: Seconds) -> f64 {
        self.search_times(until).map(|time| self.mach(time)).fold(0.0, f64::max)
    }

    /// Returns a Mach number that neither party ever exceeds. It is quick, and may be far too high.
    pub(crate) fn mach_bound(&self) -> f64 {
        const ROUNDING: f64 = 1e-9;
        let speed = self.emitter.speed_bound().max(self.listener.speed_bound());
        speed / self.scaled_sound_speed() + ROUNDING
    }

    /// Refuses a pass that reaches the speed of sound by `until`, because the listener then hears
    /// either no emission or several at once.
    pub fn require_subsonic(&self, until: Seconds) -> Result<(), SupersonicError> {
        if self.mach_bound() < 1.0 {
            return Ok(());
        }
        match self.search_times(until).find(|&time| self.mach(time) >= 1.0) {
            Some(time) => Err(SupersonicError { time, mach: self.mach(time) }),
            None => Ok(()),
        }
    }

    fn search_times(&self, until: Seconds) -> impl Iterator<Item = Seconds> {
        sample_times(self.clock.start..until, SEARCH_INTERVAL)
    }

    /// Returns the faster party's Mach number, with the shot's scale.
    fn mach(&self, time: Seconds) -> f64 {
        let speed = |party: &Trajectory| party.at(time).velocity.length();
        speed(&self.emitter).max(speed(&self.listener))
            * (self.scale / self.world.sound_speed_in_units())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fly_by(speed: f64) -> Pass {
        let emitter = ParametricPath::fly_by(speed, 34.0, Seconds(1.3)).into();
        Pass { emitter, model: Model::Physical, ..Pass::at_rest() }
    }

    #[test]
    fn the_closest_point_is_heard_after_its_travel_time() {
        let pass = fly_by(100.0);
        let closest = pass.closest_time(Seconds(4.0));
        assert!((closest.0 - 1.3).abs() < 1e-5);
        assert!((pass.heard_time(closest).0 - 1.4).abs() < 1e-5);
    }

    #[test]
    fn the_scale_counts_toward_the_speed_of_sound() {
        assert!(fly_by(255.0).require_subsonic(Seconds(1.0)).is_ok());
        let error =
            Pass { scale: 2.0, ..fly_by(255.0) }.require_subsonic(Seconds(1.0)).unwrap_err();
        assert!(error.to_string().ends_with("at 0 s the pass is at Mach 1.5"));
    }
}
