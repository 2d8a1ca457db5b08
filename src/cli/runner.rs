//! Runs an operation for the command line: with a progress bar, and saving its edit.

use std::task::Waker;
use std::time::Duration;

use indicatif::ProgressBar;

use super::output::{Failure, note};
use crate::ops::{Error, Inputs, Job, Operation, Outcome, Progress};
use crate::project::{Document, Edit, SaveError, format};

/// Work that ends sooner than this shows no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(300);
const BAR_INTERVAL: Duration = Duration::from_millis(50);

/// What becomes of an operation's edit.
#[derive(Clone, Copy, PartialEq)]
pub enum Saving {
    /// The edit is the point of the command, so a project that cannot be saved is an error.
    Required,
    /// The work is done either way, so a project that is not checked out is only a warning.
    IfPossible,
    /// The project is left as it is.
    Never,
}

/// Runs `operation` on the document, and saves the document as `saving` says.
pub fn run_on(
    document: &mut Document,
    operation: impl Operation,
    saving: Saving,
) -> Result<Outcome, Failure> {
    if let Some(prerequisite) = operation.prerequisite(&Inputs::of(document))? {
        let change = prerequisite.note.clone();
        apply_and_save(document, prerequisite.into_edit())?;
        note(change);
    }
    let mut outcome = run(Inputs::of(document), operation)?;
    if let Some(edit) = outcome.edit.take() {
        match saving {
            Saving::Required => apply_and_save(document, edit)?,
            Saving::IfPossible => {
                if let Err(error) = apply_and_save(document, edit) {
                    outcome.warnings.push(format!("the project does not remember this: {error}"));
                    outcome.notes.clear();
                }
            }
            Saving::Never => outcome.notes.clear(),
        }
    }
    Ok(outcome)
}

/// Runs an operation whose edit, if it has one, is left to the caller.
pub fn run(mut inputs: Inputs, operation: impl Operation) -> Result<Outcome, Error> {
    if let Some(folder) = crate::ui::user_folder() {
        inputs.library.use_voices_in(&folder);
    }
    with_progress(move |progress| Ok(operation.run(&inputs, progress)))
}

fn apply_and_save(document: &mut Document, edit: Edit) -> Result<(), Error> {
    document.apply(edit)?;
    Ok(save(document)?)
}

/// Saves the document if it has changed, and says so if that changes its format.
pub fn save(document: &mut Document) -> Result<(), SaveError> {
    let changes_format = document.is_migrated() && document.is_unsaved();
    document.save()?;
    if changes_format {
        note(format::UPGRADE_NOTE);
    }
    Ok(())
}

/// Runs `work`, with a progress bar if it is slow and standard error is a terminal.
///
/// An interrupt cancels the work, which then removes what it has half written. The handler can be
/// set only once, so a command calls this only once.
pub fn with_progress<T: Send + 'static>(
    work: impl FnOnce(&Progress) -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let job = Job::spawn("The command", Waker::noop(), work);
    cancel_on_interrupt(job.progress().clone());
    let bar = ProgressBar::new(100);
    loop {
        if let Some(result) = job.wait(BAR_INTERVAL) {
            bar.finish_and_clear();
            return result;
        }
        if bar.elapsed() > BAR_DELAY
            && let Some(share) = job.progress().share()
        {
            bar.set_position((share * 100.0) as u64);
        }
    }
}

/// A second interrupt ends the program.
fn cancel_on_interrupt(progress: Progress) {
    let mut was_interrupted = false;
    let on_interrupt = move || {
        if was_interrupted {
            std::process::exit(1);
        }
        was_interrupted = true;
        progress.cancel();
    };
    // Without the handler, an interrupt simply ends the program.
    ctrlc::set_handler(on_interrupt).ok();
}
