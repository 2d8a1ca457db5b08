//! Keeps a copy of unsaved work, in case the program does not end well.

use std::task::Waker;
use std::time::{Duration, Instant};

use crate::ops::{Error, Latest};
use crate::project::{Project, Recovery, Snapshot};
use crate::ui::state::Editor;

/// The worker rests at least this long between two copies.
const MIN_REST: Duration = Duration::from_secs(1);
/// After a slow copy it rests this many times as long as that took, to leave the processor to the sound.
const REST_PER_WORK: u32 = 4;

/// The worker that writes the recovery copy. Dropping it waits for the last copy, or its removal.
#[derive(Default)]
pub struct Autosave {
    /// There is none if the copy has nowhere to go.
    worker: Option<Latest<CopyRequest, ()>>,
    /// The version that the copy was last asked to hold.
    kept: Option<Project>,
}

enum CopyRequest {
    Keep(Box<Snapshot>),
    Discard,
}

impl Autosave {
    /// Keeps the copy in the place that `recovery` has claimed.
    pub fn new(recovery: Recovery, waker: &Waker) -> Self {
        let worker = Latest::spawn("Keeping unsaved work safe", waker, move |request, progress| {
            let start = Instant::now();
            let result = match request {
                CopyRequest::Keep(snapshot) => recovery.keep(&snapshot),
                CopyRequest::Discard => {
                    recovery.discard();
                    Ok(())
                }
            };
            progress.sleep(MIN_REST.max(REST_PER_WORK * start.elapsed()));
            Ok(result?)
        });
        Self { worker: Some(worker), kept: None }
    }

    /// Keeps a copy for as long as there is unsaved work.
    pub fn follow(&mut self, editor: &Editor) {
        let document = &editor.document;
        if !document.is_unsaved() {
            self.discard();
        } else if !self.kept.as_ref().is_some_and(|kept| kept.is_same(document.project())) {
            self.kept = Some(document.project().clone());
            self.send(CopyRequest::Keep(Box::new(Snapshot::of(document, editor.name()))));
        }
    }

    /// Removes the copy, because the work has been saved or given up.
    pub fn discard(&mut self) {
        if self.kept.take().is_some() {
            self.send(CopyRequest::Discard);
        }
    }

    /// Fails if the last copy could not be written.
    pub fn poll(&mut self) -> Result<(), Error> {
        self.worker.as_mut().and_then(Latest::poll).unwrap_or(Ok(()))
    }

    fn send(&mut self, request: CopyRequest) {
        if let Some(worker) = &mut self.worker {
            worker.send(request);
        }
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            worker.join();
        }
    }
}
