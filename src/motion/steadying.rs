//! Recovers the steady motion behind a log whose object moves only at each tick of the physics.
//!
//! Every logged position is on the true path, but was reached a little before its row's time. The
//! length of a step tells how many ticks it holds, and the ticks come at a fixed rate.

use std::sync::Arc;

use super::diagnosis::MAX_DIP_SECONDS;
use super::line_fit::LineFit;
use super::log::{LogSample, LoggedPath};

/// The length of one tick's move is worked out from this many steps.
const CALIBRATION_STEPS: usize = 12;
/// The shortest of those steps holds at most this many ticks, and any step at most the next many.
const MAX_TICKS_IN_SHORTEST: u8 = 3;
const MAX_TICKS_IN_STEP: f64 = 8.0;
/// A step that is further than this from a whole number of ticks is a cut, or a sudden change of speed.
const MAX_TICK_FRACTION: f64 = 0.25;
/// A run that is shorter than this many seconds takes the rate of the whole log, and not its own.
const MIN_SECONDS_FOR_RATE: f64 = 2.0;
/// A row is between 0 and 1 tick late. If the delays spread wider than this, the rate is wrong.
const MAX_DELAY_SPREAD: f64 = 1.25;

/// Consecutive rows, between which the ticks could be counted.
struct Run {
    first_row: usize,
    /// For each row, the number of ticks since the first.
    ticks: Vec<f64>,
}

impl LoggedPath {
    /// Returns the motion as the engine knows it, which is the log itself unless that has steps.
    pub(super) fn steadied(self: &Arc<Self>) -> &Arc<Self> {
        let needs_steadying = || self.velocities.is_empty() && self.is_stepped();
        let find = || needs_steadying().then(|| Arc::new(self.without_steps()));
        self.steadied.get_or_init(find).as_ref().unwrap_or(self)
    }

    /// Returns the same rows, with each position moved on to where the object was at its time.
    fn without_steps(&self) -> Self {
        let runs = count_ticks(&self.samples);
        let rows_of = |run: &Run| run.first_row..run.first_row + run.ticks.len();
        let has_uneven_steps =
            |run: &&Run| run.ticks.windows(3).any(|ticks| ticks[0] + ticks[2] != 2.0 * ticks[1]);
        let fits = runs
            .iter()
            .filter(has_uneven_steps)
            .map(|run| fit(&self.samples[rows_of(run)], &run.ticks));
        let common_rate = fits.fold(LineFit::default(), |sum, fit| sum + fit).slope();
        let mut samples = self.samples.clone();
        for run in &runs {
            steady(&mut samples[rows_of(run)], &run.ticks, common_rate);
        }
        Self::of_sorted(samples)
    }
}

fn count_ticks(samples: &[LogSample]) -> Vec<Run> {
    let lengths: Vec<_> =
        samples.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).collect();
    let mut runs = Vec::new();
    let mut run = Run { first_row: 0, ticks: vec![0.0] };
    let mut tick_length = None;
    let mut row = 0;
    while row < lengths.len() {
        let stall_count = lengths[row..].iter().take_while(|&&length| length == 0.0).count();
        let step_count = stall_count.max(1);
        let ticks = if stall_count > 0 {
            // A longer stall is a real stop.
            (samples[row + stall_count].time - samples[row].time <= MAX_DIP_SECONDS).then_some(0.0)
        } else {
            let known = tick_length.or_else(|| calibrate(&lengths[row..]));
            let ticks = known.and_then(|tick_length| whole_ticks(lengths[row], tick_length));
            tick_length = ticks.map(|ticks| lengths[row] / ticks);
            ticks
        };
        row += step_count;
        if let Some(ticks) = ticks {
            let total = run.ticks[run.ticks.len() - 1] + ticks;
            run.ticks.extend(std::iter::repeat_n(total, step_count));
        } else {
            runs.push(std::mem::replace(&mut run, Run { first_row: row, ticks: vec![0.0] }));
            tick_length = None;
        }
    }
    runs.push(run);
    runs.retain(|run| run.ticks[run.ticks.len() - 1] > 0.0);
    runs
}

/// Returns the longest move of which each of the first steps is a whole number.
fn calibrate(lengths: &[f64]) -> Option<f64> {
    let is_alike = |length: &f64| {
        (MAX_TICKS_IN_STEP.recip()..MAX_TICKS_IN_STEP).contains(&(length / lengths[0]))
    };
    let moves = lengths.iter().copied().take(4 * CALIBRATION_STEPS).filter(|&length| length > 0.0);
    let moves: Vec<_> = moves.take(CALIBRATION_STEPS).take_while(is_alike).collect();
    // A move that is like none after it is a cut.
    let shortest = moves.iter().copied().reduce(f64::min).filter(|_| moves.len() > 1)?;
    let mut candidates = (1..=MAX_TICKS_IN_SHORTEST).map(|ticks| shortest / f64::from(ticks));
    candidates.find(|&tick| moves.iter().all(|&length| whole_ticks(length, tick).is_some()))
}

fn whole_ticks(length: f64, tick_length: f64) -> Option<f64> {
    let ticks = (length / tick_length).round();
    let is_whole = (length / tick_length - ticks).abs() <= MAX_TICK_FRACTION;
    (is_whole && (1.0..=MAX_TICKS_IN_STEP).contains(&ticks)).then_some(ticks)
}

fn fit(samples: &[LogSample], ticks: &[f64]) -> LineFit {
    LineFit::of(samples.iter().map(|sample| sample.time).zip(ticks.iter().copied()))
}

/// Steadies one run. If no single rate fits it, as after a hitch, each half is tried by itself.
fn steady(samples: &mut [LogSample], ticks: &[f64], common_rate: f64) {
    let is_long = samples[samples.len() - 1].time - samples[0].time >= MIN_SECONDS_FOR_RATE;
    let rate = if is_long { fit(samples, ticks).slope() } else { common_rate };
    let leads = || samples.iter().zip(ticks).map(|(sample, tick)| tick - rate * sample.time);
    // The row that leads the most was written just after its tick.
    let phase = leads().fold(f64::MIN, f64::max);
    if rate > 0.0 && phase - leads().fold(f64::MAX, f64::min) <= MAX_DELAY_SPREAD {
        let knots = samples.iter().zip(ticks).map(|(sample, &time)| LogSample { time, ..*sample });
        let mut knots: Vec<_> = knots.collect();
        knots.dedup_by_key(|knot| knot.time);
        let by_tick = LoggedPath::of_sorted(knots);
        for sample in samples {
            sample.position = by_tick.at(phase + rate * sample.time, f64::INFINITY).position;
        }
    } else if is_long {
        let middle = samples.len() / 2;
        let (earlier, later) = samples.split_at_mut(middle);
        steady(earlier, &ticks[..middle], common_rate);
        steady(later, &ticks[middle..], common_rate);
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    /// Returns how far the steadied velocity strays from that of `truth`, as a share of it.
    /// Times within `margin` of the cut or an end are not looked at.
    fn worst_error(
        physics: f64,
        times: &[f64],
        cut: f64,
        margin: f64,
        truth: fn(f64) -> DVec3,
    ) -> f64 {
        let sample = |&time: &f64| {
            let jump = if time >= cut { DVec3::Z * 100.0 } else { DVec3::ZERO };
            LogSample { time, position: truth((time * physics + 1e-9).floor() / physics) + jump }
        };
        let steady = LoggedPath::new(times.iter().map(sample).collect()).unwrap().without_steps();
        let error = |&time: &f64| {
            let velocity = (truth(time + 1e-4) - truth(time - 1e-4)) / 2e-4;
            steady.at(time, 340.0).velocity.distance(velocity) / velocity.length()
        };
        let edges = [times[0], cut, times[times.len() - 1]];
        let is_inside = |time: &&f64| edges.iter().all(|edge| (**time - edge).abs() >= margin);
        times.iter().filter(is_inside).map(error).fold(0.0, f64::max)
    }

    #[test]
    fn the_velocity_is_steady_at_any_pair_of_rates_and_wherever_a_cut_falls() {
        for (physics, frames) in
            [(50.0, 60), (50.0, 30), (50.0, 144), (120.0, 50), (30.0, 60), (59.0, 60)]
        {
            let times: Vec<_> =
                (0..6 * frames).map(|row| f64::from(row) / f64::from(frames)).collect();
            for cut in (0..12).map(|step| 0.3 + 0.417 * f64::from(step)) {
                let error = worst_error(physics, &times, cut, 0.0, |time| DVec3::X * 30.0 * time);
                assert!(error < 0.015, "{physics} Hz at {frames} Hz, cut at {cut}: {error}");
            }
        }
    }

    #[test]
    fn turning_and_speeding_up_survive_uneven_frames() {
        let mut random = fastrand::Rng::with_seed(340);
        let times: Vec<_> =
            (0..400).map(|row| (f64::from(row) + 0.5 * random.f64()) / 60.0).collect();
        let spiral = |time: f64| {
            let angle = time + 0.1 * time * time;
            DVec3::new(angle.cos(), angle.sin(), 0.0) * 20.0
        };
        // At its edges any log goes straight on, and so misses part of the turn.
        let error = worst_error(50.0, &times, 3.0, 0.06, spiral);
        assert!(error < 0.01, "{error}");
    }
}
