//! The figures that sum up a whole pass.

use std::ops::RangeInclusive;

use super::pass::Pass;
use super::sampler::PassSampler;
use super::tracker::PitchReading;
use crate::units::{Cents, Metres, MetresPerSecond, Quantity, Ratio, Seconds};

/// The lowest and the highest of some values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent<Q> {
    pub low: Q,
    pub high: Q,
}

impl<Q: Quantity> Extent<Q> {
    /// Makes the extent of a single value.
    pub fn at(value: Q) -> Self {
        Self { low: value, high: value }
    }

    /// Widens the extent as far as it takes to hold `value`.
    pub fn include(&mut self, value: Q) {
        self.low = Q::from_value(self.low.value().min(value.value()));
        self.high = Q::from_value(self.high.value().max(value.value()));
    }
}

/// A summary of all of a pass's updates.
#[derive(Clone, Debug)]
pub struct Survey {
    pub ratio: Extent<Ratio>,
    pub cents: Extent<Cents>,
    pub distance: Extent<Metres>,
    /// The biggest change from one update to the next.
    pub largest_step: Cents,
    /// How much later the ratio first crosses 1 than it would without smoothing.
    pub lag: Option<Seconds>,
    /// The highest speed of either party, in any direction, with the shot's scale.
    pub top_speed: MetresPerSecond,
    /// The spans of time in which the formula has broken down.
    pub supersonic: Vec<RangeInclusive<Seconds>>,
    /// The time at which the target first fails to play the pitch asked for.
    pub first_clamped: Option<Seconds>,
}

impl Survey {
    /// Runs every update of `pass` up to `duration`.
    pub fn new(pass: &Pass, duration: Seconds) -> Self {
        let mut last = PassSampler::default().update(pass);
        let mut survey = Self {
            ratio: Extent::at(last.ratio),
            cents: Extent::at(last.cents),
            distance: Extent::at(last.distance),
            largest_step: Cents(0.0),
            lag: None,
            top_speed: MetresPerSecond(0.0),
            supersonic: Vec::new(),
            first_clamped: None,
        };
        let mut unsmoothed_crossing = None;
        for reading in pass.readings(duration) {
            survey.include(pass, &last, &reading);
            // The latest crossing counts, because a warble crosses long before the pass.
            if let Some(time) = crossing(&last, &reading, |reading| reading.unsmoothed_ratio) {
                unsmoothed_crossing = Some(time);
            }
            if survey.lag.is_none()
                && let Some(unsmoothed) = unsmoothed_crossing
                && let Some(smoothed) = crossing(&last, &reading, |reading| reading.ratio)
            {
                survey.lag = Some(smoothed - unsmoothed);
            }
            last = reading;
        }
        survey
    }

    fn include(&mut self, pass: &Pass, last: &PitchReading, reading: &PitchReading) {
        self.ratio.include(reading.ratio);
        self.cents.include(reading.cents);
        self.distance.include(reading.distance);
        self.largest_step.0 = self.largest_step.0.max((reading.cents - last.cents).0.abs());
        for party in pass.parties() {
            let speed = pass.world.speed(party.at(reading.time).velocity.length()) * pass.scale;
            self.top_speed.0 = self.top_speed.0.max(speed.0);
        }
        if reading.clamped {
            self.first_clamped.get_or_insert(reading.time);
        }
        // A teleport does not count: its cure is the jump guard, and not baking.
        if reading.supersonic && !pass.has_cut_between(last.time, reading.time) {
            let continued = self.supersonic.pop_if(|_| last.supersonic);
            let start = continued.map_or(reading.time, |span| *span.start());
            self.supersonic.push(start..=reading.time);
        }
    }
}

/// Returns the time at which the ratio falls through 1 between two readings, if it does.
fn crossing(
    from: &PitchReading,
    to: &PitchReading,
    ratio: fn(&PitchReading) -> Ratio,
) -> Option<Seconds> {
    let above = ratio(from).0 - 1.0;
    let below = 1.0 - ratio(to).0;
    (above > 1e-9 && below >= 0.0)
        .then(|| from.time + (to.time - from.time) * (above / (above + below)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doppler::model::Model;
    use crate::motion::ParametricPath;

    #[test]
    fn a_supersonic_approach_is_one_span_that_ends_at_the_pass() {
        let emitter = ParametricPath::fly_by(680.0, 1.0, Seconds(1.01)).into();
        let pass = Pass { emitter, model: Model::Game, ..Pass::at_rest() };
        let survey = Survey::new(&pass, Seconds(2.0));
        assert_eq!(survey.supersonic, [Seconds(0.0)..=Seconds(1.0)]);
        assert_eq!(survey.top_speed, MetresPerSecond(680.0));
        assert_eq!(survey.lag, Some(Seconds(0.0)));
    }
}
