//! What in a position log would make a game chirp or warble.

use super::Log;
use crate::units::Seconds;

/// In game units and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Teleport {
        distance: f64,
    },
    /// It moves in steps that do not line up with the rows, `rate` times a second.
    Stepped {
        rate: f64,
    },
    Supersonic {
        until: Seconds,
        top_speed: f64,
    },
}

/// A step under this share of the speed before it is a dip, if the speed then comes back.
const DIP: f64 = 0.7;
const MAX_DIP_LENGTH: f64 = 0.1;
/// Fewer, or further apart than a second, are driving and not a warble.
const MIN_DIPS: usize = 5;

impl Log {
    /// Each with its time, in order. `sound_speed` is in game units per second.
    pub fn faults(&self, sound_speed: f64) -> Vec<(Seconds, Fault)> {
        let (mut faults, mut dips) = (Vec::new(), Vec::new());
        // The last speed that was no dip, and when the present dip began.
        let (mut usual, mut dip_start) = (0.0, None);
        for (index, pair) in self.samples.windows(2).enumerate() {
            let (start, end) = (pair[0].time, pair[1].time);
            let distance = pair[0].position.distance(pair[1].position);
            let speed = distance / (end - start);
            if self.is_cut(index, sound_speed) {
                faults.push((Seconds(end), Fault::Teleport { distance }));
                continue;
            }
            match faults.last_mut() {
                _ if speed < sound_speed => {}
                Some((_, Fault::Supersonic { until, top_speed }))
                    if start - until.0 < MAX_DIP_LENGTH =>
                {
                    (*until, *top_speed) = (Seconds(end), speed.max(*top_speed));
                }
                _ => faults.push((
                    Seconds(start),
                    Fault::Supersonic { until: Seconds(end), top_speed: speed },
                )),
            }
            if speed < DIP * usual && end - *dip_start.get_or_insert(start) <= MAX_DIP_LENGTH {
                continue;
            }
            dips.extend(dip_start.take().filter(|_| speed >= DIP * usual));
            usual = speed;
        }
        for run in dips.chunk_by(|a, b| b - a < 1.0).filter(|run| run.len() >= MIN_DIPS) {
            let rate = (run.len() - 1) as f64 / (run[run.len() - 1] - run[0]);
            faults.push((Seconds(run[0]), Fault::Stepped { rate }));
        }
        faults.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        faults
    }

    /// The median over the steps in which it moves, so that no jump counts.
    pub fn usual_speed(&self) -> f64 {
        let speeds = self.samples.windows(2).map(|pair| {
            pair[0].position.distance(pair[1].position) / (pair[1].time - pair[0].time)
        });
        let mut speeds: Vec<f64> = speeds.filter(|&speed| speed > 0.0).collect();
        // Still but for a few jumps.
        if speeds.is_empty() || speeds.len() * 20 < self.samples.len() - 1 {
            return 0.0;
        }
        let middle = speeds.len() / 2;
        *speeds.select_nth_unstable_by(middle, f64::total_cmp).1
    }
}
