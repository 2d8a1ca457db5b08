//! Frozen file names that two lines share, or that some system does not allow.

use std::collections::{HashMap, HashSet};

use super::{Place, Problem, ProblemCode};
use crate::dialogue::{Dialogue, ScriptLine};
use crate::entity::{check_stem, collision_key};

const CURE: &str = "delete the line's file_name from the project file to have it named again";

/// Returns each kind of problem at most once for a line, however many languages it has it in.
/// A name that is not frozen yet will be made legal and distinct.
pub fn check_file_names(dialogue: &Dialogue) -> Vec<Problem> {
    let mut names = Vec::new();
    for entry in dialogue.uncut_lines() {
        if let Some(frozen) = &entry.line.file_name {
            names.extend(dialogue.in_each_language(frozen).map(|name| (entry, name)));
        }
    }

    let mut problems = Vec::new();
    let mut reported = HashSet::new();
    let mut report = |code, entry: &ScriptLine, message| {
        if reported.insert((code, entry.at)) {
            let place = format!("line {}", entry.line.id);
            problems.push(Problem::new(code, Place::Line(entry.at), place, message));
        }
    };
    let mut owners = HashMap::with_capacity(names.len());
    for (entry, name) in &names {
        if let Err(cause) = check_stem(name) {
            let message = format!("its file name \"{name}\" {cause}; {CURE}");
            report(ProblemCode::IllegalFileName, entry, message);
        }
        let owner = *owners.entry(collision_key(name)).or_insert(entry);
        if owner.at != entry.at {
            let message = format!(
                "the line {} has the file name \"{name}\" too, so their recordings would collide; {CURE}",
                owner.line.id
            );
            report(ProblemCode::DuplicateFileName, entry, message);
        }
    }
    problems
}
