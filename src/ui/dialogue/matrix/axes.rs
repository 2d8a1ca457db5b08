//! Which speakers and which listeners the matrix lays out.

use std::collections::BTreeSet;

use crate::dialogue::{Dialogue, Voice, Wave};
use crate::entity::Id;

/// Returns the voices that speak in the wave, and the other states of their actors.
pub fn speakers(dialogue: &Dialogue, wave: &Wave) -> Vec<Id<Voice>> {
    let speaks = |voice: &Id<Voice>| wave.contexts.iter().any(|context| context.speaker == *voice);
    let actors = dialogue.actors.values().filter(|actor| actor.voices.iter().any(speaks));
    let states: Vec<_> = actors.flat_map(|actor| &actor.voices).collect();
    let voices = dialogue.voices.iter().map(|(id, _)| id);
    voices.filter(|voice| speaks(voice) || states.contains(&voice)).collect()
}

/// Returns the groups that the wave names or that a scene plays it to, and then every voice alone.
pub fn audiences(dialogue: &Dialogue, id: Id<Wave>, wave: &Wave) -> Vec<Vec<Id<Voice>>> {
    let named = wave.contexts.iter().map(|context| context.addressee.named_voices().to_vec());
    let steps = dialogue.scenes.values().flat_map(|scene| &scene.steps);
    let staged = steps.filter(|step| step.wave == id && !step.per_listener).map(|step| {
        let listeners = step.listeners.iter().filter_map(|&actor| dialogue.actors.get(actor));
        listeners.map(|actor| actor.current).collect()
    });
    let mut groups = BTreeSet::new();
    for mut group in named.chain(staged).filter(|group| group.len() > 1) {
        group.sort();
        groups.insert(group);
    }
    groups.into_iter().chain(dialogue.voices.iter().map(|(voice, _)| vec![voice])).collect()
}
