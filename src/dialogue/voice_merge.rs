//! Making two voices one, as when a script spells a name in two ways.

use std::collections::HashSet;
use std::hash::Hash;
use std::mem;

use super::addressee::Addressee;
use super::cast::{Actor, Gender, Plurality, Voice};
use super::error::DialogueError;
use super::model::Dialogue;
use super::scene::{Scene, Step};
use super::wave::{Context, Wave};
use crate::entity::{Collection, Id, same_name};

/// What a merge of two voices had to decide.
#[derive(Debug, Default)]
pub struct VoiceMerge {
    /// The number of lines that have a new speaker.
    pub moved_lines: usize,
    /// The waves in which both voices spoke to the same listeners. Those lines are variations now.
    pub joined_waves: Vec<Id<Wave>>,
    /// The settings in which the voices differed, where the remaining voice keeps its own.
    pub dropped_settings: Vec<DroppedSetting>,
}

/// A setting of the voice that is gone, such as its performer.
#[derive(Debug)]
pub struct DroppedSetting {
    pub name: String,
    pub value: String,
}

/// An entity that goes, and the one that takes its place.
struct Replacement<T> {
    old: Id<T>,
    new: Id<T>,
}

impl<T> Replacement<T> {
    fn apply(&self, id: &mut Id<T>) {
        if *id == self.old {
            *id = self.new;
        }
    }

    /// Replaces it in a list. If the list has both, they were one and the same, and one remains.
    fn fold(&self, ids: &mut Vec<Id<T>>) {
        if ids.contains(&self.new) {
            ids.retain(|&id| id != self.old);
        }
        ids.iter_mut().for_each(|id| self.apply(id));
    }
}

impl Dialogue {
    /// Removes the voice `old`, and gives `new` its lines and its place among listeners, actors and
    /// scenes. Every line keeps its id, its file name and its takes.
    pub(crate) fn merge_voices(
        &mut self,
        old: Id<Voice>,
        new: Id<Voice>,
    ) -> Result<VoiceMerge, DialogueError> {
        if old == new {
            return Err(DialogueError::MergeWithItself);
        }
        let mut merge = VoiceMerge::default();
        let Some(old_voice) = self.voices.get(old).cloned() else { return Ok(merge) };
        let voices = Replacement { old, new };
        let actors = self.merge_actors(&voices);

        let names_old = |context: &Context| context.names(old);
        for id in ids_of(&self.waves, |wave| wave.contexts.iter().any(names_old)) {
            self.waves.update(id, |wave| {
                for context in &mut wave.contexts {
                    if context.speaker == old {
                        merge.moved_lines += context.lines.len();
                    }
                    recast_context(context, &voices, actors.is_some());
                }
                if join_twin_contexts(wave) {
                    merge.joined_waves.push(id);
                }
            });
        }
        let is_affected = |scene: &Scene| {
            let mut changes = scene.steps.iter().flat_map(|step| &step.changes);
            changes.any(|change| change.voice == old)
                || actors.as_ref().is_some_and(|actors| scene.placement(actors.old).is_some())
        };
        for id in ids_of(&self.scenes, is_affected) {
            self.scenes
                .update(id, |scene| recast_scene(scene, &voices, actors.as_ref(), &self.waves));
        }
        self.voices.update(new, |voice| merge.dropped_settings = inherit(voice, &old_voice));
        self.voices.remove(old);
        Ok(merge)
    }

    /// Gives every actor the new voice in place of the old. An actor who is merely named after the
    /// old voice is the same person as one who has only the new, and is replaced by them.
    fn merge_actors(&mut self, voices: &Replacement<Voice>) -> Option<Replacement<Actor>> {
        let with_only = |voice| ids_of(&self.actors, |actor: &Actor| actor.voices == [voice]);
        let namesake = |voice| {
            let is_namesake =
                |&id: &Id<Actor>| same_name(self.actors.name_of(id), self.voices.name_of(voice));
            with_only(voice).into_iter().find(is_namesake)
        };
        let old = namesake(voices.old);
        let new = namesake(voices.new).or_else(|| match with_only(voices.new)[..] {
            [only] => Some(only),
            _ => None,
        });
        for id in ids_of(&self.actors, |actor| actor.voices.contains(&voices.old)) {
            self.actors.update(id, |actor| {
                voices.fold(&mut actor.voices);
                voices.apply(&mut actor.current);
            });
        }
        let old = old?;
        let Some(new) = new else {
            // If the name is taken, the actor keeps the old one.
            let renamed = Actor::new(self.voices.name_of(voices.new), voices.new);
            self.actors.put_named(old, renamed).ok();
            return None;
        };
        self.actors.remove(old);
        Some(Replacement { old, new })
    }
}

fn ids_of<T>(entities: &Collection<T>, accepts: impl Fn(&T) -> bool) -> Vec<Id<T>> {
    entities.iter().filter(|(_, entity)| accepts(entity)).map(|(id, _)| id).collect()
}

/// A group that had both voices is still two listeners, unless they `are_one_actor` now.
fn recast_context(context: &mut Context, voices: &Replacement<Voice>, are_one_actor: bool) {
    voices.apply(&mut context.speaker);
    if let Addressee::Voices { voices: listeners, whole_group_only } = &mut context.addressee {
        if are_one_actor {
            voices.fold(listeners);
        } else {
            listeners.iter_mut().for_each(|listener| voices.apply(listener));
        }
        context.addressee = Addressee::voices(mem::take(listeners), *whole_group_only);
    }
}

/// Moves the lines of each context to an earlier one with the same speaker and listeners, since only
/// the first of those could play. Returns whether there were any.
fn join_twin_contexts(wave: &mut Wave) -> bool {
    let count = wave.contexts.len();
    for context in mem::take(&mut wave.contexts) {
        let twin = wave.contexts.iter_mut().find(|earlier| earlier.is_twin_of(&context));
        let Some(twin) = twin else {
            wave.contexts.push(context);
            continue;
        };
        // What one of them said to a part of the group must still be heard.
        if matches!(context.addressee, Addressee::Voices { whole_group_only: false, .. }) {
            twin.addressee = context.addressee;
        }
        twin.lines.extend(context.lines);
    }
    wave.contexts.len() < count
}

fn recast_scene(
    scene: &mut Scene,
    voices: &Replacement<Voice>,
    actors: Option<&Replacement<Actor>>,
    waves: &Collection<Wave>,
) {
    for change in scene.steps.iter_mut().flat_map(|step| &mut step.changes) {
        voices.apply(&mut change.voice);
    }
    let Some(actors) = actors else { return };
    if scene.placement(actors.new).is_some() {
        scene.cast.retain(|placement| placement.actor != actors.old);
    }
    scene.cast.iter_mut().for_each(|placement| actors.apply(&mut placement.actor));
    for step in &mut scene.steps {
        recast_step(step, actors, waves);
    }
}

fn recast_step(step: &mut Step, actors: &Replacement<Actor>, waves: &Collection<Wave>) {
    actors.apply(&mut step.speaker);
    actors.fold(&mut step.listeners);
    step.changes.iter_mut().for_each(|change| actors.apply(&mut change.actor));
    keep_first_by(&mut step.changes, |change| change.actor);
    // Actors go on listening to themselves only where a line would not match otherwise.
    let needs_no_listener = waves.get(step.wave).is_some_and(|wave| {
        wave.contexts.iter().all(|context| context.addressee == Addressee::Anyone)
    });
    if needs_no_listener && step.speaker == actors.new {
        step.listeners.retain(|&listener| listener != actors.new);
    }
}

fn keep_first_by<T, K: Eq + Hash>(items: &mut Vec<T>, key_of: impl Fn(&T) -> K) {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(key_of(item)));
}

/// Gives `voice` those settings of `old` that it has not set itself, and returns the others.
fn inherit(voice: &mut Voice, old: &Voice) -> Vec<DroppedSetting> {
    if voice.gender == Gender::default() {
        voice.gender = old.gender;
    }
    if voice.performer.is_empty() {
        voice.performer.clone_from(&old.performer);
    }
    let mut dropped = Vec::new();
    let mut drop_if = |is_dropped: bool, name: &str, value: &dyn ToString| {
        if is_dropped {
            dropped.push(DroppedSetting { name: name.to_owned(), value: value.to_string() });
        }
    };
    drop_if(![voice.gender, Gender::default()].contains(&old.gender), "gender", &old.gender);
    // Singular is as likely chosen as left alone, so a crowd's plural is not inherited.
    drop_if(
        ![voice.plurality, Plurality::default()].contains(&old.plurality),
        "plurality",
        &old.plurality,
    );
    drop_if(
        !old.performer.is_empty() && old.performer != voice.performer,
        "performer",
        &old.performer,
    );
    drop_if(!old.export_name.is_empty(), "name in Wwise and Unreal", &old.export_name);
    for (tag, value) in &old.tags {
        let own = voice.tags.entry(tag.clone()).or_insert_with(|| value.clone());
        drop_if(own != value, tag, value);
    }
    dropped
}
