//! Warnings about the sheet's lines that would cause trouble in the studio.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::importer::Importer;
use crate::dialogue::{ScriptLine, UNSAYABLE_VARIABLE};

/// The voiced lines that have one variable.
struct Uses<'a> {
    first_id: &'a str,
    count: usize,
}

impl Importer<'_> {
    /// Returns a warning for each variable in a voiced line, and for each voice that is probably a
    /// part of another. `listed` are the sheet's lines that are not cut.
    pub(super) fn advice(&self, listed: &[ScriptLine]) -> Vec<String> {
        let dialogue = &self.proposal.dialogue;
        let mut variables = BTreeMap::<&str, Uses>::new();
        for &ScriptLine { line, .. } in listed {
            let in_line: BTreeSet<_> =
                line.versions().flat_map(|(_, version)| version.voiced_variables()).collect();
            for variable in in_line {
                let unused = Uses { first_id: &line.id, count: 0 };
                variables.entry(variable).or_insert(unused).count += 1;
            }
        }

        let of_variables = variables.into_iter().map(|(variable, Uses { first_id, count })| {
            let lines = match count {
                1 => format!("line {first_id} has"),
                _ => format!("line {first_id} and {} more have", count - 1),
            };
            format!("{lines} {variable}, {UNSAYABLE_VARIABLE}")
        });
        let speakers: HashSet<_> = listed.iter().map(|entry| entry.context.speaker).collect();
        let names: BTreeSet<_> = speakers.iter().map(|&id| dialogue.voices.name_of(id)).collect();
        let of_voices = names.into_iter().filter_map(|name| {
            let plain_name = dialogue.voices.name_of(self.voices.plain_namesake(name)?);
            Some(format!(
                "the project has \"{name}\" as a voice of its own; if it is \"{plain_name}\", merge the two"
            ))
        });
        of_variables.chain(of_voices).collect()
    }
}
