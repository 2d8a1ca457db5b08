//! Samples a pass's trajectories at the game's update times, and feeds them to the tracker.

use super::formula::Approach;
use super::model::Model;
use super::pass::Pass;
use super::profile::VelocitySource;
use super::tracker::{DopplerTracker, PitchReading};
use crate::motion::Trajectory;
use crate::units::{Ratio, Seconds};

/// Runs a game's updates along a pass. It only goes forward, so a copy serves as a bookmark.
#[derive(Clone, Copy, Debug, Default)]
pub struct PassSampler {
    update_count: u64,
    tracker: DopplerTracker,
}

impl PassSampler {
    /// Returns the time of the next update.
    pub fn next_update_time(&self, pass: &Pass) -> Seconds {
        update_time(pass, self.update_count)
    }

    /// Returns how many updates have been made.
    pub(crate) fn update_count(&self) -> u64 {
        self.update_count
    }

    /// Makes the next update. Every call must be given the same pass.
    pub fn update(&mut self, pass: &Pass) -> PitchReading {
        let time = self.next_update_time(pass);
        let time_step = match self.update_count.checked_sub(1) {
            Some(previous) if pass.clock.updates_at_rows(pass.profile.update_rate) => {
                Seconds((time - update_time(pass, previous)).0.max(1e-9))
            }
            _ => Seconds(1.0 / pass.profile.update_rate.0),
        };
        self.update_count += 1;

        if pass.model == Model::Physical {
            return physical_reading(pass, time);
        }
        let physics_time = pass.clock.physics_time(time);
        if let Some(kept) = pass.clock.kept {
            if self.update_count == 1 {
                self.tracker = DopplerTracker::starting_at(kept.first_ratio);
            }
            let [emitter, listener] = pass.parties().map(|party| party.at(physics_time));
            let settings = pass.tracker_settings();
            let reading = self.tracker.step_with_velocities(settings, emitter, listener, time_step);
            return PitchReading { time, ..reading };
        }
        // An engine's own velocity is steady, even where the positions that it shows move in steps.
        let state_of = |party: &Trajectory| match pass.profile.velocity {
            VelocitySource::Exact => party.at(physics_time),
            VelocitySource::Position | VelocitySource::Distance => party.as_logged_at(physics_time),
        };
        let emitter = state_of(&pass.emitter);
        let listener = state_of(&pass.listener);
        let reading = self.tracker.step(pass.tracker_settings(), emitter, listener, time_step);
        PitchReading { time, ..reading }
    }
}

impl Pass {
    /// Returns the result of every update up to and including `until`.
    pub fn readings(&self, until: Seconds) -> impl Iterator<Item = PitchReading> {
        let mut sampler = PassSampler::default();
        std::iter::from_fn(move || {
            (sampler.next_update_time(self) <= until).then(|| sampler.update(self))
        })
    }
}

fn update_time(pass: &Pass, number: u64) -> Seconds {
    pass.clock.update_time(number, pass.profile.update_rate, pass.parties())
}

/// Returns the pitch of the physical model at one instant, since that model has no updates.
fn physical_reading(pass: &Pass, time: Seconds) -> PitchReading {
    let emission = pass.emission(time, time);
    let ratio = emission.ratio(pass);
    let reading = |offset: glam::DVec3, approach, ratio: Ratio| PitchReading {
        time,
        distance: pass.world.metres(offset.length()),
        approach,
        unsmoothed_ratio: ratio,
        ratio,
        cents: ratio.cents(),
        supersonic: false,
        clamped: false,
        guarded: false,
    };
    if ratio.0 > 0.0 && ratio.0.is_finite() && emission.approach.emitter < pass.world.sound_speed {
        reading(emission.offset, emission.approach, ratio)
    } else {
        let at_rest = reading(pass.separation(time), Approach::default(), Ratio::REST);
        PitchReading { supersonic: true, ..at_rest }
    }
}
