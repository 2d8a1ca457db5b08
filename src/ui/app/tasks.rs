//! The slow work that has been asked for in the open project.

use std::task::Waker;
use std::time::Instant;

use crate::ops::{Error, Job};
use crate::ui::state::{Activity, Continuation, Task, TaskKind};

/// Every task that has not ended, in the order in which they were asked for.
///
/// Dropping it cancels them all, and none of their continuations is ever called.
#[derive(Default)]
pub struct Tasks {
    running: Vec<Running>,
    /// These wait for a running task of their own kind.
    waiting: Vec<Task>,
}

struct Running {
    kind: TaskKind,
    job: Job<Continuation>,
    started_at: Instant,
}

/// A task that has ended, well or not.
pub struct Ended {
    pub kind: TaskKind,
    pub result: Result<Continuation, Error>,
}

impl Tasks {
    /// Starts the task, unless one of its kind is running. It then waits for its turn.
    pub fn add(&mut self, task: Task, waker: &Waker) {
        if self.running.iter().any(|running| running.kind == task.kind) {
            self.waiting.push(task);
        } else {
            let job = Job::spawn(task.name, waker, task.work);
            self.running.push(Running { kind: task.kind, job, started_at: Instant::now() });
        }
    }

    /// Removes and returns a task that has ended, and starts the next of its kind.
    pub fn poll(&mut self, waker: &Waker) -> Option<Ended> {
        let mut running = self.running.iter().enumerate();
        let (index, result) = running.find_map(|(index, task)| Some((index, task.poll()?)))?;
        let kind = self.running.remove(index).kind;
        if let Some(next) = self.waiting.iter().position(|task| task.kind == kind) {
            let next = self.waiting.remove(next);
            self.add(next, waker);
        }
        Some(Ended { kind, result })
    }

    pub fn activities(&self) -> Vec<Activity> {
        let activity = |task: &Running| Activity {
            name: task.job.name().to_owned(),
            kind: task.kind,
            progress: task.job.progress().clone(),
            started_at: task.started_at,
        };
        self.running.iter().map(activity).collect()
    }

    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    /// Whether closing the project now would abandon a file that is being written.
    pub fn is_writing(&self) -> bool {
        self.running.iter().any(|task| task.kind != TaskKind::Read)
    }
}

impl Running {
    fn poll(&self) -> Option<Result<Continuation, Error>> {
        // A reader that cannot be interrupted leaves nothing behind, so a cancel need not wait for it.
        if self.kind == TaskKind::Read && self.job.progress().is_cancelled() {
            return Some(Err(Error::Cancelled));
        }
        self.job.poll()
    }
}
