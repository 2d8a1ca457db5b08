//! The matching rule spelled out, for engines that match only exactly.

use std::collections::BTreeSet;

use super::cast::Voice;
use super::error::DialogueError;
use super::matching::MatchRequest;
use super::model::Dialogue;
use super::scene::Step;
use super::wave::Wave;
use crate::entity::Id;

/// The most groups that one step may make. They multiply with the states of each listener.
const MAX_GROUPS: usize = 4096;

/// The voices of some listeners, sorted.
pub type Audience = Vec<Id<Voice>>;

impl Dialogue {
    /// Returns the audiences that an export must serve: nobody, every single voice, and every group
    /// that a scene addresses, in any of its actors' states.
    pub(crate) fn audiences(&self) -> Result<BTreeSet<Audience>, DialogueError> {
        let mut audiences = BTreeSet::from([Audience::new()]);
        audiences.extend(self.voices.iter().map(|(id, _)| vec![id]));
        for scene in self.scenes.values() {
            for (index, step) in
                scene.steps.iter().enumerate().filter(|(_, step)| !step.per_listener)
            {
                let groups = self.groups_of(step).ok_or_else(|| DialogueError::TooManyGroups {
                    scene: scene.name.clone(),
                    step: index + 1,
                    limit: MAX_GROUPS,
                })?;
                audiences.extend(groups);
            }
        }
        Ok(audiences)
    }

    /// Returns every combination of the states of a step's listeners, unless there are too many.
    fn groups_of(&self, step: &Step) -> Option<BTreeSet<Audience>> {
        let mut groups = BTreeSet::from([Audience::new()]);
        for actor in step.listeners.iter().filter_map(|&id| self.actors.get(id)) {
            groups = groups
                .iter()
                .flat_map(|group| actor.voices.iter().map(|&voice| with_voice(group, voice)))
                .collect();
            if groups.len() > MAX_GROUPS {
                return None;
            }
        }
        Some(groups)
    }

    /// Returns, for each of the wave's contexts, the audiences that it plays for. Each audience is
    /// given as the sorted export names of its voices.
    pub(crate) fn spell_out(
        &self,
        wave: &Wave,
        audiences: &BTreeSet<Audience>,
    ) -> Vec<BTreeSet<Vec<&str>>> {
        let mut served = vec![BTreeSet::new(); wave.contexts.len()];
        let speakers: BTreeSet<_> = wave.contexts.iter().map(|context| context.speaker).collect();
        let named = wave.contexts.iter().map(|context| context.addressee.named_voices());
        for audience in audiences.iter().map(Vec::as_slice).chain(named) {
            for &speaker in &speakers {
                let request = MatchRequest::new(&self.voices, speaker, audience.to_vec());
                if let Some(found) = request.best_in(wave) {
                    let mut names: Vec<_> =
                        audience.iter().map(|&id| self.voice_export_name(id)).collect();
                    names.sort_unstable();
                    served[found.context].insert(names);
                }
            }
        }
        served
    }
}

fn with_voice(group: &Audience, voice: Id<Voice>) -> Audience {
    let mut group = group.clone();
    group.insert(group.partition_point(|other| *other < voice), voice);
    group
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::Actor;

    /// Counts the groups of some listeners who each have two voices of their own.
    fn group_count(listener_count: usize) -> Option<usize> {
        let mut dialogue = Dialogue::default();
        let two_states = |_| {
            let voices = vec![Id::random(), Id::random()];
            dialogue.actors.add(Actor { name: String::new(), current: voices[0], voices })
        };
        let listeners = (0..listener_count).map(two_states).collect();
        let step = Step::new(Id::random(), Id::random(), listeners);
        dialogue.groups_of(&step).map(|groups| groups.len())
    }

    #[test]
    fn groups_multiply_with_states_up_to_a_limit() {
        assert_eq!([0, 3, 12, 13].map(group_count), [Some(1), Some(8), Some(4096), None]);
    }
}
