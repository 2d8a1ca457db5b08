//! Warnings about the sheet's lines that would cause trouble in the studio.

use std::collections::{BTreeMap, BTreeSet};

use super::importer::Importer;
use crate::dialogue::UNSAYABLE_VARIABLE;

/// The voiced lines that have one variable.
struct Uses<'a> {
    first_id: &'a str,
    count: usize,
}

impl Importer<'_> {
    /// Returns a warning for each variable in a voiced line, and for each voice that is probably a
    /// part of another.
    pub(super) fn advice(&self) -> Vec<String> {
        let dialogue = &self.proposal.dialogue;
        let mut variables = BTreeMap::<&str, Uses>::new();
        let mut speakers = BTreeSet::new();
        for script_line in dialogue.lines() {
            let line = script_line.line;
            if line.cut || !self.ids_in_sheet.contains(&line.id) {
                continue;
            }
            speakers.insert(dialogue.voices.name_of(script_line.context.speaker));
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
        let of_voices = speakers.into_iter().filter_map(|name| {
            let plain_name = dialogue.voices.name_of(self.voices.plain_namesake(name)?);
            Some(format!(
                "the project has \"{name}\" as a voice of its own; if it is \"{plain_name}\", merge the two"
            ))
        });
        of_variables.chain(of_voices).collect()
    }
}
