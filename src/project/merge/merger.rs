//! The state of one run of a merge, and the rules for a single value.

use super::conflict::{Cause, MergeConflict};
use super::sides::{Side, Sides};
use crate::dialogue::Dialogue;
use crate::entity::Named;

/// Notes each conflict with its place, and settles it for one side.
pub struct Merger<'a> {
    /// The side that has its way in every conflict.
    pub winner: Side,
    /// The voices, actors and waves of all three sides, by whose names conflicts are described.
    pub names: &'a Dialogue,
    pub conflicts: Vec<MergeConflict>,
    place: Vec<String>,
}

impl<'a> Merger<'a> {
    pub fn new(winner: Side, names: &'a Dialogue) -> Self {
        Self { winner, names, conflicts: Vec::new(), place: Vec::new() }
    }

    pub fn conflict(&mut self, cause: Cause) {
        self.conflicts.push(MergeConflict { place: self.place.clone(), cause });
    }

    /// Runs `work`, whose conflicts are said to be in `place`.
    pub fn within<R>(&mut self, place: String, work: impl FnOnce(&mut Self) -> R) -> R {
        self.enter(place);
        let result = work(self);
        self.leave();
        result
    }

    /// Says that conflicts are in `place`, until [`Self::leave`].
    pub fn enter(&mut self, place: String) {
        self.place.push(place);
    }

    pub fn leave(&mut self) {
        self.place.pop();
    }

    /// Takes the value of whichever side has changed it. `what` names it if both have.
    pub fn value<T: Clone + PartialEq>(&mut self, sides: Sides<&T>, what: &str) -> T {
        let side = sides.up_to_date().unwrap_or_else(|| {
            self.conflict(Cause::BothChanged { what: what.to_owned() });
            self.winner
        });
        sides.of(side).clone()
    }

    /// Merges something that a side may have added or deleted. `merge_both` joins two changes to
    /// it, and `describe` names it in a conflict.
    pub fn item<T: Clone + PartialEq>(
        &mut self,
        sides: Sides<Option<&T>>,
        describe: impl FnOnce(&T) -> String,
        merge_both: impl FnOnce(&mut Self, Sides<&T>) -> T,
    ) -> Option<T> {
        let base = sides.base.flatten();
        let sides = Sides { base: Some(base), ..sides };
        if let Some(side) = sides.up_to_date() {
            return sides.of(side).cloned();
        }
        self.within(describe(sides.ours.or(sides.theirs)?), |merger| {
            if let (Some(ours), Some(theirs)) = (sides.ours, sides.theirs) {
                return Some(merge_both(merger, Sides { base, ours, theirs }));
            }
            merger.conflict(Cause::ChangedAndDeleted);
            sides.of(merger.winner).cloned()
        })
    }
}

/// Names an entity as a place, as in `shot "Fly-by"`.
pub fn describe<T: Named>(entity: &T) -> String {
    format!("{} \"{}\"", T::KIND, entity.name())
}
