//! Positions recorded from a game, joined smoothly.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::state::{MotionState, cubic_speed_bound};
use crate::units::Seconds;

/// Rows that are fewer seconds apart than this have the same time.
const MIN_TIME_STEP: f64 = 1e-9;

/// One row of a log: where an object was, in game units, at a time in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogSample {
    pub time: f64,
    pub position: DVec3,
}

/// The recorded positions of one object. Step `n` leads from sample `n` to the next.
#[derive(Debug)]
pub struct LoggedPath {
    /// There is at least one, and their times rise strictly.
    pub(super) samples: Vec<LogSample>,
    /// The velocity that the game had at each sample. It is empty if the game did not say.
    pub(super) velocities: Vec<DVec3>,
    /// The same motion without its steps, if it has any. It is worked out when it is first needed.
    pub(super) steadied: OnceLock<Option<Arc<LoggedPath>>>,
    uncut: OnceLock<Uncut>,
}

/// The motion of a log if none of its steps is a cut, as holds for nearly all logs. It is worked
/// out once, because a render samples each step dozens of times.
#[derive(Debug)]
struct Uncut {
    /// The velocity at each sample.
    velocities: Vec<DVec3>,
    /// Neither a step nor the motion at any time is faster than this.
    speed_bound: f64,
    /// The time of the first sample.
    start: f64,
    /// The mean number of steps in a second.
    mean_rate: f64,
}

/// The move from one sample to the next.
#[derive(Clone, Copy)]
struct Step {
    mean_velocity: DVec3,
    seconds: f64,
}

impl Step {
    fn exceeds(self, speed: f64) -> bool {
        self.mean_velocity.length_squared() > speed * speed
    }
}

impl LoggedPath {
    /// Sorts the samples, and keeps the first of each time. Returns `None` if there are none.
    pub fn new(mut samples: Vec<LogSample>) -> Option<Self> {
        samples.sort_by(|a, b| a.time.total_cmp(&b.time));
        samples.dedup_by(|later, earlier| later.time - earlier.time < MIN_TIME_STEP);
        (!samples.is_empty()).then(|| Self::of_sorted(samples))
    }

    pub(super) fn of_sorted(samples: Vec<LogSample>) -> Self {
        Self { samples, velocities: Vec::new(), steadied: OnceLock::new(), uncut: OnceLock::new() }
    }

    /// Does as [`Self::new`] does, for samples that each come with the game's own velocity.
    pub fn with_velocities(mut rows: Vec<(LogSample, DVec3)>) -> Option<Self> {
        rows.sort_by(|(a, _), (b, _)| a.time.total_cmp(&b.time));
        rows.dedup_by(|(later, _), (earlier, _)| later.time - earlier.time < MIN_TIME_STEP);
        let (samples, velocities) = rows.into_iter().unzip();
        Some(Self { velocities, ..Self::new(samples)? })
    }

    /// Returns the logged positions in order of time.
    pub(crate) fn positions(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.samples.iter().map(|sample| sample.position)
    }

    /// Returns the time at which each cut lands.
    pub(super) fn cuts(&self, cut_speed: f64) -> impl Iterator<Item = Seconds> {
        (0..self.samples.len())
            .filter(move |&step| self.is_cut(step, cut_speed))
            .map(|step| Seconds(self.samples[step + 1].time))
    }

    /// Follows a cubic through the samples. Across a cut and beyond the ends, it goes straight on.
    #[inline]
    pub(super) fn at(&self, time: f64, cut_speed: f64) -> MotionState {
        let uncut = self.uncut();
        let index = self.index_at(time, uncut);
        let is_uncut = uncut.speed_bound <= cut_speed;
        let state_at = |index: usize| MotionState {
            position: self.samples[index].position,
            velocity: if is_uncut {
                uncut.velocities[index]
            } else {
                self.velocity_at(index, cut_speed)
            },
        };
        let start = state_at(index);
        let elapsed = time - self.samples[index].time;
        let is_last = index + 1 == self.samples.len();
        if elapsed <= 0.0 || is_last || (!is_uncut && self.is_cut(index, cut_speed)) {
            return start.extrapolate(elapsed);
        }
        let end = state_at(index + 1);
        let seconds = self.samples[index + 1].time - self.samples[index].time;
        let state = start.interpolate(end, seconds, elapsed);
        if self.velocities.is_empty() {
            return state;
        }
        // A game's estimates lag its positions, so the cubic's own slope would ripple.
        MotionState { velocity: start.velocity.lerp(end.velocity, elapsed / seconds), ..state }
    }

    /// Returns a speed that the motion never exceeds. It is infinite if there may be a cut.
    pub(super) fn speed_bound(&self, cut_speed: f64) -> f64 {
        let bound = self.uncut().speed_bound;
        if bound <= cut_speed { bound } else { f64::INFINITY }
    }

    /// Does the work that the first call of [`Self::at`] would do, which allocates.
    pub(super) fn prepare(&self) {
        self.uncut();
    }

    fn uncut(&self) -> &Uncut {
        self.uncut.get_or_init(|| {
            let indices = 0..self.samples.len();
            let velocities: Vec<_> =
                indices.clone().map(|index| self.velocity_at(index, f64::INFINITY)).collect();
            let step_bounds = indices.filter_map(|index| {
                let mean = self.step(index)?.mean_velocity;
                Some(cubic_speed_bound(velocities[index], mean, velocities[index + 1]))
            });
            let speed_bound = step_bounds.fold(velocities[0].length(), f64::max);
            let start = self.samples[0].time;
            let last = self.samples.len() - 1;
            let mean_rate = last as f64 / (self.samples[last].time - start).max(MIN_TIME_STEP);
            Uncut { velocities, speed_bound, start, mean_rate }
        })
    }

    /// Finds the last sample at or before `time`, or else the first.
    #[inline]
    fn index_at(&self, time: f64, uncut: &Uncut) -> usize {
        let last = self.samples.len() - 1;
        // Most logs have steady frames, so the answer is nearly always this guess or a neighbour.
        let guess = (((time - uncut.start) * uncut.mean_rate) as usize).min(last);
        let starts_step = |&index: &usize| {
            index < last && self.samples[index].time <= time && time < self.samples[index + 1].time
        };
        let search =
            || self.samples.partition_point(|sample| sample.time <= time).saturating_sub(1);
        [guess, guess + 1, guess.saturating_sub(1)]
            .into_iter()
            .find(starts_step)
            .unwrap_or_else(search)
    }

    fn step(&self, index: usize) -> Option<Step> {
        let from = self.samples.get(index)?;
        let to = self.samples.get(index + 1)?;
        let seconds = to.time - from.time;
        Some(Step { mean_velocity: (to.position - from.position) / seconds, seconds })
    }

    /// Tells whether a step is faster than `cut_speed` while its neighbours are not.
    /// A log of one step has no cut.
    pub(super) fn is_cut(&self, index: usize, cut_speed: f64) -> bool {
        let is_fast = |index: usize| self.step(index).is_some_and(|step| step.exceeds(cut_speed));
        is_fast(index)
            && self.samples.len() > 2
            && !is_fast(index + 1)
            && !(index > 0 && is_fast(index - 1))
    }

    /// Returns a step, unless it is a cut.
    fn continuous_step(&self, index: usize, cut_speed: f64) -> Option<Step> {
        self.step(index).filter(|step| !(step.exceeds(cut_speed) && self.is_cut(index, cut_speed)))
    }

    /// Returns the game's velocity at a sample, or else that of the parabola through the sample and
    /// its neighbours.
    fn velocity_at(&self, index: usize, cut_speed: f64) -> DVec3 {
        if let Some(&velocity) = self.velocities.get(index) {
            return velocity;
        }
        let before = index.checked_sub(1).and_then(|step| self.continuous_step(step, cut_speed));
        match (before, self.continuous_step(index, cut_speed)) {
            (Some(before), Some(after)) => {
                let weight = before.seconds / (before.seconds + after.seconds);
                before.mean_velocity.lerp(after.mean_velocity, weight)
            }
            (Some(only), None) | (None, Some(only)) => only.mean_velocity,
            (None, None) => DVec3::ZERO,
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Makes a log from rows of time and x.
    pub fn along_x(rows: impl IntoIterator<Item = [f64; 2]>) -> LoggedPath {
        let samples = rows.into_iter().map(|[time, x]| LogSample { time, position: DVec3::X * x });
        LoggedPath::new(samples.collect()).unwrap()
    }

    #[test]
    fn rows_are_sorted_without_repeats() {
        let log = along_x([[12.0, 3.0], [10.0, 1.0], [10.0, 2.0]]);
        let rows: Vec<_> = log.samples.iter().map(|row| [row.time, row.position.x]).collect();
        assert_eq!(rows, [[10.0, 1.0], [12.0, 3.0]]);
    }

    #[test]
    fn uneven_samples_of_a_parabola_give_the_parabola() {
        let log = along_x([0.0, 0.7, 2.0, 2.4].map(|time| [time, time * time]));
        let state = log.at(1.5, 340.0);
        assert!((state.position.x - 2.25).abs() < 1e-12);
        assert!((state.velocity.x - 3.0).abs() < 1e-12);
    }

    #[test]
    fn no_moment_of_a_jerky_log_is_faster_than_its_bound() {
        let mut rng = fastrand::Rng::with_seed(1);
        let log = along_x((0..50).map(|row| [f64::from(row) + 0.8 * rng.f64(), 30.0 * rng.f64()]));
        let speeds =
            (-100..5100).map(|step| log.at(f64::from(step) / 100.0, 1e3).velocity.length());
        let top_speed = speeds.fold(0.0, f64::max);
        assert!((top_speed..3.0 * top_speed).contains(&log.speed_bound(1e3)));
    }

    #[test]
    fn a_trajectory_leaves_nothing_for_the_audio_thread_to_work_out() {
        // The physics runs at 50 Hz, and the frames at 60 Hz.
        let rows = (0..240).map(|row| [f64::from(row) / 60.0, f64::from(row * 5 / 6) * 0.6]);
        let log = Arc::new(along_x(rows));
        crate::motion::Trajectory::logged(&log, 340.0);
        assert!(log.uncut.get().is_some());
        assert!(log.steadied().uncut.get().is_some());
    }

    #[test]
    fn only_a_lone_fast_step_is_a_cut() {
        let jump = along_x([[0.0, 0.0], [1.0, 1.0], [2.0, 900.0], [3.0, 901.0]]);
        assert_eq!(jump.cuts(340.0).collect::<Vec<_>>(), [Seconds(2.0)]);
        let jet = along_x([[0.0, 0.0], [1.0, 1.0], [2.0, 900.0], [3.0, 1800.0]]);
        assert_eq!(jet.cuts(340.0).count(), 0);
    }
}
