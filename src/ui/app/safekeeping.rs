//! The questions that keep work from being lost: read-only files, changes on disk, and crashes.

use std::path::PathBuf;

use egui::Context;

use super::App;
use super::dialogs::Dialog;
use super::file_actions::{Leaving, Purpose};
use crate::files;
use crate::project::{Document, FileVersion, Recovered, Recovery};
use crate::ui::widgets::{Answer, buttons, buttons_without_cancel, modal, notice};

/// The first two are met while saving, and have what to do once it is saved.
pub enum Hazard {
    ReadOnly(PathBuf, Option<Leaving>),
    WouldOverwrite(PathBuf, Option<Leaving>),
    ChangedOnDisk(PathBuf),
    Abandoned(Recovery, Box<Document>, String),
}

impl Hazard {
    pub fn ask(&self, ctx: &Context, unsaved: bool) -> Option<Answer> {
        let name = |path| files::file_name(path);
        match self {
            Self::ReadOnly(path, _) => {
                modal(ctx, "The project is read-only", |ui| {
                    ui.label(format!("{} was not saved. Check it out and try again, or save it under another name.", name(path)));
                    buttons(ui, Some("Try again"), &["Save as…"])
                })
            }
            Self::WouldOverwrite(path, _) => modal(ctx, "The project has changed on disk", |ui| {
                ui.label(format!("Something else has written {} since you opened it. Replacing it loses those changes.", name(path)));
                buttons(ui, Some("Save as…"), &["Replace it"])
            }),
            Self::ChangedOnDisk(path) => modal(ctx, "Reload the project?", |ui| {
                let loss = if unsaved { " Reloading loses your unsaved changes." } else { "" };
                ui.label(format!("Something else has written {}.{loss}", name(path)));
                buttons_without_cancel(ui, "Reload", &["Keep mine"])
            }),
            Self::Abandoned(_, document, name) => modal(ctx, "Recover your unsaved work?", |ui| {
                ui.label(format!("Passby ended before the changes to \"{name}\" were saved."));
                document.path().inspect(|path| _ = ui.weak(path.display().to_string()));
                buttons_without_cancel(ui, "Recover", &["Discard", "Later"])
            }),
        }
    }
}

impl App {
    pub(super) fn settle_hazard(&mut self, hazard: Hazard, answer: Answer) {
        match (hazard, answer) {
            (Hazard::ReadOnly(path, then), Answer::Yes) => self.save_as(&path, then, false),
            (Hazard::WouldOverwrite(path, then), Answer::Other(_)) => {
                self.save_as(&path, then, true)
            }
            (Hazard::ReadOnly(_, then), Answer::Other(_))
            | (Hazard::WouldOverwrite(_, then), Answer::Yes) => {
                self.choose_file(Purpose::SaveAs(then))
            }
            (Hazard::ChangedOnDisk(path), Answer::Yes) => self.leave(Leaving::Open(path)),
            (Hazard::Abandoned(recovery, document, name), Answer::Yes) => {
                let space = self.selection.space;
                self.take_up(*document, name);
                self.selection.space = space;
                notice::confirm(&self.ctx, "Recovered. Undo leads back to the saved project");
                self.autosave.adopt(recovery);
            }
            (Hazard::Abandoned(recovery, ..), Answer::Other(0)) => {
                recovery.discard();
                self.offer_recovery();
            }
            _ => {}
        }
    }

    /// Of the newest work that a window has left behind.
    pub(super) fn offer_recovery(&mut self) {
        for recovery in Recovery::abandoned(&self.host.recovery_folder()) {
            match recovery.read() {
                Ok(Recovered { document, .. }) if !document.is_unsaved() => recovery.discard(),
                Ok(Recovered { document, name }) => {
                    return self.dialog = Some(Dialog::Hazard(Hazard::Abandoned(
                        recovery,
                        Box::new(document),
                        name,
                    )));
                }
                Err(error) => self.report("Unsaved work could not be recovered", error),
            }
        }
    }

    /// Asks once for each version of the file.
    pub(super) fn notice_change_on_disk(&mut self) {
        let change = self
            .document
            .path()
            .and_then(FileVersion::on_disk)
            .filter(|now| Some(now) != self.document.file());
        if std::mem::replace(&mut self.noticed_change, change.clone()) != change && change.is_some()
        {
            self.dialog = self
                .document
                .path()
                .map(|path| Dialog::Hazard(Hazard::ChangedOnDisk(path.to_owned())));
        }
    }
}
