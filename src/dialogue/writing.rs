//! Writing a scene as in a screenplay: a name and some words become a step, with all that it needs.

use super::addressee::Addressee;
use super::cast::{Actor, Voice};
use super::error::DialogueError;
use super::model::Dialogue;
use super::scene::{Scene, StateChange, Step};
use super::screenplay::without_extensions;
use super::wave::{Audio, Context, Line, Version, Wave};
use crate::doppler::World;
use crate::entity::{Collection, Id, Named, folded};

/// A line as the writer has typed it, and its place in a scene.
pub struct WrittenStep {
    pub scene: Id<Scene>,
    /// The index that the step gets among the scene's steps.
    pub index: usize,
    /// The name of the new wave and the id of its line, which [`StepIds`](super::StepIds) finds.
    pub id: String,
    /// The name of an actor or a voice, in any case. Any other name makes both.
    pub speaker: String,
    pub language: String,
    pub text: String,
}

/// Whom a typed name stands for.
#[derive(Clone, Copy)]
pub enum Speaker {
    /// An actor, who speaks in whatever state the scene has left them.
    Actor(Id<Actor>),
    /// One voice, which may be one of an actor's states.
    Voice(Id<Voice>),
}

impl Dialogue {
    /// Finds an actor by name, or else a voice, so that a screenplay's GUARD (V.O.) is Guard.
    pub(crate) fn find_speaker(&self, name: &str) -> Option<Speaker> {
        let find = |name: &str| {
            let actor = named_in_any_case(&self.actors, name).map(Speaker::Actor);
            actor.or_else(|| named_in_any_case(&self.voices, name).map(Speaker::Voice))
        };
        find(name).or_else(|| find(&without_extensions(name)))
    }

    /// Adds the step, with a wave of one line. It is said to whoever else spoke last.
    pub(crate) fn write_step(
        &mut self,
        written: WrittenStep,
        world: &World,
    ) -> Result<(), DialogueError> {
        let Some(scene) = self.scenes.get(written.scene).cloned() else { return Ok(()) };
        let index = written.index.min(scene.steps.len());
        let (actor, named_voice) = self.cast_speaker(&written.speaker, &scene)?;
        let Some(state) = self.state_after(&scene.steps[..index], actor) else { return Ok(()) };
        let voice = named_voice.unwrap_or(state);

        let mut line = Line::new(&written.id);
        line.set_text(&written.language, self.source_language(), written.text);
        let contexts = vec![Context::new(voice, Addressee::Anyone, vec![line])];
        let wave = self.waves.add(Wave { name: written.id, contexts, ..Wave::default() });

        let mut step =
            Step::new(wave, actor, Vec::from_iter(scene.last_other_speaker(index, actor)));
        self.scenes.update(written.scene, |scene| {
            if voice != state {
                step.changes.push(StateChange { actor, voice });
                // The steps that follow were written for the state that the actor was in.
                if let Some(next) = scene.steps.get_mut(index) {
                    next.start_with([StateChange { actor, voice: state }]);
                }
            }
            scene.insert_step(index, step, world);
        });
        Ok(())
    }

    /// Returns the actor for a name, and the voice if the name was a voice's. It adds what is missing.
    fn cast_speaker(
        &mut self,
        name: &str,
        scene: &Scene,
    ) -> Result<(Id<Actor>, Option<Id<Voice>>), DialogueError> {
        let voice = match self.find_speaker(name) {
            Some(Speaker::Actor(actor)) => return Ok((actor, None)),
            Some(Speaker::Voice(voice)) => voice,
            None => {
                let voice = Id::random();
                self.voices.put_named(voice, Voice::new(without_extensions(name)))?;
                voice
            }
        };
        let owners = self.actors.iter().filter(|(_, actor)| actor.voices.contains(&voice));
        let owner = owners.map(|(id, _)| id).min_by_key(|&id| scene.placement(id).is_none());
        let actor = owner.unwrap_or_else(|| {
            let name = self.actors.free_name(self.voices.name_of(voice));
            self.actors.add(Actor::new(name, voice))
        });
        Ok((actor, Some(voice)))
    }

    /// Returns the voice that an actor has once `steps` have played.
    fn state_after(&self, steps: &[Step], actor: Id<Actor>) -> Option<Id<Voice>> {
        let mut changes = steps.iter().flat_map(|step| &step.changes);
        let last_change = changes.rfind(|change| change.actor == actor);
        last_change.map(|change| change.voice).or(Some(self.actors.get(actor)?.current))
    }

    /// Returns a speaker and listeners that the wave has no context for yet. It prefers `speaker`.
    pub(crate) fn unused_context(&self, wave: &Wave, speaker: Id<Voice>) -> Option<Context> {
        let voices = || self.voices.iter().map(|(id, _)| id);
        let others = |speaker| voices().filter(move |&voice| voice != speaker);
        let mut candidates = [speaker].into_iter().chain(others(speaker)).flat_map(|speaker| {
            let listeners = others(speaker).chain([speaker]);
            let by_name = listeners.map(|listener| Addressee::voices(vec![listener], false));
            let addressees = [Addressee::Anyone].into_iter().chain(by_name);
            addressees.map(move |addressee| Context::new(speaker, addressee, Vec::new()))
        });
        candidates.find(|candidate| !wave.contexts.iter().any(|other| other.is_twin_of(candidate)))
    }
}

impl Scene {
    /// Returns the last actor other than `speaker` who speaks before the step at `index`.
    pub(crate) fn last_other_speaker(&self, index: usize, speaker: Id<Actor>) -> Option<Id<Actor>> {
        self.steps[..index].iter().map(|step| step.speaker).rfind(|&other| other != speaker)
    }

    /// Puts a step before the one at `index`, or last, and places its actors.
    pub(crate) fn insert_step(&mut self, index: usize, step: Step, world: &World) {
        // The speaker comes first, so that an empty stage is heard through whoever opens the scene.
        self.place(step.speaker, world);
        self.put_step(self.steps.len(), step, world);
        self.move_step(self.steps.len() - 1, index);
    }

    /// Moves a step so that its index is `to`. It keeps its gap and its changes of state.
    pub(crate) fn move_step(&mut self, from: usize, to: usize) {
        if from < self.steps.len() {
            let step = self.steps.remove(from);
            self.steps.insert(to.min(self.steps.len()), step);
        }
    }
}

impl Line {
    /// Returns whether it has been added, and has neither words nor sound in any language yet.
    pub(crate) fn is_unwritten(&self) -> bool {
        let is_blank = |version: &Version| {
            version.shown_text().is_empty()
                && version.takes.is_empty()
                && version.audio == Audio::Own
        };
        !self.cut && self.versions().all(|(_, version)| is_blank(version))
    }
}

fn named_in_any_case<T: Named>(entities: &Collection<T>, name: &str) -> Option<Id<T>> {
    let key = folded(name);
    let in_any_case = || entities.iter().find(|(_, entity)| folded(entity.name()) == key);
    entities.named(name).or_else(in_any_case).map(|(id, _)| id)
}
