//! Looks up what a merged project links to, and puts back what the winner of the merge still has.

use std::sync::Arc;

use super::conflict::Cause;
use super::lists::ranks_of;
use super::merger::{Merger, describe};
use crate::dialogue::{Actor, Dialogue, Scene, StateChange, Voice, Wave};
use crate::doppler::{Attenuation, Profile};
use crate::entity::{Collection, Id, Named};
use crate::project::model::Project;
use crate::project::shot::Shot;

/// The rank of an entity that has been put back, until [`restore_ranks`] finds its own.
pub const RESTORED_RANK: u64 = u64::MAX;

/// A merged project whose links are being mended, and the two sides that it came from.
pub struct Mender<'a, 'names> {
    pub merger: &'a mut Merger<'names>,
    pub project: &'a mut Project,
    pub winner: &'a Project,
    pub loser: &'a Project,
    /// The number of broken links that this pass has found.
    pub breaks: usize,
}

/// How to reach one collection of a project.
pub struct Access<T> {
    get: fn(&Project) -> &Collection<T>,
    get_mut: fn(&mut Project) -> &mut Collection<T>,
}

macro_rules! access {
    ($($field:ident).+) => {
        Access { get: |project| &project.$($field).+, get_mut: |project| &mut project.$($field).+ }
    };
}

pub const PROFILES: Access<Profile> = access!(profiles);
pub const ATTENUATIONS: Access<Attenuation> = access!(attenuations);
pub const SHOTS: Access<Shot> = access!(shots);
pub const VOICES: Access<Voice> = access!(dialogue.voices);
pub const ACTORS: Access<Actor> = access!(dialogue.actors);
pub const WAVES: Access<Wave> = access!(dialogue.waves);
pub const SCENES: Access<Scene> = access!(dialogue.scenes);

impl Mender<'_, '_> {
    /// `mend` is given an entity and the winner's version of it, and returns whether it stays.
    pub fn mend_each<T: Clone + Named>(
        &mut self,
        access: &Access<T>,
        mend: impl Fn(&mut Self, &mut T, Option<&T>) -> bool,
    ) {
        for (id, entity) in (access.get)(self.project).clone().iter() {
            let mut entity = T::clone(entity);
            let breaks = self.breaks;
            self.merger.enter(describe(&entity));
            let stays = mend(self, &mut entity, (access.get)(self.winner).get(id).map(Arc::as_ref));
            self.merger.leave();
            if !stays {
                (access.get_mut)(self.project).remove(id);
            } else if self.breaks > breaks {
                (access.get_mut)(self.project).put(id, entity);
            }
        }
    }

    pub fn note_break(&mut self, what: String) {
        self.breaks += 1;
        self.merger.conflict(Cause::UsedAndDeleted { what });
    }

    /// Returns whether the project has an entity, after putting it back if the winner has it.
    pub fn has<T: Clone + Named>(&mut self, access: &Access<T>, id: Id<T>) -> bool {
        if (access.get)(self.project).contains(id) {
            return true;
        }
        let winners = (access.get)(self.winner).get(id);
        if let Some(entity) = winners.or((access.get)(self.loser).get(id)) {
            self.note_break(format!("the {}", describe(&**entity)));
        }
        if let Some(entity) = winners {
            (access.get_mut)(self.project).put_at(id, RESTORED_RANK, T::clone(entity));
        }
        winners.is_some()
    }

    pub fn has_language(&mut self, name: &String) -> bool {
        self.has_name(
            name,
            "language",
            |dialogue| &dialogue.languages,
            |dialogue| &mut dialogue.languages,
        )
    }

    pub fn has_tag(&mut self, name: &String) -> bool {
        self.has_name(name, "tag", |dialogue| &dialogue.tags, |dialogue| &mut dialogue.tags)
    }

    /// Does what [`Self::has`] does for a language or a tag. A name that neither side lists, such
    /// as a built-in tag, is left alone.
    fn has_name(
        &mut self,
        name: &String,
        kind: &str,
        list: fn(&Dialogue) -> &Vec<String>,
        list_mut: fn(&mut Dialogue) -> &mut Vec<String>,
    ) -> bool {
        let is_in = |project: &Project| list(&project.dialogue).contains(name);
        if is_in(self.project) || !is_in(self.winner) && !is_in(self.loser) {
            return true;
        }
        self.note_break(format!("the {kind} \"{name}\""));
        if is_in(self.winner) {
            list_mut(&mut self.project.dialogue).push(name.clone());
        }
        is_in(self.winner)
    }

    /// Does what [`Self::has`] does for the state that an actor changes to.
    pub fn has_state(&mut self, StateChange { actor, voice }: StateChange) -> bool {
        let is_in = |project: &Project| {
            project.dialogue.actors.get(actor).is_some_and(|actor| actor.voices.contains(&voice))
        };
        if is_in(self.project) || !is_in(self.winner) && !is_in(self.loser) {
            return true;
        }
        self.note_break(format!("the state \"{}\"", self.merger.names.voices.name_of(voice)));
        if is_in(self.winner) {
            self.project.dialogue.actors.update(actor, |actor| actor.voices.push(voice));
        }
        is_in(self.winner)
    }
}

/// Moves each entity that has been put back to where the winner has it.
pub fn restore_ranks<T: Clone>(access: &Access<T>, project: &mut Project, winner: &Project) {
    let ranks = ranks_of((access.get)(winner));
    let entities = (access.get_mut)(project);
    for (id, rank, entity) in entities.clone().by_id() {
        if rank == RESTORED_RANK
            && let Some(&own_rank) = ranks.get(&id)
        {
            entities.put_at(id, own_rank, T::clone(entity));
        }
    }
}
