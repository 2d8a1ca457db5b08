//! Straight segments that follow a curve within a tolerance: what middleware can hold.

use std::ops::RangeInclusive;

use super::domain::Domain;
use super::fold::crossing;
use super::model::Curve;
use super::point::{Point, REST};
use super::precision::Precision;
use super::shape::Shape;
use crate::units::{Cents, format_number};

/// The narrowest range of ratios that an engine's parameter is given.
const MIN_PARAMETER_RANGE: f64 = 1e-4;

/// A table that follows a curve when its rows are joined by straight lines.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The rows, as linear points in rising x, rounded as they are written.
    pub points: Vec<Point>,
    /// The furthest that the table strays from the curve, after rounding and clipping. It is in the
    /// unit of the domain's tolerance.
    pub error: f64,
    /// Whether the curve goes beyond the range of values that the format holds.
    pub clipped: bool,
    domain: &'static Domain,
    precision: Precision,
    tolerance: f64,
}

impl Fit {
    /// Fits a whole pitch curve. A table for an engine is widened to include ratio 1.
    pub fn new(curve: &Curve, tolerance: Cents, precision: Precision) -> Self {
        let (mut low, mut high) = curve.span().into_inner();
        if precision.is_f32 {
            low = low.min(REST.x);
            high = high.max(REST.x);
            if high - low < MIN_PARAMETER_RANGE {
                high += 1.0;
            }
        }
        Self::over(low..=high, curve, tolerance.0, precision)
    }

    /// Fits the curve over a range of x.
    ///
    /// The ends, the drawn points, the caps and a pitch curve's ratio 1 are rows, with as few between
    /// them as will do.
    /// A step becomes two rows one last digit apart; the ramp between them counts as no error.
    pub(crate) fn over(
        range: RangeInclusive<f64>,
        curve: &Curve,
        tolerance: f64,
        precision: Precision,
    ) -> Self {
        let domain = curve.domain;
        let mut fit =
            Self { points: Vec::new(), error: 0.0, clipped: false, domain, precision, tolerance };
        let clip = |y: f64| y.clamp(precision.min_y, precision.max_y);
        let value = |x: f64| clip(curve.at(x));
        let starts_step = |x: f64| {
            curve.segment_at(x).is_some_and(|index| curve.points[index].shape == Shape::Constant)
        };
        let mut previous = None;
        for corner in corners(curve, range) {
            let end = precision.row(corner, value(corner));
            match previous {
                Some(start) if starts_step(start) => {
                    let just_before = end.x - precision.x_step(end.x);
                    fit.push(precision.row(just_before, value(start)), 0.0);
                }
                Some(start) => {
                    let segment = curve.segment_at(start).unwrap_or(0);
                    // Rounding can move a row just into the next segment, which may be a step.
                    fit.follow(end, |x| clip(curve.at_near(segment, x.clamp(start, corner))));
                }
                None => {}
            }
            fit.push(end, domain.error(precision.meaning_of(end.y), curve.at(corner)));
            fit.clipped |= value(corner) != curve.at(corner);
            previous = Some(corner);
        }
        fit
    }

    /// Adds the rows up to `end`, each as far on as the tolerance allows. `value` must be monotonic.
    ///
    /// On a steep curve, rounding x can put every row beyond the tolerance, so more rows would not
    /// help. There a segment may stray as far as a row could, but no further than the table already
    /// does. A table that meets its tolerance is not affected.
    fn follow(&mut self, end: Point, value: impl Fn(f64) -> f64) {
        let Self { domain, precision, tolerance, .. } = *self;
        let start = self.points[self.points.len() - 1];
        let candidates = Candidates { start, end, precision, value: &value };
        let last = candidates.last_index();
        let mut reached = 0;
        while let Some(&from) = self.points.last().filter(|row| row.x < end.x) {
            let chord_to = |row| Chord::new(from, row, precision);
            let gap = |chord: Chord, share| chord.gap(share, value(chord.x_at(share)), domain);
            let error_so_far = self.error.max(gap(chord_to(end), 0.0));
            let excess = |chord: Chord, share| {
                if error_so_far <= tolerance {
                    return gap(chord, share);
                }
                let unavoidable = candidates.rounding_error(chord.x_at(share)).min(error_so_far);
                gap(chord, share) - (unavoidable - tolerance).max(0.0)
            };
            let fits = |index| {
                let chord = chord_to(candidates.row(index));
                // Most rows that do not fit show it half way, which saves the search.
                excess(chord, 0.5) <= tolerance
                    && largest_gap(|share| excess(chord, share)) <= tolerance
            };
            // Every segment from a row that is itself too far from the curve strays as far.
            reached = if excess(chord_to(end), 0.0) > tolerance {
                candidates.next_of_note(reached, from)
            } else if fits(last) {
                last
            } else {
                last_that_fits(reached + 1, last, fits)
            };
            let row = candidates.row(reached);
            // Only the corner itself may stand at its x.
            if row.x < end.x || reached >= last {
                let chord = chord_to(row);
                self.push(row, largest_gap(|share| gap(chord, share)));
            }
        }
    }

    /// Counts `error`, and adds the row unless rounding has put it on the one before.
    fn push(&mut self, row: Point, error: f64) {
        if self.points.last().is_none_or(|last| last.x < row.x) {
            self.points.push(row);
        }
        self.error = self.error.max(error);
    }

    /// Returns the range from the first row's x to the last one's.
    pub(crate) fn span(&self) -> RangeInclusive<f64> {
        self.points[0].x..=self.points[self.points.len() - 1].x
    }

    /// Returns the rows with their y in the curve's own unit, which a format need not write it in.
    pub(crate) fn points_on_curve(&self) -> impl Iterator<Item = Point> {
        self.points.iter().map(|row| Point { y: self.precision.meaning_of(row.y), ..*row })
    }

    /// Returns the error with its unit, to at most this many decimals.
    pub(crate) fn describe_error(&self, decimals: usize) -> String {
        self.domain.tolerance.unit.label(&format_number(self.error, decimals))
    }

    /// Tells the user why the table misses its tolerance, if it does.
    pub(crate) fn tolerance_warning(&self) -> Option<String> {
        let Precision { min_y, max_y, .. } = self.precision;
        let tolerance = self.domain.tolerance.unit.label(&format_number(self.tolerance, 3));
        let highest = self.domain.y.unit.label(&format_number(max_y, 0));
        (self.error > self.tolerance).then(|| {
            if self.clipped && min_y == -max_y {
                format!("this format holds {highest} either way, so the curve is cut off there")
            } else if self.clipped {
                format!(
                    "this format holds from {min_y} to {highest}, so the curve is cut off there"
                )
            } else if self.precision.has_whole_cents() && self.tolerance < 1.0 {
                format!(
                    "this format holds only whole cents, which cannot follow the curve within \
                     {tolerance}; raise the tolerance"
                )
            } else {
                format!(
                    "the curve is too steep to be followed within {tolerance}; \
                     widen its steepest segment, or raise the tolerance"
                )
            }
        })
    }
}

/// Returns the values of x that must be rows, in rising order.
fn corners(curve: &Curve, range: RangeInclusive<f64>) -> Vec<f64> {
    let at_rest = curve.domain.is_pitch().then_some(REST.x);
    let drawn = curve.points.iter().map(|point| point.x).chain(at_rest);
    let at_caps = (0..curve.points.len()).flat_map(|index| curve.cap_crossings(index));
    let mut corners: Vec<f64> = drawn.chain(at_caps).filter(|x| range.contains(x)).collect();
    corners.extend([*range.start(), *range.end()]);
    corners.sort_by(f64::total_cmp);
    corners.dedup();
    corners
}

/// The straight segment between two rows, as the program that reads the table holds it.
#[derive(Clone, Copy)]
struct Chord {
    from: Point,
    to: Point,
    precision: Precision,
}

impl Chord {
    fn new(from: Point, to: Point, precision: Precision) -> Self {
        Self { from: precision.as_stored(from), to: precision.as_stored(to), precision }
    }

    fn x_at(self, share: f64) -> f64 {
        self.from.x + (self.to.x - self.from.x) * share
    }

    /// Returns how far it is from `wanted` at `share` of its way, in the unit of the tolerance.
    fn gap(self, share: f64, wanted: f64, domain: &Domain) -> f64 {
        let [one, other] = self.precision.readings(self.from.y, self.to.y, share);
        domain.error(one, wanted).max(domain.error(other, wanted))
    }
}

/// The rows that a format could store between two corners, numbered from 0 at `start`.
///
/// There is one for each last digit of x. A format with whole cents has one wherever the
/// curve crosses a whole cent instead, so that it loses nothing to rounding.
struct Candidates<F> {
    start: Point,
    end: Point,
    precision: Precision,
    value: F,
}

impl<F: Fn(f64) -> f64> Candidates<F> {
    /// Returns the number of the row at `end`.
    fn last_index(&self) -> u64 {
        let steps = if self.precision.has_whole_cents() {
            (self.end.y - self.start.y).abs()
        } else {
            (self.end.x - self.start.x) / self.precision.x_step(self.end.x)
        };
        steps.round() as u64
    }

    /// Returns the next row after `index` that can change the table, whose last row is `from`.
    ///
    /// A steep curve crosses many whole cents within one last digit of x. Of the rows that fall on
    /// `from`, only the last counts, as it strays furthest. None counts that falls on the end.
    fn next_of_note(&self, index: u64, from: Point) -> u64 {
        let next = index + 1;
        let last = self.last_index();
        let x = self.row(next).x;
        if x <= from.x {
            last_that_fits_nearby(next, last, |later| self.row(later).x <= from.x)
        } else if x >= self.end.x {
            next.max(last)
        } else {
            next
        }
    }

    /// Returns how far a row near `x` may be from the curve only because its x is rounded.
    ///
    /// A row of whole cents keeps its y, so that is what the curve climbs in half a last digit.
    /// Any other row takes its y from its rounded x.
    fn rounding_error(&self, x: f64) -> f64 {
        if !self.precision.has_whole_cents() {
            return 0.0;
        }
        let half_digit = self.precision.x_step(x) / 2.0;
        let [before, here, after] = [x - half_digit, x, x + half_digit].map(&self.value);
        (here - before).abs().max((after - here).abs())
    }

    fn row(&self, index: u64) -> Point {
        let Self { start, end, precision, value } = self;
        if index >= self.last_index() {
            *end
        } else if precision.has_whole_cents() {
            let rise = end.y - start.y;
            let y = start.y + (index as f64).copysign(rise);
            let x = crossing(start.x, end.x, |x| (value(x) - y) * rise >= 0.0);
            precision.row(x, y)
        } else {
            let x = precision.round_x(start.x + precision.x_step(end.x) * index as f64);
            precision.row(x, value(x))
        }
    }
}

/// Bisects for the last index before `too_far` that `fits`. `first` is returned if no later one does.
fn last_that_fits(first: u64, mut too_far: u64, fits: impl Fn(u64) -> bool) -> u64 {
    let mut best = first;
    while too_far > best + 1 {
        let middle = best.midpoint(too_far);
        if fits(middle) {
            best = middle;
        } else {
            too_far = middle;
        }
    }
    best
}

/// Does as [`last_that_fits`] does, in fewer tries if the answer is near `first`. No index may fit
/// after one that does not.
fn last_that_fits_nearby(mut first: u64, too_far: u64, fits: impl Fn(u64) -> bool) -> u64 {
    let mut stride = 1;
    while first + stride < too_far && fits(first + stride) {
        first += stride;
        stride *= 2;
    }
    last_that_fits(first, too_far.min(first + stride), fits)
}

/// Finds the largest value of `gap_at` from 0 to 1, by a coarse search and then a finer one around
/// each peak.
fn largest_gap(gap_at: impl Fn(f64) -> f64) -> f64 {
    const PROBES: usize = 24;
    const HALVINGS: i32 = 10;
    let gaps: [f64; PROBES + 1] = std::array::from_fn(|index| gap_at(index as f64 / PROBES as f64));
    let peaks = (0..=PROBES).filter(|&index| {
        gaps[index] >= gaps[index.saturating_sub(1)] && gaps[index] >= gaps[PROBES.min(index + 1)]
    });
    let refine = |index: usize| {
        let mut t = index as f64 / PROBES as f64;
        let mut largest = gaps[index];
        for halving in 1..=HALVINGS {
            let offset = 0.5f64.powi(halving) / PROBES as f64;
            for probe in [(t - offset).max(0.0), (t + offset).min(1.0)] {
                let gap = gap_at(probe);
                if gap > largest {
                    t = probe;
                    largest = gap;
                }
            }
        }
        largest
    };
    peaks.map(refine).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::curve::{CurveError, PITCH};

    #[test]
    fn the_error_of_a_chord_is_found_between_the_probes() {
        // x - x³ is largest at 1/√3, where it is 2/√27.
        let error = largest_gap(|x| x - x.powi(3));
        assert!((error - 2.0 / 27f64.sqrt()).abs() < 1e-8, "{error}");
    }

    #[test]
    fn a_cliff_in_whole_cents_strays_by_half_a_last_digit_in_few_rows() -> Result<(), CurveError> {
        // It climbs 100 cents in each of 40 last digits of x, and starts between two of them.
        let cliff = vec![REST, Point::linear(2.000_002, 0.0), Point::linear(2.000_402, 4000.0)];
        let fit = Fit::new(&Curve::new(&PITCH, cliff)?, Cents(1.0), Precision::WWISE);
        assert!(fit.points.len() <= 6, "{:?}", fit.points);
        assert!(fit.points.is_sorted_by_key(|row| row.y));
        assert!((20.0..=52.0).contains(&fit.error), "{}", fit.error);
        assert!(fit.tolerance_warning().is_some_and(|reason| reason.contains("too steep")));
        Ok(())
    }

    #[test]
    fn a_cliff_leaves_the_rest_of_the_curve_within_the_tolerance() -> Result<(), CurveError> {
        let points = vec![
            REST,
            Point::linear(1.000_052, 0.0),
            Point::natural(1.000_102, 500.0),
            Point::natural(4.0, 2400.0),
        ];
        let curve = Curve::new(&PITCH, points)?;
        let table = Curve::new(&PITCH, Fit::new(&curve, Cents(1.0), Precision::WWISE).points)?;
        for x in (1001..4000).map(|step| f64::from(step) / 1000.0) {
            assert!((table.at(x) - curve.at(x)).abs() <= 1.001, "at {x}");
        }
        Ok(())
    }

    #[test]
    fn a_step_becomes_two_rows_one_digit_apart() -> Result<(), CurveError> {
        let step = Point { x: 1.0, y: 0.0, shape: Shape::Constant };
        let curve = Curve::new(&PITCH, vec![step, Point::linear(2.0, 700.0)])?;
        let fit = Fit::new(&curve, Cents(1.0), Precision::TEXT);
        let rows =
            [Point::linear(1.0, 0.0), Point::linear(1.999_999, 0.0), Point::linear(2.0, 700.0)];
        assert_eq!(fit.points, rows);
        assert_eq!(fit.tolerance_warning(), None);
        Ok(())
    }

    #[test]
    fn a_table_for_an_engine_reaches_ratio_1_and_says_where_it_is_cut_off() -> Result<(), CurveError>
    {
        let curve = Curve::new(&PITCH, vec![Point::linear(2.0, 0.0), Point::linear(3.0, 3000.0)])?;
        let fit = Fit::new(&curve, Cents(1.0), Precision::FMOD);
        assert_eq!(fit.span(), 1.0..=3.0);
        assert_eq!(fit.error, 600.0);
        assert!(
            fit.tolerance_warning()
                .is_some_and(|reason| reason.contains("holds 2400 ct either way"))
        );
        Ok(())
    }
}
