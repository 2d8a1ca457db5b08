//! The matching rule spelled out, for engines that match only exactly.

use std::collections::BTreeSet;

use super::{Dialogue, Request, Step, Voice, Wave};
use crate::entity::Id;

/// Of one step: the product of its listeners' states.
const MAX_GROUPS: usize = 4096;

/// Sorted.
pub type Audience = Vec<Id<Voice>>;

impl Dialogue {
    /// Nobody, every single voice, and every group that a scene uses, in any of its actors' states.
    pub fn audiences(&self) -> Result<BTreeSet<Audience>, String> {
        let mut all: BTreeSet<_> =
            self.voices.iter().map(|(id, _)| vec![id]).chain([Vec::new()]).collect();
        for scene in self.scenes.values() {
            for (step, number) in scene.steps.iter().zip(1..).filter(|(step, _)| !step.each) {
                all.extend(self.groups_of(step).ok_or_else(|| {
                    format!("scene \"{}\", step {number}: its listeners' states make over {MAX_GROUPS} groups", scene.name)
                })?);
            }
        }
        Ok(all)
    }

    fn groups_of(&self, step: &Step) -> Option<BTreeSet<Audience>> {
        let mut actors = step.listeners.iter().filter_map(|&id| self.actors.get(id));
        actors.try_fold(BTreeSet::from([Vec::new()]), |groups, actor| {
            let joined = |group: &Audience, voice| {
                let mut group = group.clone();
                group.insert(group.partition_point(|other| *other < voice), voice);
                group
            };
            let grown: BTreeSet<_> = groups
                .iter()
                .flat_map(|group| actor.voices.iter().map(|&voice| joined(group, voice)))
                .collect();
            (grown.len() <= MAX_GROUPS).then_some(grown)
        })
    }

    /// For each of the wave's contexts, the export names of each audience that it plays for, sorted.
    pub fn spell_out(
        &self,
        wave: &Wave,
        audiences: &BTreeSet<Audience>,
    ) -> Vec<BTreeSet<Vec<&str>>> {
        let mut spelled = vec![BTreeSet::new(); wave.contexts.len()];
        let speakers: BTreeSet<_> = wave.contexts.iter().map(|context| context.speaker).collect();
        let named = wave.contexts.iter().map(|context| context.addressee.named_voices());
        for audience in audiences.iter().map(Vec::as_slice).chain(named) {
            for &speaker in &speakers {
                if let Some(found) =
                    Request::new(&self.voices, speaker, audience.to_vec()).best_in(wave)
                {
                    let mut names: Vec<_> =
                        audience.iter().map(|&id| self.voice_export_name(id)).collect();
                    names.sort_unstable();
                    spelled[found.context].insert(names);
                }
            }
        }
        spelled
    }
}
