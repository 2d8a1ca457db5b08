//! Warnings about the sheet's lines that would cause trouble in the studio or the game.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::importer::Importer;
use crate::dialogue::{ScriptLine, UNSAYABLE_VARIABLE};
use crate::exchange::script_sheet::Entry;
use crate::units::counted;

/// The voiced lines that have one variable.
struct Uses<'a> {
    first_id: &'a str,
    count: usize,
}

/// Warns of a sheet that names each scene only on its first row, as people often lay one out.
pub(super) fn on_blank_scenes(entries: &[Entry]) -> Option<String> {
    let mut named = HashSet::new();
    let mut scenes = entries.iter().map(|entry| entry.scene).filter(|scene| !scene.is_empty());
    let starts_with_scene = !entries.first()?.scene.is_empty();
    let names_each_once = starts_with_scene && scenes.all(|scene| named.insert(scene));
    let blank_count = entries.len() - named.len();
    (names_each_once && blank_count > 0).then(|| {
        format!(
            "the scene is blank for {}; to take it from the row above, turn on Fill down \
             (--fill-down)",
            counted(blank_count, "line")
        )
    })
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
