//! Finds the project's missing files in a folder.

use super::file_picker::FileQuestion;
use super::operation;
use super::report::{self, Titles};
use crate::files;
use crate::ops::project::Relink;
use crate::ui::state::{TaskKind, View};

const TITLES: Titles = Titles { done: "Some files are still missing", failed: "That did not work" };

pub fn choose_folder(view: &mut View) {
    FileQuestion::folder("Choose where the missing files are now").ask(view, |folder, view| {
        let name = format!("Searching {}", files::file_name(&folder));
        operation::run(view, TaskKind::Read, name, Relink { folder }, |mut outcome, view| {
            // The news is what stays missing, and not each file that was found.
            outcome.results.clear();
            report::outcome(view, TITLES, outcome);
        });
    });
}
