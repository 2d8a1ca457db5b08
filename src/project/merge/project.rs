//! Merges a whole project.

use std::collections::HashSet;

use super::conflict::MergeConflict;
use super::dialogue::merge_dialogue;
use super::doppler::{merge_attenuation, merge_profile, merge_shot, merge_world};
use super::lists::{List, merge_collection, merge_list};
use super::merger::Merger;
use super::moves::follow_moves;
use super::references::mend_references;
use super::renumbering::settle_renumbered_lines;
use super::sides::{Branches, Side, Sides, field};
use super::units::unify_units;
use super::vocabulary::merge_vocabulary;
use crate::dialogue::Dialogue;
use crate::entity::Collection;
use crate::files;
use crate::project::export::RememberedExport;
use crate::project::model::Project;
use crate::project::sheet_mapping::{RowOptions, SheetMapping};

/// A merge that a person has to finish. Both of its projects hold all that merged cleanly.
#[derive(Debug)]
pub struct Unresolved {
    pub conflicts: Vec<MergeConflict>,
    /// The merge with every conflict settled our way.
    pub ours: Project,
    /// The merge with every conflict settled their way.
    pub theirs: Project,
}

/// Joins our changes and theirs, given the common ancestor, ours and theirs in that order.
pub fn merge(projects: [&Project; 3]) -> Result<Project, Box<Unresolved>> {
    let names = all_names(projects);
    let mut for_us = Merger::new(Side::Ours, &names);
    let ours = merge_project(&mut for_us, projects);
    if for_us.conflicts.is_empty() {
        return Ok(ours);
    }
    let mut for_them = Merger::new(Side::Theirs, &names);
    let theirs = merge_project(&mut for_them, projects);

    let mut conflicts = [for_us.conflicts, for_them.conflicts].concat();
    let mut seen = HashSet::new();
    conflicts.retain(|conflict| seen.insert(conflict.clone()));
    Err(Box::new(Unresolved { conflicts, ours, theirs }))
}

fn merge_project(merger: &mut Merger, [base, ours, theirs]: [&Project; 3]) -> Project {
    let mut branches = Branches { base: base.clone(), ours: ours.clone(), theirs: theirs.clone() };
    unify_units(merger, &mut branches);
    let vocabulary = merge_vocabulary(merger, &mut branches);
    settle_renumbered_lines(merger, &mut branches);
    follow_moves(merger, &mut branches);

    let sides = branches.sides();
    let mut merged = Project {
        world: merge_world(merger, field!(sides, world)),
        profiles: merge_collection(merger, field!(sides, profiles), merge_profile),
        attenuations: merge_collection(merger, field!(sides, attenuations), merge_attenuation),
        shots: merge_collection(merger, field!(sides, shots), merge_shot),
        dialogue: merge_dialogue(merger, field!(sides, dialogue), vocabulary),
        exports: merge_exports(merger, field!(sides, exports)),
        sheet_mappings: merge_sheet_mappings(merger, field!(sides, sheet_mappings)),
    };
    mend_references(merger, &mut merged, sides);
    merged
}

fn merge_exports(
    merger: &mut Merger,
    sides: Sides<&Vec<RememberedExport>>,
) -> Vec<RememberedExport> {
    let key = |export: &RememberedExport| (export.output.clone(), export.content.slot());
    let describe =
        |export: &RememberedExport| format!("export \"{}\"", files::file_name(&export.output));
    merge_list(merger, sides, List::Shown("the exports"), key, describe, |merger, sides| {
        // If both sides have exported, either digest is out of date until the next export.
        let digests = field!(sides, digest);
        RememberedExport {
            output: sides.ours.output.clone(),
            content: merger.value(field!(sides, content), "what it writes"),
            digest: *digests.of(digests.up_to_date().unwrap_or(Side::Ours)),
        }
    })
}

fn merge_sheet_mappings(
    merger: &mut Merger,
    sides: Sides<&Vec<SheetMapping>>,
) -> Vec<SheetMapping> {
    let describe = |mapping: &SheetMapping| format!("mapping of \"{}\"", mapping.key().join(", "));
    let list = List::Shown("the mappings of scripts");
    merge_list(merger, sides, list, SheetMapping::key, describe, |merger, sides| {
        let options = field!(sides, options);
        SheetMapping {
            columns: merger.value(field!(sides, columns), "what its columns hold"),
            options: RowOptions {
                fill_down: merger.value(field!(options, fill_down), "whether it fills down"),
                default_speaker: merger
                    .value(field!(options, default_speaker), "its default speaker"),
                split_names: merger.value(field!(options, split_names), "whether it splits names"),
                skip_empty: merger
                    .value(field!(options, skip_empty), "whether it skips empty rows"),
                audio_extension: merger
                    .value(field!(options, audio_extension), "its audio extension"),
            },
        }
    })
}

/// Gathers the voices, actors and waves of every side, under our names where we have them.
fn all_names([base, ours, theirs]: [&Project; 3]) -> Dialogue {
    fn add_missing<T: Clone>(known: &mut Collection<T>, others: &Collection<T>) {
        for (id, entity) in others.iter() {
            if !known.contains(id) {
                known.put(id, T::clone(entity));
            }
        }
    }
    let mut names = ours.dialogue.clone();
    for other in [&theirs.dialogue, &base.dialogue] {
        add_missing(&mut names.voices, &other.voices);
        add_missing(&mut names.actors, &other.actors);
        add_missing(&mut names.waves, &other.waves);
    }
    names
}
