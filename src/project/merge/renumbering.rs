//! Finds lines whose text a side has put under another id, as when it swaps ids or numbers them anew.
//!
//! Lines are matched by id. So the other side's translation or recording of such a line would land
//! on a different text, and nothing tells whether it was meant for the id or for the words.

use std::collections::HashMap;

use super::conflict::Cause;
use super::dialogue::describe_line;
use super::merger::Merger;
use super::sides::{Branches, Side};
use crate::dialogue::{Dialogue, Line, ScriptLine};

/// Makes a conflict of each line that one side has renumbered and the other has changed.
pub fn settle_renumbered_lines(merger: &mut Merger, branches: &mut Branches) {
    let base = branches.base.dialogue.clone();
    let ours = branches.ours.dialogue.clone();
    let theirs = branches.theirs.dialogue.clone();
    let old_lines = lines_by_id(&base);
    let text_of = |line: &Line| line.version(base.source_language()).text.clone();
    for (side, renumberer, other) in [(Side::Ours, &ours, &theirs), (Side::Theirs, &theirs, &ours)]
    {
        let is_reworded = |entry: &ScriptLine| {
            old_lines
                .get(&*entry.line.id)
                .is_none_or(|old| text_of(old.line) != text_of(entry.line))
        };
        let reworded: Vec<_> = renumberer.lines().filter(is_reworded).collect();
        let new_ids: HashMap<_, _> =
            reworded.iter().map(|entry| (text_of(entry.line), &entry.line.id)).collect();
        let other_lines = lines_by_id(other);
        for entry in &reworded {
            let Some(old) = old_lines.get(&*entry.line.id) else { continue };
            let Some(changed) = other_lines.get(&*entry.line.id) else { continue };
            let old_text = text_of(old.line);
            if let Some(&new_id) = new_ids.get(&old_text)
                && !old_text.is_empty()
                && changed.line != old.line
                && text_of(changed.line) == old_text
            {
                let cause = Cause::Renumbered { new_id: new_id.clone() };
                merger.within(describe_line(old.line), |merger| merger.conflict(cause));
                let overruled = if merger.winner == side { changed } else { entry };
                let loser = &mut branches.side_mut(merger.winner.other()).dialogue;
                loser.update_line(overruled.at, |line| line.clone_from(old.line));
            }
        }
    }
}

fn lines_by_id(dialogue: &Dialogue) -> HashMap<&str, ScriptLine<'_>> {
    dialogue.lines().map(|entry| (&*entry.line.id, entry)).collect()
}
