//! Leaves the open project for another, or quits.

use std::path::PathBuf;

use super::file_picker::FileQuestion;
use super::open;
use super::safe_point::when_safe;
use crate::project::{Document, Project, format};
use crate::ui::state::{NextProject, Request, View};

/// What the open project is closed for.
pub enum CloseAction {
    New,
    Demo,
    Open(PathBuf),
    Quit,
}

pub fn choose_project(view: &mut View) {
    let question = FileQuestion::open("Open a project", "Passby project", &[format::EXTENSION]);
    question.ask(view, |path, view| begin(view, CloseAction::Open(path)));
}

/// Asks about running work and unsaved changes, and then goes on to `action`.
pub fn begin(view: &mut View, action: CloseAction) {
    let go_on = move |view: &mut View| match action {
        CloseAction::New => {
            let next = NextProject::new(Document::untitled(Project::default()), "Untitled");
            view.request(Request::ReplaceProject(Box::new(next)));
        }
        CloseAction::Demo => open::demo(view),
        CloseAction::Open(path) => open::file(view, path),
        CloseAction::Quit => view.request(Request::Exit),
    };
    when_safe(view, Box::new(go_on));
}
