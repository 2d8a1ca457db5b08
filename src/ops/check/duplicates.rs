//! Names and ids that are used twice. The window refuses them, but a merge can leave them.

use std::collections::{HashMap, HashSet};

use super::{Place, Problem, ProblemCode};
use crate::dialogue::Dialogue;
use crate::entity::{Collection, Id, Named, collision_key, normalised};

/// Returns a problem for each entity whose name an earlier one has.
pub fn duplicate_names<T: Named>(
    entities: &Collection<T>,
    place_of: impl Fn(Id<T>) -> Place,
) -> Vec<Problem> {
    let mut seen = HashSet::with_capacity(entities.len());
    let mut problems = Vec::new();
    for (id, entity) in entities.iter() {
        if !seen.insert(normalised(entity.name())) {
            let place = format!("{} \"{}\"", T::KIND, entity.name());
            let message = format!("another {} has the same name; rename one", T::KIND);
            problems.push(Problem::new(ProblemCode::DuplicateName, place_of(id), place, message));
        }
    }
    problems
}

/// Returns a problem for each line whose id an earlier one has. Ids are compared as file names are.
pub fn duplicate_line_ids(dialogue: &Dialogue) -> Vec<Problem> {
    let mut waves_by_id = HashMap::with_capacity(dialogue.waves.len());
    let mut problems = Vec::new();
    for entry in dialogue.lines() {
        let id = entry.line.id.as_str();
        if let Some(other) = waves_by_id.insert(collision_key(id), entry.wave) {
            let message = format!(
                "a line of the wave \"{}\" has the same id, so their files would collide; \
                 rename one",
                other.name
            );
            let cause = Place::Line(entry.at);
            problems.push(Problem::new(
                ProblemCode::DuplicateId,
                cause,
                format!("line {id}"),
                message,
            ));
        }
    }
    problems
}
