//! Slow work, one piece at a time, and what becomes of its result.

use super::App;
use super::dialogs::Dialog;
use crate::files::Table;
use crate::ops::{Error, Inputs, Job, Operation, Outcome, Progress};
use crate::ui::dialogs::import_curve::CurveImport;
use crate::ui::widgets::notice;

/// How work on another thread has ended.
pub enum Finished {
    Operation(Outcome),
    Sheet(Box<Table>),
    Curves(Box<CurveImport>),
}

impl App {
    pub(super) fn start(
        &mut self,
        name: String,
        work: impl FnOnce(&Progress) -> Result<Finished, Error> + Send + 'static,
    ) {
        match &self.job {
            Some((running, _)) => self.report(
                "One thing at a time",
                format!("{running} is still going on. Wait for it, or cancel it."),
            ),
            None => {
                self.job = Some((name.clone(), Job::spawn(name, std::task::Waker::noop(), work)))
            }
        }
        self.ctx.request_repaint();
    }

    pub(super) fn run_operation(&mut self, name: String, operation: impl Operation) {
        match operation.prerequisite(&Inputs::of(&self.document)) {
            Ok(Outcome { edit: Some(edit), .. }) => self.apply(edit),
            Ok(_) => {}
            Err(error) => return self.report("That did not work", error),
        }
        let inputs =
            Inputs { library: self.loader.library().clone(), ..Inputs::of(&self.document) };
        self.start(name, move |progress| Ok(Finished::Operation(operation.run(&inputs, progress))));
    }

    pub(super) fn conclude(&mut self, outcome: Outcome) {
        if let Some(edit) = outcome.edit {
            self.apply(edit);
        }
        let faults: Vec<_> =
            outcome.errors.iter().map(Error::to_string).chain(outcome.warnings).collect();
        let summary = outcome.summary.or(outcome.results.into_iter().next());
        if faults.is_empty() {
            notice::confirm(&self.ctx, summary.unwrap_or_default());
        } else {
            self.report(
                "Please note",
                summary.into_iter().chain(faults).collect::<Vec<_>>().join("\n"),
            );
        }
    }

    pub(super) fn poll_job(&mut self) {
        let Some((_, job)) = &mut self.job else { return };
        // Its result may be a dialog, which must not take the place of one that is being answered.
        let Some(result) = self.dialog.is_none().then(|| job.poll()).flatten() else {
            return self.ctx.request_repaint_after_secs(0.05);
        };
        self.job = None;
        match result {
            Ok(Finished::Operation(outcome)) => self.conclude(outcome),
            Ok(Finished::Sheet(table)) => self.review_sheet(*table),
            Ok(Finished::Curves(import)) => self.dialog = Some(Dialog::ImportCurve(import)),
            Err(Error::Cancelled) => notice::confirm(&self.ctx, "Cancelled"),
            Err(error) => self.report("That did not work", error),
        }
    }
}
