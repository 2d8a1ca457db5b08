//! Tells the user how something went.

use egui::{Label, RichText};

use crate::ops::{Error, Outcome};
use crate::ui::state::{Choices, Dialog, TaskKind, View};
use crate::ui::widgets::{self, Answer, Buttons, ReportLine, modal, notice};
use crate::units::counted;

/// A dialog that says one thing, and asks nothing.
struct Message {
    title: &'static str,
    text: String,
}

/// A dialog with all that came of an operation.
struct Report {
    title: &'static str,
    summary: Option<String>,
    /// The errors, and then the warnings.
    faults: Vec<String>,
    /// The results, and then the notes.
    results: Vec<String>,
}

/// The titles of an operation's report.
#[derive(Clone, Copy)]
pub struct Titles {
    /// The title when all was done, though perhaps with warnings.
    pub done: &'static str,
    pub failed: &'static str,
}

pub const EXPORT_TITLES: Titles = Titles { done: "Exported", failed: "Not all was exported" };

pub fn message(view: &mut View, title: &'static str, text: impl ToString) {
    view.show(Message { title, text: text.to_string() });
}

/// Says why a task has ended without a result.
pub fn task_failed(view: &mut View, kind: TaskKind, error: &Error) {
    let title = match kind {
        TaskKind::Read => "The file could not be used",
        TaskKind::Write | TaskKind::ProjectFile => "That did not work",
    };
    match error {
        Error::Cancelled => notice::confirm(view.ctx, "Cancelled"),
        _ => message(view, title, error),
    }
}

/// Tells an outcome: in the status bar if there is one thing to say, and otherwise in a dialog.
pub fn outcome(view: &mut View, titles: Titles, outcome: Outcome) {
    let has_remarks = !outcome.warnings.is_empty() || !outcome.notes.is_empty();
    match &outcome.errors[..] {
        [Error::Cancelled] if outcome.files.is_empty() => notice::confirm(view.ctx, "Cancelled"),
        [Error::Cancelled] => {
            let files = counted(outcome.files.len(), "file");
            notice::refuse(view.ctx, format!("Cancelled, after writing {files}"));
        }
        [error] if outcome.results.is_empty() && !has_remarks => {
            message(view, "That did not work", error);
        }
        [] if !has_remarks => {
            if let Some(line) = outcome.summary.as_ref().or(outcome.results.first()) {
                notice::confirm(view.ctx, line);
            }
        }
        _ => in_full(view, titles, outcome),
    }
}

/// Shows every line of an outcome in a dialog.
pub fn in_full(view: &mut View, titles: Titles, outcome: Outcome) {
    let Outcome { errors, warnings, results, notes, summary, .. } = outcome;
    view.show(Report {
        title: if errors.is_empty() { titles.done } else { titles.failed },
        summary,
        faults: errors.iter().map(Error::to_string).chain(warnings).collect(),
        results: [results, notes].concat(),
    });
}

impl Dialog for Message {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = modal(view.ctx, self.title, |ui| {
            ui.add(Label::new(widgets::sentence(&self.text)).selectable(true));
            Buttons::dismiss("OK").show(ui)
        });
        if answer == Answer::Pending { Some(self) } else { None }
    }
}

impl Dialog for Report {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = modal(view.ctx, self.title, |ui| {
            if let Some(summary) = &self.summary {
                ui.add(Label::new(RichText::new(summary).strong()).wrap());
                ui.separator();
            }
            let faults = self.faults.iter().map(|line| ReportLine::Warning(line));
            widgets::report(
                ui,
                faults.chain(self.results.iter().map(|line| ReportLine::Plain(line))),
            );
            Buttons::dismiss("OK").show(ui)
        });
        if answer == Answer::Pending { Some(self) } else { None }
    }
}
