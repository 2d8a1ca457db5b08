//! Finds the time at which a distance is least.

use std::ops::Range;

use crate::units::Seconds;

/// How often the interval around the best sample is halved.
const REFINEMENTS: i32 = 23;

/// Returns times that are `interval` apart, from the start of `range` up to and including its end.
pub(super) fn sample_times(
    range: Range<Seconds>,
    interval: Seconds,
) -> impl Iterator<Item = Seconds> {
    let count = ((range.end - range.start).0 / interval.0) as u64;
    (0..=count).map(move |index| range.start + interval * index as f64)
}

/// Samples `distance` every `interval`, and narrows down the least. `preferred` wins a tie.
pub(super) fn time_of_minimum(
    distance: impl Fn(Seconds) -> f64,
    range: Range<Seconds>,
    interval: Seconds,
    preferred: Seconds,
) -> Seconds {
    let mut min_distance = distance(preferred);
    let mut keep_nearer = |best: Seconds, time: Seconds| {
        let found = distance(time);
        if found < min_distance * (1.0 - 1e-12) && range.start <= time && time <= range.end {
            min_distance = found;
            return time;
        }
        best
    };
    let mut best = sample_times(range.clone(), interval).fold(preferred, &mut keep_nearer);
    for halving in 1..=REFINEMENTS {
        let reach = interval * 0.5f64.powi(halving);
        best = [best - reach, best + reach].into_iter().fold(best, &mut keep_nearer);
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minimum(distance: impl Fn(Seconds) -> f64) -> f64 {
        time_of_minimum(distance, Seconds(0.0)..Seconds(4.0), Seconds(0.25), Seconds(2.0)).0
    }

    #[test]
    fn a_minimum_between_two_samples_is_found() {
        assert!((minimum(|time| (time.0 - 1.2345).abs()) - 1.2345).abs() < 1e-7);
    }

    #[test]
    fn the_search_stays_in_range_and_a_tie_goes_to_the_preferred_time() {
        assert_eq!(minimum(|time| 10.0 - time.0), 4.0);
        assert_eq!(minimum(|_| 3.0), 2.0);
    }
}
