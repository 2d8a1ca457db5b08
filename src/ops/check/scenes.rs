//! Steps of a scene for which no line matches.

use std::collections::{BTreeMap, BTreeSet};

use super::{Place, Problem, ProblemCode};
use crate::dialogue::{Dialogue, Direction, Scene};
use crate::entity::Id;

/// Plays the scene in every way that could change what matches, and reports each silent step once.
pub fn check_scene(id: Id<Scene>, scene: &Scene, dialogue: &Dialogue) -> Vec<Problem> {
    let mut reasons_by_step = BTreeMap::new();
    for direction in directions_to_try(scene, dialogue) {
        let cues = dialogue.perform(scene, &direction, &|_| None).cues;
        for (step, cue) in cues.into_iter().enumerate() {
            if cue.line.is_none() && !cue.is_cut {
                reasons_by_step.entry(step).or_insert_with(|| cue.reason.to_string());
            }
        }
    }
    let problem = |(step, reason): (usize, String)| {
        let place = format!("scene \"{}\", step {}", scene.name, step + 1);
        Problem::new(
            ProblemCode::NoMatch,
            Place::Scene { scene: id, step: Some(step) },
            place,
            reason,
        )
    };
    reasons_by_step.into_iter().map(problem).collect()
}

/// Returns the scene as it is cast, and with each actor in turn starting in another state. Each is
/// heard through every pair of ears that is addressed by itself.
fn directions_to_try(scene: &Scene, dialogue: &Dialogue) -> Vec<Direction> {
    let mut all_ears = BTreeSet::from([None]);
    for step in scene.steps.iter().filter(|step| step.per_listener) {
        all_ears.extend(step.listeners.iter().copied().map(Some));
    }
    let mut all_states = vec![BTreeMap::new()];
    for placement in &scene.cast {
        let Some(actor) = dialogue.actors.get(placement.actor) else { continue };
        let other_voices = actor.voices.iter().filter(|&&voice| voice != actor.current);
        all_states.extend(other_voices.map(|&voice| BTreeMap::from([(placement.actor, voice)])));
    }
    let mut directions = Vec::new();
    for states in all_states {
        directions.extend(all_ears.iter().map(|&ears| Direction {
            language: dialogue.source_language().to_owned(),
            ears,
            states: states.clone(),
            ..Direction::default()
        }));
    }
    directions
}
