//! Selecting several rows with Shift and Ctrl.

use std::collections::BTreeSet;

use egui::Modifiers;

use super::rows::LineRow;
use crate::dialogue::LineAt;

/// The lines that are selected in the table.
#[derive(Default)]
pub struct LineSelection {
    pub lines: BTreeSet<LineAt>,
    /// The row that Shift extends the selection from.
    anchor: usize,
}

impl LineSelection {
    /// Follows a click on the row at `index`. Returns the line that the inspector should lead with.
    ///
    /// Shift selects a range. Ctrl adds the line or removes it, unless it is the only one.
    pub fn click(&mut self, rows: &[LineRow], index: usize, modifiers: Modifiers) -> LineAt {
        let clicked = rows[index].at;
        if modifiers.shift {
            let anchor = self.anchor.min(rows.len() - 1);
            let range = anchor.min(index)..=anchor.max(index);
            self.lines = rows[range].iter().map(|row| row.at).collect();
            return clicked;
        }
        self.anchor = index;
        if !modifiers.command {
            self.lines.clear();
        }
        if self.lines.len() > 1 && self.lines.contains(&clicked) {
            self.lines.remove(&clicked);
            return self.lines.first().copied().unwrap_or(clicked);
        }
        self.lines.insert(clicked);
        clicked
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::entity::Id;

    /// Clicks rows of a table of five, and returns the leading row and the selected ones.
    fn after(clicks: &[(usize, Modifiers)]) -> (usize, Vec<usize>) {
        let wave = Id::random();
        let rows = [0, 1, 2, 3, 4]
            .map(|line| LineRow { at: LineAt { wave, context: 0, line }, scene: None });
        let mut selection = LineSelection::default();
        let mut leading = 0;
        for &(index, modifiers) in clicks {
            leading = selection.click(&rows, index, modifiers).line;
        }
        (leading, selection.lines.iter().map(|at| at.line).collect())
    }

    #[test]
    fn shift_selects_from_the_last_plain_click() {
        let clicks = [(3, Modifiers::NONE), (4, Modifiers::SHIFT), (1, Modifiers::SHIFT)];
        assert_eq!(after(&clicks), (1, vec![1, 2, 3]));
    }

    #[test]
    fn ctrl_adds_and_removes_but_keeps_the_last_line() {
        let ctrl = Modifiers::COMMAND;
        assert_eq!(after(&[(0, ctrl), (2, ctrl)]), (2, vec![0, 2]));
        assert_eq!(after(&[(0, ctrl), (2, ctrl), (2, ctrl)]), (0, vec![0]));
        assert_eq!(after(&[(2, ctrl), (2, ctrl)]), (2, vec![2]));
    }
}
