//! The dialogs that are waiting to be answered.

use std::collections::VecDeque;

use crate::ui::state::{Choices, Dialog, View};

/// Dialogs are shown one at a time, in order, so that none takes the place of one that is unread.
#[derive(Default)]
pub struct DialogQueue {
    dialogs: VecDeque<Box<dyn Dialog>>,
    choices: Choices,
}

impl DialogQueue {
    pub fn push(&mut self, dialog: Box<dyn Dialog>) {
        self.dialogs.push_back(dialog);
    }

    /// Draws the first dialog, and removes it once it has been answered.
    pub fn show(&mut self, view: &mut View) {
        let Some(dialog) = self.dialogs.pop_front() else { return };
        match dialog.show(view, &mut self.choices) {
            Some(dialog) => self.dialogs.push_front(dialog),
            None => view.ctx.request_repaint(),
        }
    }

    /// Closes every dialog. Returns false, and closes none, if one is in work that cannot be stopped.
    pub fn try_close_all(&mut self) -> bool {
        let can_close = self.dialogs.front().is_none_or(|dialog| dialog.try_cancel());
        if can_close {
            self.dialogs.clear();
        }
        can_close
    }

    pub fn is_open(&self) -> bool {
        !self.dialogs.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.dialogs.front().is_some_and(|dialog| dialog.is_busy())
    }
}
