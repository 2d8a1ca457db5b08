//! Brings the three projects to one unit of length.
//!
//! A designer who changes the unit either converts every path or keeps the numbers. The file does
//! not say which, but the numbers do. The same is then done to the other side.

use super::conflict::Cause;
use super::lengths::{Lengths, lengths_of, visit_lengths};
use super::merger::Merger;
use super::sides::{Branches, Side, Sides};
use crate::project::model::Project;

/// Numbers this close, as a fraction, differ only by the rounding of conversions.
const MAX_ROUNDING_ERROR: f64 = 1e-12;

/// A side's unit, and what it did to the ancestor's numbers to get there.
#[derive(Clone, Copy, PartialEq)]
struct Scale {
    units_per_metre: f64,
    factor: f64,
}

pub fn unify_units(merger: &mut Merger, branches: &mut Branches) {
    let base_unit = branches.base.world.units_per_metre;
    let units = branches.sides().map(|project| project.world.units_per_metre);
    if units.ours == base_unit && units.theirs == base_unit {
        return;
    }
    let base_lengths = lengths_of(&branches.base);
    let lengths = branches.sides().map(lengths_of);
    let known_factor =
        |side| factor_between(&base_lengths, lengths.as_ref().of(side), units.of(side) / base_unit);
    // Where the numbers do not tell, a conversion is assumed, as it keeps how each side sounds.
    let scale = |side| Scale {
        units_per_metre: units.of(side),
        factor: known_factor(side).unwrap_or(units.of(side) / base_unit),
    };
    let base_scale = Scale { units_per_metre: base_unit, factor: 1.0 };
    let scales =
        Sides { base: Some(base_scale), ours: scale(Side::Ours), theirs: scale(Side::Theirs) };

    let has_new_lengths = |side| {
        lengths.as_ref().of(side).iter().any(|(key, length)| base_lengths.get(key) != Some(length))
    };
    let leader = match scales.up_to_date() {
        Some(side)
            if scales.ours != scales.theirs
                && known_factor(side).is_none()
                && has_new_lengths(side.other()) =>
        {
            merger.conflict(Cause::UnclearUnits);
            merger.winner
        }
        Some(side) => side,
        None => {
            merger.conflict(Cause::BothChanged { what: "the unit of length".to_owned() });
            merger.winner
        }
    };

    let follower = branches.side_mut(leader.other());
    rescale(follower, scales.of(leader.other()), scales.of(leader));
    undo_rounding(follower, lengths.as_ref().of(leader));
    let follower_lengths = lengths_of(follower);
    rescale(&mut branches.base, base_scale, scales.of(leader));
    undo_rounding(&mut branches.base, &follower_lengths);
    undo_rounding(&mut branches.base, lengths.as_ref().of(leader));
}

/// Returns `ratio` if a side has converted the ancestor's numbers, and 1 if it has kept them. It
/// returns `None` if the numbers show both, or neither.
fn factor_between(base: &Lengths, side: &Lengths, ratio: f64) -> Option<f64> {
    if ratio == 1.0 {
        return Some(1.0);
    }
    let shows = |factor: f64| {
        base.iter().any(|(key, old)| side.get(key).is_some_and(|&new| is_close(old * factor, new)))
    };
    match (shows(ratio), shows(1.0)) {
        (true, false) => Some(ratio),
        (false, true) => Some(1.0),
        _ => None,
    }
}

fn rescale(project: &mut Project, from: Scale, to: Scale) {
    // A conversion between the two factors multiplies each number by just what is needed.
    project.world.units_per_metre = from.factor;
    project.convert_units(to.factor);
    project.world.units_per_metre = to.units_per_metre;
}

/// Makes numbers equal to those of `reference` where only rounding has made them differ.
fn undo_rounding(project: &mut Project, reference: &Lengths) {
    visit_lengths(project, |key, length| {
        if let Some(&exact) = reference.get(&key)
            && is_close(*length, exact)
        {
            *length = exact;
        }
    });
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= MAX_ROUNDING_ERROR * b.abs()
}
