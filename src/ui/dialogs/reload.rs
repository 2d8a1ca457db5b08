//! Offers to reload a project whose file something else has written.

use std::path::PathBuf;

use super::open;
use super::safe_point::when_idle;
use crate::files;
use crate::ops::Progress;
use crate::project::FileVersion;
use crate::ui::state::{Choices, Dialog, Request, TaskKind, View};
use crate::ui::widgets::{Answer, Buttons, modal};

/// Looks at the project's file in the background, and asks once about each version that is not ours.
pub fn check_file(view: &mut View) {
    let Some(path) = view.document().path().map(PathBuf::from) else { return };
    let name = format!("Looking at {}", files::file_name(&path));
    let read = move |progress: &Progress| {
        progress.commit()?;
        Ok(FileVersion::on_disk(&path))
    };
    view.start(TaskKind::ProjectFile, name, read, |version, view| {
        if let Some(version) = version
            && let Some(own) = view.document().file()
            && own.path == version.path
            && *own != version
            && view.editor.noticed_version.as_ref() != Some(&version)
        {
            view.show(Reload { path: version.path.clone() });
            view.request(Request::NoticeVersion(version));
        }
    });
}

struct Reload {
    path: PathBuf,
}

enum ReloadAnswer {
    Reload,
    Keep,
}

impl Dialog for Reload {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = modal(view.ctx, "Reload the project?", |ui| {
            let mut text = format!("Something else has written {}.", files::file_name(&self.path));
            if view.document().is_unsaved() {
                text += " Reloading loses your unsaved changes.";
            }
            ui.label(text);
            let buttons = Buttons::main("Reload", ReloadAnswer::Reload);
            buttons.or("Keep mine", ReloadAnswer::Keep).unasked().show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(ReloadAnswer::Reload) => {
                when_idle(view, Box::new(|view| open::file(view, self.path)));
            }
            Answer::Chosen(ReloadAnswer::Keep) | Answer::Cancelled => {}
        }
        None
    }
}
