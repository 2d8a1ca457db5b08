//! Merges one voice into another.

use super::Proposal;
use crate::dialogue::{DroppedSetting, Voice};
use crate::entity::Id;
use crate::ops::{Error, Inputs, Operation, Outcome, Progress};
use crate::units::counted;

/// Gives all that refers to `voice` to `into`, and removes `voice`.
pub struct MergeVoices {
    pub voice: Id<Voice>,
    pub into: Id<Voice>,
}

impl Operation for MergeVoices {
    fn perform(self, inputs: &Inputs, _: &Progress, outcome: &mut Outcome) -> Result<(), Error> {
        let dialogue = &inputs.project.dialogue;
        let mut proposal = Proposal::new(dialogue);
        let merge = proposal.dialogue.merge_voices(self.voice, self.into)?;

        let old_name = dialogue.voices.name_of(self.voice);
        let new_name = dialogue.voices.name_of(self.into);
        for DroppedSetting { name, value } in merge.dropped_settings {
            outcome.warnings.push(format!(
                "\"{new_name}\" keeps its own {name}; that of \"{old_name}\" was \"{value}\""
            ));
        }
        for wave in merge.joined_waves {
            outcome.warnings.push(format!(
                "wave \"{}\" had lines from both voices to the same listeners; they are now \
                 variations",
                dialogue.waves.name_of(wave)
            ));
        }
        let lines = counted(merge.moved_lines, "line");
        outcome.summary = Some(format!("Merged \"{old_name}\" into \"{new_name}\", with {lines}"));
        outcome.edit = Some(proposal.into_edit("Merge voices"));
        Ok(())
    }
}
