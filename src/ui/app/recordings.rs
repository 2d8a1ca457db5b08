//! Measures the recordings while the Recordings tab is shown.

use std::task::Waker;

use crate::dialogue::Dialogue;
use crate::ops::dialogue::RecordingsReport;
use crate::ops::{Error, Job};
use crate::ui::state::RecordingsStatus;

/// The last report on the recordings, and the job that is making the next.
#[derive(Default)]
pub struct RecordingsSurvey {
    report: Option<RecordingsReport>,
    job: Option<Job<RecordingsReport>>,
    /// Whether the last job was stopped or failed, so that none starts until the user asks.
    is_stopped: bool,
    /// Whether the user has asked for the files to be looked at again.
    is_refresh_due: bool,
}

impl RecordingsSurvey {
    pub fn status(&self) -> RecordingsStatus<'_> {
        RecordingsStatus {
            report: self.report.as_ref(),
            progress: self.job.as_ref().map(Job::progress),
            is_stopped: self.is_stopped,
        }
    }

    pub fn refresh(&mut self) {
        self.is_stopped = false;
        self.is_refresh_due = true;
    }

    /// Starts a new report if the last one is for another version of the dialogue.
    pub fn follow(&mut self, dialogue: &Dialogue, waker: &Waker) {
        let is_current =
            self.report.as_ref().is_some_and(|report| report.dialogue.is_same(dialogue));
        if self.job.is_some() || self.is_stopped || (is_current && !self.is_refresh_due) {
            return;
        }
        self.is_refresh_due = false;
        let dialogue = dialogue.clone();
        let known = self.report.as_ref().map(|report| report.measurements.clone());
        self.job = Some(Job::spawn("Measuring the recordings", waker, move |progress| {
            RecordingsReport::new(dialogue, known.unwrap_or_default(), progress)
        }));
    }

    /// Takes in the report if it is ready. It fails if making it did.
    pub fn poll(&mut self) -> Result<(), Error> {
        let Some(result) = self.job.as_ref().and_then(Job::poll) else { return Ok(()) };
        self.job = None;
        self.is_stopped = result.is_err();
        match result {
            Ok(report) => self.report = Some(report),
            Err(Error::Cancelled) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }
}
