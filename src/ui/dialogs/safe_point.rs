//! The questions that keep work from being lost when the open project is about to go.

use super::save;
use super::waiting::wait_for;
use crate::ui::state::{Choices, Continuation, Dialog, TaskKind, View};
use crate::ui::widgets::{Answer, Buttons, modal};

/// Calls `then` once nothing is being written, and any changes have been saved or given up.
///
/// It is never called if the user cancels.
pub fn when_safe(view: &mut View, then: Continuation) {
    when_idle(
        view,
        Box::new(|view| {
            if view.document().is_unsaved() {
                view.show(UnsavedChanges { then });
            } else {
                then(view);
            }
        }),
    );
}

/// Calls `then` once nothing is being written. It asks about a render or an export, and waits for a save.
pub fn when_idle(view: &mut View, then: Continuation) {
    if view.activity(TaskKind::Write).is_some() {
        view.show(RunningWork { then });
    } else if view.activity(TaskKind::ProjectFile).is_some() {
        wait_for(view, TaskKind::ProjectFile, |view| when_idle(view, then));
    } else {
        then(view);
    }
}

struct RunningWork {
    then: Continuation,
}

enum RunningWorkAnswer {
    Wait,
    Stop,
}

impl Dialog for RunningWork {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        if let Some(activity) = view.activity(TaskKind::Write) {
            let answer = modal(view.ctx, "Passby is still working", |ui| {
                ui.label(format!("{} has not finished.", activity.name));
                let mut buttons = Buttons::main("Wait for it", RunningWorkAnswer::Wait);
                if activity.progress.can_cancel() {
                    buttons = buttons.or("Stop it", RunningWorkAnswer::Stop);
                }
                buttons.show(ui)
            });
            match answer {
                Answer::Pending => return Some(self),
                Answer::Cancelled => return None,
                Answer::Chosen(RunningWorkAnswer::Wait) => {}
                Answer::Chosen(RunningWorkAnswer::Stop) => {
                    activity.progress.cancel();
                }
            }
        }
        // Even stopped work is waited for, so that it can remove what it has half written.
        wait_for(view, TaskKind::Write, |view| when_idle(view, self.then));
        None
    }
}

struct UnsavedChanges {
    then: Continuation,
}

enum UnsavedAnswer {
    Save,
    Discard,
}

impl Dialog for UnsavedChanges {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = modal(view.ctx, "Save your changes?", |ui| {
            let name = view.editor.name();
            ui.label(format!("\"{name}\" has changes that will be lost if you do not save them."));
            Buttons::main("Save", UnsavedAnswer::Save)
                .or("Don't save", UnsavedAnswer::Discard)
                .show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Cancelled => {}
            // The user can edit while it is being saved, so the questions start again afterwards.
            Answer::Chosen(UnsavedAnswer::Save) => {
                save::save(view, Some(Box::new(|view| when_safe(view, self.then))));
            }
            Answer::Chosen(UnsavedAnswer::Discard) => (self.then)(view),
        }
        None
    }
}
