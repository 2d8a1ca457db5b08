//! The one shape that every operation has, whichever front runs it.

use std::path::PathBuf;

use super::{Error, Inputs, Progress};
use crate::project::{Edit, Project};

/// A request to do something with a project: render it, export it, relink it, and so on.
///
/// An operation never changes the project itself. It returns an [`Edit`], which the command line
/// saves and the window applies as one undo step.
pub trait Operation: Send + Sized + 'static {
    /// Returns a change that the project must keep before anything is written.
    ///
    /// A front calls it first, and goes on only once it has applied or saved the edit.
    fn prerequisite(&self, _: &Inputs) -> Result<Option<Prerequisite>, Error> {
        Ok(None)
    }

    /// Does the work. Whatever it adds to `outcome` is reported even if it then fails.
    fn perform(
        self,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error>;

    /// Performs the operation, and returns all that came of it.
    fn run(self, inputs: &Inputs, progress: &Progress) -> Outcome {
        let mut outcome = Outcome::default();
        if let Err(error) = self.perform(inputs, progress, &mut outcome) {
            outcome.errors.push(error);
        }
        outcome
    }
}

/// A change that an operation needs the project to keep first.
pub struct Prerequisite {
    /// What Undo calls it.
    pub name: &'static str,
    /// The project with the change made.
    pub project: Project,
    /// The change in words.
    pub note: String,
}

impl Prerequisite {
    /// Returns the edit. It replaces the whole project, so apply it at once.
    pub fn into_edit(self) -> Edit {
        Edit::new(self.name, |project| *project = self.project)
    }
}

/// What came of an operation. Each string is one line for the user.
#[derive(Default)]
pub struct Outcome {
    /// The change to make to the project.
    pub edit: Option<Edit>,
    /// What the edit does besides what was asked for. These are told only once it has been kept.
    pub notes: Vec<String>,
    /// The files that were written.
    pub files: Vec<PathBuf>,
    /// What was done, usually one line for each output.
    pub results: Vec<String>,
    /// A line that sums up the results, where there is more to say than they do.
    pub summary: Option<String>,
    pub warnings: Vec<String>,
    /// Why some or all of the work was not done.
    pub errors: Vec<Error>,
}

impl Outcome {
    /// Sets the edit. `name` is what Undo calls it.
    pub(super) fn set_edit(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Project) + Send + 'static,
    ) {
        self.edit = Some(Edit::new(name, change));
    }
}
