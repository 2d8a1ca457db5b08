//! Putting new waves into scenes. The steps that are there already are never touched.

use std::collections::{HashMap, HashSet};

use super::index::NameIndex;
use crate::dialogue::{
    Actor, Addressee, Dialogue, MatchRequest, Scene, StateChange, Step, Voice, Wave,
};
use crate::doppler::World;
use crate::entity::{Id, normalised};
use crate::exchange::script_sheet::Entry;
use crate::ops::dialogue::Proposal;

/// A line that names no listeners is taken to answer a speaker of this many steps before it.
const MAX_STEPS_ANSWERED: usize = 8;

/// A new wave, and the scene that its row names.
pub(super) struct NewStep {
    pub scene_name: String,
    pub wave: Id<Wave>,
}

/// Appends each step to its scene, cast from the first context of its wave.
/// Scenes and actors are added where they are needed.
pub(super) fn add_steps(proposal: &mut Proposal, new_steps: &[NewStep], world: &World) {
    let mut scenes = NameIndex::new(&proposal.dialogue.scenes);
    let mut actors_by_voice: HashMap<Id<Voice>, Id<Actor>> = HashMap::new();
    for NewStep { scene_name, wave: wave_id } in new_steps {
        let Some(wave) = proposal.dialogue.waves.get(*wave_id).cloned() else { continue };
        let Some(context) = wave.contexts.first() else { continue };
        let scene_id = scenes.get(scene_name).unwrap_or_else(|| {
            proposal.note_change(scene_name, "new scene", "", "");
            let id = proposal.dialogue.scenes.add(Scene::new(scene_name));
            scenes.insert(scene_name, id);
            id
        });
        let mut actor_for = |voice| {
            *actors_by_voice.entry(voice).or_insert_with(|| find_or_add_actor(proposal, voice))
        };
        let speaker = actor_for(context.speaker);
        let mut listeners: Vec<_> =
            context.addressee.named_voices().iter().map(|&voice| actor_for(voice)).collect();

        let dialogue = &mut proposal.dialogue;
        let Some(scene) = dialogue.scenes.get(scene_id) else { continue };
        if listeners.is_empty() {
            listeners.extend(likely_listener(dialogue, scene, &wave, speaker));
        }
        let mut step = Step::new(*wave_id, speaker, listeners);
        if needs_other_voice(dialogue, scene, &wave, speaker) {
            step.changes.push(StateChange { actor: speaker, voice: context.speaker });
        }
        dialogue.scenes.update(scene_id, |scene| scene.put_step(usize::MAX, step, world));
    }
}

/// Picks a listener for a wave that names none: the scene's last speaker that it can be said to.
/// Failing that, a wave that addresses tags is said to any actor that fits them.
fn likely_listener(
    dialogue: &Dialogue,
    scene: &Scene,
    wave: &Wave,
    speaker: Id<Actor>,
) -> Option<Id<Actor>> {
    let context = wave.contexts.first()?;
    let can_be_addressed = |&id: &Id<Actor>| {
        let Some(actor) = dialogue.actors.get(id).filter(|_| id != speaker) else { return false };
        MatchRequest::new(&dialogue.voices, context.speaker, vec![actor.current])
            .best_in(wave)
            .is_some()
    };
    let recent_steps = scene.steps.iter().rev().take(MAX_STEPS_ANSWERED);
    let answered = recent_steps.map(|step| step.speaker).find(can_be_addressed);
    if answered.is_some() || context.addressee == Addressee::Anyone {
        return answered;
    }
    dialogue.actors.iter().map(|(id, _)| id).find(can_be_addressed)
}

/// Returns whether `speaker` has several voices, and ends the scene in one that `wave` has no
/// context for.
fn needs_other_voice(dialogue: &Dialogue, scene: &Scene, wave: &Wave, speaker: Id<Actor>) -> bool {
    let Some(actor) = dialogue.actors.get(speaker).filter(|actor| actor.voices.len() > 1) else {
        return false;
    };
    let mut changes = scene.steps.iter().rev().flat_map(|step| &step.changes);
    let last_change = changes.find(|change| change.actor == speaker);
    let voice = last_change.map_or(actor.current, |change| change.voice);
    wave.contexts.iter().all(|context| context.speaker != voice)
}

/// Returns the first actor that has `voice`, or a new one that is named after it.
fn find_or_add_actor(proposal: &mut Proposal, voice: Id<Voice>) -> Id<Actor> {
    let dialogue = &proposal.dialogue;
    if let Some((id, _)) = dialogue.actors.iter().find(|(_, actor)| actor.voices.contains(&voice)) {
        return id;
    }
    let name = dialogue.actors.free_name(dialogue.voices.name_of(voice));
    proposal.note_change(&name, "new actor", "", "");
    proposal.dialogue.actors.add(Actor::new(name, voice))
}

/// Returns a warning for the first entry that puts an existing wave in a scene that does not play it.
pub(super) fn unplayed_wave_warning<'a>(
    dialogue: &Dialogue,
    entries: impl Iterator<Item = &'a Entry<'a>>,
) -> Option<String> {
    let mut waves_by_scene = HashMap::<_, HashSet<Id<Wave>>>::new();
    for scene in dialogue.scenes.values() {
        let waves = scene.steps.iter().map(|step| step.wave);
        waves_by_scene.entry(normalised(&scene.name)).or_default().extend(waves);
    }
    let waves = NameIndex::new(&dialogue.waves);
    for Entry { row, scene, wave, .. } in entries.filter(|entry| !entry.scene.is_empty()) {
        let Some(wave_id) = waves.get(wave) else { continue };
        if !waves_by_scene.get(&normalised(scene)).is_some_and(|played| played.contains(&wave_id)) {
            return Some(format!(
                "row {}: the wave \"{wave}\" is not new, \
                 so no step for it is added to the scene \"{scene}\"",
                row.number()
            ));
        }
    }
    None
}
