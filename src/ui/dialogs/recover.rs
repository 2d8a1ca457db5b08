//! Offers the unsaved work that a window has left behind.

use std::path::Path;

use super::safe_point::when_safe;
use crate::files::FileError;
use crate::project::{Recovered, Recovery};
use crate::ui::state::{Choices, Dialog, NextProject, Request, TaskKind, View};
use crate::ui::widgets::{self, Answer, Buttons, modal, notice};

/// An abandoned copy, and what reading it gave.
struct Abandoned {
    recovery: Recovery,
    work: Result<Recovered, FileError>,
}

enum RecoverAnswer {
    Recover,
    Discard,
    Later,
}

/// Looks for abandoned copies in the background, and asks about them, the newest first.
pub fn offer(view: &mut View) {
    let folder = view.host.recovery_folder();
    let name = "Looking for unsaved work".to_owned();
    view.start(
        TaskKind::Read,
        name,
        move |_| Ok(find_abandoned(&folder)),
        |found, view| {
            for abandoned in found {
                view.show(abandoned);
            }
        },
    );
}

/// Returns the copies up to the first that can be recovered, because only one project can be open.
fn find_abandoned(folder: &Path) -> Vec<Abandoned> {
    let mut found = Vec::new();
    for recovery in Recovery::abandoned(folder) {
        match recovery.read() {
            Ok(work) if !work.document.is_unsaved() => recovery.discard(),
            work => found.push(Abandoned { recovery, work }),
        }
        if found.last().is_some_and(|last| last.work.is_ok()) {
            break;
        }
    }
    found
}

impl Dialog for Abandoned {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = match &self.work {
            Ok(work) => ask_to_recover(view, work),
            Err(error) => ask_about_unreadable(view, error),
        };
        if matches!(answer, Answer::Pending) {
            return Some(self);
        }
        let Self { recovery, work } = *self;
        match (answer, work) {
            (Answer::Chosen(RecoverAnswer::Recover), Ok(work)) => {
                when_safe(view, Box::new(|view| recover(view, recovery, work)));
            }
            (Answer::Chosen(RecoverAnswer::Discard), work) => {
                recovery.discard();
                // The search stopped at this copy, so there may be an older one.
                if work.is_ok() {
                    offer(view);
                }
            }
            _ => {}
        }
        None
    }
}

fn ask_to_recover(view: &View, work: &Recovered) -> Answer<RecoverAnswer> {
    modal(view.ctx, "Recover your unsaved work?", |ui| {
        ui.label(format!("Passby closed before the changes to \"{}\" were saved.", work.name));
        if let Some(path) = work.document.path() {
            ui.weak(path.display().to_string());
        }
        Buttons::main("Recover", RecoverAnswer::Recover)
            .or("Discard", RecoverAnswer::Discard)
            .or("Later", RecoverAnswer::Later)
            .unasked()
            .show(ui)
    })
}

fn ask_about_unreadable(view: &View, error: &FileError) -> Answer<RecoverAnswer> {
    modal(view.ctx, "Unsaved work could not be recovered", |ui| {
        ui.add(egui::Label::new(widgets::sentence(&error.to_string())).selectable(true));
        ui.weak("Keep the copy, and Passby tries it again at every start.");
        let buttons = Buttons::main("Keep it", RecoverAnswer::Later);
        buttons.or("Discard", RecoverAnswer::Discard).unasked().show(ui)
    })
}

fn recover(view: &mut View, recovery: Recovery, work: Recovered) {
    let next =
        NextProject { recovery: Some(recovery), ..NextProject::new(work.document, &work.name) };
    view.request(Request::ReplaceProject(Box::new(next)));
    notice::confirm(view.ctx, "Recovered. Undo leads back to the saved project");
}
