//! How far a piece of work has come, and whether it should stop.

use std::sync::Arc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::task::Waker;
use std::time::{Duration, Instant};

use crate::ops::Error;

// The values of `Shared::stage`. Work leaves `RUNNING` at most once.
const RUNNING: u8 = 0;
const CANCELLED: u8 = 1;
const COMMITTED: u8 = 2;

/// The value of `Shared::percent` until the work reports a share.
const UNKNOWN: u8 = u8::MAX;

/// A handle that a piece of work shares with whoever waits for it.
#[derive(Clone)]
pub struct Progress {
    shared: Arc<Shared>,
    /// The share of the whole work that comes before the part that this handle reports on.
    offset: f64,
    /// The share of the whole work that this part is.
    weight: f64,
}

struct Shared {
    percent: AtomicU8,
    stage: AtomicU8,
    waker: Waker,
}

impl Default for Progress {
    fn default() -> Self {
        Self::new(Waker::noop().clone())
    }
}

impl Progress {
    /// Returns a handle that wakes `waker` whenever a progress bar would look different.
    pub fn new(waker: Waker) -> Self {
        let shared = Shared { percent: UNKNOWN.into(), stage: RUNNING.into(), waker };
        Self { shared: Arc::new(shared), offset: 0.0, weight: 1.0 }
    }

    /// Returns the handle for one of `count` equal parts of this work, counted from 0.
    pub fn part(&self, index: usize, count: usize) -> Self {
        let weight = self.weight / count as f64;
        Self { shared: self.shared.clone(), offset: self.offset + weight * index as f64, weight }
    }

    /// Notes the share of this part that is done, from 0 to 1. Fails once the work is cancelled.
    pub fn report(&self, share: f64) -> Result<(), Error> {
        let percent = (100.0 * (self.offset + self.weight * share)).clamp(0.0, 100.0) as u8;
        if self.shared.percent.swap(percent, Relaxed) != percent {
            self.shared.waker.wake_by_ref();
        }
        self.check()
    }

    /// Fails once the work is cancelled. Work that cannot know its length calls this alone.
    pub fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Marks the point of no return. Fails if the work was cancelled first; otherwise it never is.
    pub fn commit(&self) -> Result<(), Error> {
        self.leave_running(COMMITTED);
        self.check()
    }

    /// Asks the work to stop. Returns false if it has committed, and so will finish.
    pub fn cancel(&self) -> bool {
        self.leave_running(CANCELLED);
        self.is_cancelled()
    }

    /// Whether [`Self::cancel`] would now make a difference.
    pub fn can_cancel(&self) -> bool {
        self.shared.stage.load(SeqCst) == RUNNING
    }

    pub fn is_cancelled(&self) -> bool {
        self.shared.stage.load(SeqCst) == CANCELLED
    }

    /// Returns the share of the whole work that is done, from 0 to 1, if the work has said.
    pub fn share(&self) -> Option<f32> {
        let percent = self.shared.percent.load(Relaxed);
        (percent != UNKNOWN).then(|| f32::from(percent) / 100.0)
    }

    /// Lets a [`Latest`](super::Latest) worker rest. It returns early if the worker is cancelled.
    pub fn sleep(&self, duration: Duration) {
        let deadline = Instant::now() + duration;
        while !self.is_cancelled()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            std::thread::park_timeout(left);
        }
    }

    fn leave_running(&self, stage: u8) {
        if self.shared.stage.compare_exchange(RUNNING, stage, SeqCst, SeqCst).is_ok() {
            self.shared.waker.wake_by_ref();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_of_parts_report_their_share_of_the_whole() {
        let whole = Progress::default();
        assert_eq!(whole.share(), None);
        whole.part(1, 2).part(1, 4).report(1.0).unwrap();
        assert_eq!(whole.share(), Some(0.75));
    }

    #[test]
    fn whichever_of_cancel_and_commit_comes_first_holds() {
        let cancelled = Progress::default();
        assert!(cancelled.cancel());
        assert!(matches!(cancelled.commit(), Err(Error::Cancelled)));

        let committed = Progress::default();
        committed.commit().unwrap();
        assert!(!committed.can_cancel());
        assert!(!committed.cancel());
        assert!(committed.report(0.5).is_ok());
    }
}
