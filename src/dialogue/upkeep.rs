//! Renaming voices, actors and lines, which keeps every link, and deleting them, which says what is
//! in the way.
//!
//! A refused edit may be left half made, so callers edit a clone.

use std::collections::{BTreeSet, HashSet};

use super::cast::{Actor, Voice};
use super::error::DialogueError;
use super::model::{Dialogue, LineAt};
use super::scene::Scene;
use super::wave::{Audio, Context, Line, Wave};
use crate::entity::{Id, refuse_if_used};

impl Dialogue {
    /// Adds or replaces a voice. An actor who is named after it, and has no other voice, takes its
    /// new name too if that is free.
    pub(crate) fn put_voice(&mut self, id: Id<Voice>, voice: Voice) -> Result<(), DialogueError> {
        let namesake = self.actors.named(self.voices.name_of(id));
        let namesake = namesake.filter(|(_, actor)| actor.voices == [id]);
        let renamed = namesake.map(|(actor_id, actor)| {
            (actor_id, Actor { name: voice.name.clone(), ..Actor::clone(actor) })
        });
        self.voices.put_named(id, voice)?;
        if let Some((actor_id, actor)) = renamed {
            // If the name is taken, the actor keeps the old one.
            self.actors.put_named(actor_id, actor).ok();
        }
        Ok(())
    }

    /// Deletes a voice that no actor has and no context names.
    pub fn remove_voice(&mut self, id: Id<Voice>) -> Result<(), DialogueError> {
        let names_voice = |context: &Context| context.names(id);
        let actors = self.actors.referrers(|actor| actor.voices.contains(&id));
        let waves = self.waves.referrers(|wave| wave.contexts.iter().any(names_voice));
        refuse_if_used(self.voices.name_of(id), actors.chain(waves))?;
        self.voices.remove(id);
        Ok(())
    }

    /// Adds or replaces an actor, but refuses to take away a state that a scene changes to. If it
    /// is named after its only voice, and no other actor has that, the voice takes its new name too.
    pub(crate) fn put_actor(&mut self, id: Id<Actor>, actor: Actor) -> Result<(), DialogueError> {
        let needs_lost_state = |scene: &Scene| {
            let mut changes = scene.steps.iter().flat_map(|step| &step.changes);
            changes.any(|change| change.actor == id && !actor.voices.contains(&change.voice))
        };
        refuse_if_used("that state", self.scenes.referrers(needs_lost_state))?;
        let renamed = self.own_namesake_voice(id).filter(|(voice, _)| actor.voices == [*voice]);
        let renamed =
            renamed.map(|(id, voice)| (id, Voice { name: actor.name.clone(), ..voice.clone() }));
        self.actors.put_named(id, actor)?;
        if let Some((voice_id, voice)) = renamed {
            // If the name is taken, the voice keeps the old one.
            self.voices.put_named(voice_id, voice).ok();
        }
        Ok(())
    }

    /// Returns the voice that has an actor's name, if it is theirs alone.
    fn own_namesake_voice(&self, actor: Id<Actor>) -> Option<(Id<Voice>, &Voice)> {
        let (id, voice) = self.voices.named(&self.actors.get(actor)?.name)?;
        let mut owners = self.actors.iter().filter(|(_, owner)| owner.voices.contains(&id));
        owners.all(|(owner, _)| owner == actor).then_some((id, voice))
    }

    /// Deletes an actor who is in no scene.
    pub fn remove_actor(&mut self, id: Id<Actor>) -> Result<(), DialogueError> {
        let scenes = self.scenes.referrers(|scene| scene.placement(id).is_some());
        refuse_if_used(self.actors.name_of(id), scenes)?;
        self.actors.remove(id);
        Ok(())
    }

    /// Deletes lines. A context goes with its last line, and a wave with its last context. Refuses
    /// if another line shares one of their recordings, or a scene plays a wave that would go.
    pub fn remove_lines(&mut self, lines: &BTreeSet<LineAt>) -> Result<(), DialogueError> {
        let line_ids: HashSet<String> =
            lines.iter().filter_map(|&at| Some(self.line(at)?.line.id.clone())).collect();
        let waves: BTreeSet<Id<Wave>> = lines.iter().map(|at| at.wave).collect();
        let mut emptied = HashSet::new();
        for id in waves {
            self.waves.update(id, |wave| {
                for context in &mut wave.contexts {
                    context.lines.retain(|line| !line_ids.contains(&line.id));
                }
                wave.contexts.retain(|context| !context.lines.is_empty());
                if wave.contexts.is_empty() {
                    emptied.insert(id);
                }
            });
        }
        let shares_recording = |line: &Line| {
            line.versions().any(|(_, version)| match &version.audio {
                Audio::SameAs { line: shared, .. } => line_ids.contains(shared),
                Audio::Own | Audio::NotNeeded => false,
            })
        };
        refuse_if_used("its recording", self.referring_lines(shares_recording))?;
        let plays_emptied =
            |scene: &Scene| scene.steps.iter().any(|step| emptied.contains(&step.wave));
        refuse_if_used("its wave", self.scenes.referrers(plays_emptied))?;
        for id in emptied {
            self.waves.remove(id);
        }
        Ok(())
    }

    /// Gives a line a new id, and points the lines that share its recording at that.
    pub fn rename_line(&mut self, at: LineAt, id: &str) -> Result<(), DialogueError> {
        if id.is_empty() || id.contains(char::is_control) {
            return Err(DialogueError::InvalidLineId);
        }
        if let Some(other) = self.find_line(id).filter(|other| other.at != at) {
            return Err(DialogueError::LineIdTaken { id: other.line.id.clone() });
        }
        let old_id = self.line(at).map(|entry| entry.line.id.clone()).unwrap_or_default();
        self.update_line(at, |line| id.clone_into(&mut line.id));
        self.redirect_shares(|_, shared| (shared == old_id).then(|| (at.wave, id.to_owned())));
        Ok(())
    }

    /// Points each [`Audio::SameAs`] at where its line is now. Given a wave and a line's id, `moved`
    /// returns the new ones, or `None` if that line has not moved.
    pub(crate) fn redirect_shares(
        &mut self,
        moved: impl Fn(Id<Wave>, &str) -> Option<(Id<Wave>, String)>,
    ) {
        let redirected = |audio: &Audio| {
            let Audio::SameAs { wave, line } = audio else { return None };
            moved(*wave, line).map(|(wave, line)| Audio::SameAs { wave, line })
        };
        self.update_lines(
            |line| line.versions().any(|(_, version)| redirected(&version.audio).is_some()),
            |line| {
                for version in line.versions_mut() {
                    if let Some(audio) = redirected(&version.audio) {
                        version.audio = audio;
                    }
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::Addressee;

    #[test]
    fn an_actor_follows_its_only_voice_to_a_name_that_is_free() {
        let mut dialogue = Dialogue::default();
        let voice = dialogue.voices.add(Voice::new("Guard"));
        let actor = dialogue.actors.add(Actor::new("Guard", voice));
        dialogue.actors.add(Actor::new("Captain", voice));
        assert!(dialogue.put_voice(voice, Voice::new("Sentry")).is_ok());
        assert_eq!(dialogue.actors.name_of(actor), "Sentry");
        assert!(dialogue.put_voice(voice, Voice::new("Captain")).is_ok());
        assert_eq!(dialogue.actors.name_of(actor), "Sentry");
    }

    #[test]
    fn a_context_goes_with_its_last_line_and_a_wave_with_its_last_context() {
        let mut dialogue = Dialogue::default();
        let context = |id| Context::new(Id::random(), Addressee::Anyone, vec![Line::new(id)]);
        let contexts = vec![context("a"), context("b")];
        let wave = dialogue.waves.add(Wave { contexts, ..Wave::default() });
        let first_line = BTreeSet::from([LineAt { wave, context: 0, line: 0 }]);
        assert!(dialogue.remove_lines(&first_line).is_ok());
        assert_eq!(dialogue.waves.get(wave).map(|wave| wave.contexts.len()), Some(1));
        assert!(dialogue.remove_lines(&first_line).is_ok());
        assert!(dialogue.waves.is_empty());
    }
}
