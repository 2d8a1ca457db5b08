//! One piece of slow work, on a thread of its own.

use std::sync::mpsc::{Receiver, channel};
use std::task::Waker;
use std::time::Duration;

use super::{Progress, threads};
use crate::ops::Error;

/// Work that is running in the background. Dropping the job cancels the work, and does not wait.
pub struct Job<T> {
    name: String,
    progress: Progress,
    result: Receiver<Result<T, Error>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`. `waker` is woken as the work advances, and when its result is ready.
    ///
    /// `name` says what the job is doing, as in "Rendering pass.wav". It also names the thread.
    pub fn spawn(
        name: impl Into<String>,
        waker: &Waker,
        work: impl FnOnce(&Progress) -> Result<T, Error> + Send + 'static,
    ) -> Self {
        let (sender, result) = channel();
        let job = Self { name: name.into(), progress: Progress::new(waker.clone()), result };
        let run = {
            let name = job.name.clone();
            let progress = job.progress.clone();
            let sender = sender.clone();
            let waker = waker.clone();
            move || {
                sender.send(threads::catch_panic(&name, || work(&progress))).ok();
                waker.wake();
            }
        };
        if let Err(error) = threads::spawn(&job.name, Box::new(run)) {
            sender.send(Err(error)).ok();
        }
        job
    }
}

impl<T> Job<T> {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Returns the result if the work has ended. It is returned only once.
    pub fn poll(&self) -> Option<Result<T, Error>> {
        self.result.try_recv().ok()
    }

    /// Like [`Self::poll`], but waits up to `timeout` for the work to end.
    pub fn wait(&self, timeout: Duration) -> Option<Result<T, Error>> {
        self.result.recv_timeout(timeout).ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::mpsc::Sender;
    use std::task::Wake;

    use super::*;

    const PATIENCE: Duration = Duration::from_secs(60);

    struct Bell(Sender<()>);

    impl Wake for Bell {
        fn wake(self: Arc<Self>) {
            self.0.send(()).ok();
        }
    }

    #[test]
    fn the_owner_is_woken_when_the_result_is_ready() {
        let (bell, rung) = channel();
        let name = || std::thread::current().name().map(str::to_owned);
        let job = Job::spawn("Counting", &Arc::new(Bell(bell)).into(), move |_| Ok(name()));
        rung.recv_timeout(PATIENCE).unwrap();
        assert_eq!(job.poll().unwrap().unwrap().as_deref(), Some("Counting"));
    }

    #[test]
    fn a_panic_is_an_error_that_names_the_job_and_the_cause() {
        let job = Job::<()>::spawn("Counting", Waker::noop(), |_| panic!("out of fingers"));
        let message = job.wait(PATIENCE).unwrap().unwrap_err().to_string();
        assert!(message.contains("Counting") && message.contains("out of fingers"), "{message}");
    }

    #[test]
    fn dropping_a_job_cancels_its_work() {
        let (sender, ended) = channel();
        drop(Job::spawn("Waiting", Waker::noop(), move |progress| {
            while progress.check().is_ok() {
                std::thread::yield_now();
            }
            Ok(sender.send(()))
        }));
        assert!(ended.recv_timeout(PATIENCE).is_ok());
    }
}
