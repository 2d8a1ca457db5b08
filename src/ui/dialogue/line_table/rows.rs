//! The rows that the table lists, kept from one frame to the next.

use super::query::Query;
use crate::dialogue::{Dialogue, LineAt, Scene, Wave};
use crate::entity::Id;

/// A line in the table.
#[derive(Clone, Copy)]
pub struct LineRow {
    pub at: LineAt,
    /// The first scene that plays the line's wave.
    pub scene: Option<Id<Scene>>,
}

/// The result of a query.
///
/// Rows stay where they are while their lines are edited. The query is run again only when it
/// changes, or when lines come, go or move.
#[derive(Default)]
pub struct LineRows {
    pub rows: Vec<LineRow>,
    /// The number of lines in the dialogue, listed or not.
    pub total: usize,
    last_seen: Option<Snapshot>,
}

struct Snapshot {
    query: Query,
    dialogue: Dialogue,
}

impl LineRows {
    /// Runs the query again if it must. Returns whether lines have come, gone or moved.
    pub fn update(&mut self, query: &Query, dialogue: &Dialogue) -> bool {
        let last = self.last_seen.as_ref();
        let has_moved = last.is_none_or(|last| have_lines_moved(&last.dialogue, dialogue));
        let is_outdated = last.is_none_or(|last| {
            last.query != *query
                || have_steps_changed(&last.dialogue, dialogue)
                || is_bulk_edit(&last.dialogue, dialogue)
        });
        if has_moved || is_outdated {
            let lines = query.run(dialogue);
            self.rows =
                lines.iter().map(|entry| LineRow { at: entry.at, scene: entry.scene }).collect();
            self.total = dialogue.lines().count();
        }
        self.last_seen = Some(Snapshot { query: query.clone(), dialogue: dialogue.clone() });
        has_moved
    }
}

fn have_lines_moved(old: &Dialogue, new: &Dialogue) -> bool {
    let line_counts = |dialogue: &Dialogue, id: Id<Wave>| -> Option<Vec<usize>> {
        Some(dialogue.waves.get(id)?.contexts.iter().map(|context| context.lines.len()).collect())
    };
    new.waves.changes_since(&old.waves).any(|id| line_counts(old, id) != line_counts(new, id))
}

/// Whether a scene now plays other waves, which changes the order of the script.
fn have_steps_changed(old: &Dialogue, new: &Dialogue) -> bool {
    let waves = |dialogue: &Dialogue, id: Id<Scene>| -> Option<Vec<Id<Wave>>> {
        Some(dialogue.scenes.get(id)?.steps.iter().map(|step| step.wave).collect())
    };
    new.scenes.changes_since(&old.scenes).any(|id| waves(old, id) != waves(new, id))
}

/// Whether several waves have changed, as by an import, which is too much for the rows to stay true.
fn is_bulk_edit(old: &Dialogue, new: &Dialogue) -> bool {
    new.waves.changes_since(&old.waves).nth(1).is_some()
}
