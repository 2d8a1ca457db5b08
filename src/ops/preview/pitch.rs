//! One emitter's pitch over the whole shot, in every model.

use std::ops::Range;

use glam::DVec2;
use strum::VariantArray;

use crate::doppler::{
    Extent, HeardFault, Model, Pass, PassSampler, PitchReading, Profile, SupersonicError, Survey,
};
use crate::entity::Id;
use crate::ops::{Error, Progress};
use crate::units::{Ratio, Seconds};

/// A trace is cut into this many stretches, and keeps the lowest and highest update of each.
const TRACE_STRETCHES: f64 = 60_000.0;
/// The part of a trace that is drawn is thinned in the same way, to this many.
const DRAWN_STRETCHES: f64 = 1500.0;
/// The tracker's state is kept at this many times, so that a readout need not replay the whole shot.
const CHECKPOINT_COUNT: f64 = 256.0;

/// What the timeline and the readouts show of the selected emitter.
pub struct PitchPreview {
    pub profile: Id<Profile>,
    /// The pass in the model that is being heard.
    pub pass: Pass,
    pub survey: Survey,
    /// The range of ratios that the game sends to the curve.
    pub used_ratios: Extent<Ratio>,
    pub traces: Vec<PitchTrace>,
    /// While two sides are compared, the game model's trace is the heard one, and this is the other.
    pub unheard_side: Option<UnheardSide>,
    /// The game model's pitch less the physical model's, as seconds and cents.
    pub game_error: Vec<DVec2>,
    /// The teleports and warbles of both parties, as the game's model plays them.
    pub faults: Vec<HeardFault>,
    /// Why the physical model cannot play the pass, if it cannot.
    pub physical_refusal: Option<SupersonicError>,
    checkpoints: Vec<PassSampler>,
}

/// The pitch of one model over time.
pub struct PitchTrace {
    pub model: Model,
    /// Each point is seconds and cents, and holds until the next.
    pub points: Vec<DVec2>,
}

/// The pitch over time of one side of an A/B comparison.
pub struct UnheardSide {
    pub is_b: bool,
    /// Each point is seconds and cents, and holds until the next.
    pub points: Vec<DVec2>,
}

impl PitchPreview {
    /// `physical` is `staged` in the physical model, moved in time if the two are aligned.
    pub(super) fn new(
        staged: &Pass,
        physical: &Pass,
        profile: Id<Profile>,
        duration: Seconds,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let in_model = |model| match model {
            Model::Physical => physical.clone(),
            _ => Pass { model, ..staged.clone() },
        };
        let pass = in_model(staged.model);
        let game = in_model(Model::Game);
        let physical_refusal = physical.require_subsonic(duration).err();

        let mut traces = Vec::new();
        for &model in Model::VARIANTS {
            progress.check()?;
            if model != Model::Physical || physical_refusal.is_none() {
                let points = thin_out(
                    in_model(model).readings(duration).map(pitch_point),
                    stretch(duration),
                );
                traces.push(PitchTrace { model, points });
            }
        }
        progress.check()?;
        let game_error = match physical_refusal {
            None => game_error(&game, physical, duration),
            Some(_) => Vec::new(),
        };
        progress.check()?;
        let survey = Survey::new(&pass, duration);
        let used_ratios = match pass.model {
            Model::Game => survey.ratio,
            _ => Survey::new(&game, duration).ratio,
        };
        Ok(Self {
            profile,
            survey,
            used_ratios,
            traces,
            unheard_side: None,
            game_error,
            faults: game.heard_faults(duration),
            physical_refusal,
            checkpoints: checkpoints(&pass, duration),
            pass,
        })
    }

    pub(super) fn add_unheard_side(&mut self, pass: &Pass, is_b: bool, duration: Seconds) {
        let points = thin_out(pass.readings(duration).map(pitch_point), stretch(duration));
        self.unheard_side = Some(UnheardSide { is_b, points });
    }

    /// Returns the points of a trace that hold during `shown`, few enough to draw every frame.
    pub fn part_of(trace: &[DVec2], shown: &Range<Seconds>) -> Vec<DVec2> {
        let first = trace.partition_point(|point| point.x <= shown.start.0).saturating_sub(1);
        let points = trace[first..].iter().take_while(|point| point.x <= shown.end.0);
        let points = points.map(|point| point.with_x(point.x.max(shown.start.0)));
        thin_out(points, (shown.end - shown.start) * DRAWN_STRETCHES.recip())
    }

    /// Returns the game's update that holds at `time`.
    pub fn at(&self, time: Seconds) -> PitchReading {
        let next = self
            .checkpoints
            .partition_point(|sampler| sampler.next_update_time(&self.pass) <= time);
        let mut sampler = self.checkpoints[next.saturating_sub(1)];
        loop {
            let reading = sampler.update(&self.pass);
            if sampler.next_update_time(&self.pass) > time {
                return reading;
            }
        }
    }
}

fn pitch_point(reading: PitchReading) -> DVec2 {
    DVec2::new(reading.time.0, reading.cents.0)
}

fn game_error(game: &Pass, physical: &Pass, duration: Seconds) -> Vec<DVec2> {
    let errors = game.readings(duration).map(|reading| {
        let true_pitch = physical.emission(reading.time, reading.time).ratio(physical).cents();
        DVec2::new(reading.time.0, (reading.cents - true_pitch).0)
    });
    thin_out(errors.filter(|error| error.is_finite()), stretch(duration))
}

fn checkpoints(pass: &Pass, duration: Seconds) -> Vec<PassSampler> {
    let mut sampler = PassSampler::default();
    let mut checkpoints = vec![sampler];
    while sampler.next_update_time(pass) <= duration {
        if sampler.next_update_time(pass)
            >= duration * (checkpoints.len() as f64 / CHECKPOINT_COUNT)
        {
            checkpoints.push(sampler);
        }
        sampler.update(pass);
    }
    checkpoints
}

fn stretch(duration: Seconds) -> Seconds {
    duration * TRACE_STRETCHES.recip()
}

/// Keeps the lowest and highest point of each `stretch`, so that no spike is lost. `points` rise in time.
fn thin_out(points: impl Iterator<Item = DVec2>, stretch: Seconds) -> Vec<DVec2> {
    let stretch_of = |point: &DVec2| (point.x / stretch.0) as u64;
    let mut points = points.peekable();
    let mut kept = Vec::new();
    while let Some(first) = points.next() {
        let mut lowest = first;
        let mut highest = first;
        while let Some(point) = points.next_if(|point| stretch_of(point) == stretch_of(&first)) {
            if point.y < lowest.y {
                lowest = point;
            }
            if point.y > highest.y {
                highest = point;
            }
        }
        kept.extend(if lowest.x < highest.x { [lowest, highest] } else { [highest, lowest] });
    }
    kept.dedup();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_trace_is_thinned_out_in_order_and_keeps_a_single_spike() {
        let cents = |update| if update == 123_457 { 900.0 } else { f64::from(update % 7) };
        let points = (0..600_000).map(|update| DVec2::new(f64::from(update) / 60.0, cents(update)));
        let trace = thin_out(points, stretch(Seconds(10_000.0)));
        let kept = PitchPreview::part_of(&trace, &(Seconds(0.0)..Seconds(10_000.0)));
        assert!(kept.len() <= 3000, "{} points", kept.len());
        assert!(kept.is_sorted_by(|earlier, later| earlier.x < later.x));
        assert!(kept.contains(&DVec2::new(123_457.0 / 60.0, 900.0)));
    }
}
