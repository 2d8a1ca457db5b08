//! Runs an operation for the window: as a task, with its edit as one undo step.

use std::path::Path;

use super::report;
use crate::files;
use crate::ops::{Operation, Outcome};
use crate::ui::state::{Request, TaskKind, View};

/// Runs `operation` on the project as it is now. Its edit is applied, and the rest goes to `then`.
pub fn run(
    view: &mut View,
    kind: TaskKind,
    name: String,
    operation: impl Operation,
    then: impl FnOnce(Outcome, &mut View) + Send + 'static,
) {
    let mut inputs = view.inputs();
    match operation.prerequisite(&inputs) {
        Ok(None) => {}
        Ok(Some(prerequisite)) => {
            inputs.project = prerequisite.project.clone();
            view.request(Request::Edit(prerequisite.into_edit()));
        }
        Err(error) => return report::task_failed(view, kind, &error),
    }
    view.start(
        kind,
        name,
        move |progress| Ok(operation.run(&inputs, progress)),
        |mut outcome, view| {
            if let Some(edit) = outcome.edit.take() {
                view.request(Request::Edit(edit));
            }
            then(outcome, view);
        },
    );
}

/// Runs an operation that exports to `output`, and tells its outcome.
pub fn export(view: &mut View, output: &Path, operation: impl Operation) {
    let name = format!("Writing {}", files::file_name(output));
    run(view, TaskKind::Write, name, operation, |outcome, view| {
        report::outcome(view, report::EXPORT_TITLES, outcome);
    });
}
