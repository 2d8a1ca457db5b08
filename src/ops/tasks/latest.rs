//! A worker for which the latest request wins.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::task::Waker;
use std::thread::JoinHandle;

use super::{Progress, threads};
use crate::ops::Error;

/// A thread that answers requests one at a time, and skips those that a newer one has overtaken.
///
/// A new request does not stop the one that is under way, because during a drag nothing would ever
/// be finished. Dropping the worker cancels its work, and does not wait.
pub struct Latest<In, Out> {
    requests: Sender<Request<In>>,
    replies: Receiver<Reply<Out>>,
    thread: Option<JoinHandle<()>>,
    /// The handle that all requests since the last cancel share.
    progress: Progress,
    /// The serial number of the last request that was sent.
    sent: u64,
    /// The serial number of the last request that was answered or cancelled.
    settled: u64,
}

struct Request<In> {
    serial: u64,
    input: In,
    progress: Progress,
}

struct Reply<Out> {
    serial: u64,
    result: Result<Out, Error>,
}

impl<In: Send + 'static, Out: Send + 'static> Latest<In, Out> {
    /// Starts a thread that calls `work` for each request, and wakes `waker` with each result.
    ///
    /// `name` says what the worker does, as in "Drawing the plots". A panic fails only its request.
    pub fn spawn(
        name: &'static str,
        waker: &Waker,
        mut work: impl FnMut(In, &Progress) -> Result<Out, Error> + Send + 'static,
    ) -> Self {
        let (requests, inbox) = channel::<Request<In>>();
        let (outbox, replies) = channel();
        let serve = {
            let outbox = outbox.clone();
            let waker = waker.clone();
            move || {
                while let Ok(oldest) = inbox.recv() {
                    let Request { serial, input, progress } =
                        inbox.try_iter().last().unwrap_or(oldest);
                    let result = threads::catch_panic(name, || work(input, &progress));
                    outbox.send(Reply { serial, result }).ok();
                    waker.wake_by_ref();
                }
            }
        };
        let thread = match threads::spawn(name, Box::new(serve)) {
            Ok(thread) => Some(thread),
            Err(error) => {
                outbox.send(Reply { serial: u64::MAX, result: Err(error) }).ok();
                None
            }
        };
        Self { requests, replies, thread, progress: Progress::default(), sent: 0, settled: 0 }
    }
}

impl<In, Out> Latest<In, Out> {
    /// Sends a request, which takes the place of any that has not been started.
    pub fn send(&mut self, input: In) {
        self.sent += 1;
        let request = Request { serial: self.sent, input, progress: self.progress.clone() };
        self.requests.send(request).ok();
    }

    /// Cancels every request so far. None of their results will be returned.
    pub fn cancel(&mut self) {
        std::mem::take(&mut self.progress).cancel();
        self.settled = self.settled.max(self.sent);
        if let Some(thread) = &self.thread {
            // The work may be in `Progress::sleep`.
            thread.thread().unpark();
        }
    }

    /// Returns the newest result that has not been returned yet.
    pub fn poll(&mut self) -> Option<Result<Out, Error>> {
        let reply = self.replies.try_iter().last().filter(|reply| reply.serial > self.settled)?;
        self.settled = reply.serial;
        Some(reply.result)
    }

    /// Whether [`Self::poll`] has yet to return the result of the last request.
    pub fn is_busy(&self) -> bool {
        self.sent > self.settled
    }

    /// Cancels the worker and waits for its thread to end.
    ///
    /// The last request is still handed to the work, which completes it unless it checks for a cancel.
    pub fn join(mut self) {
        self.cancel();
        let thread = self.thread.take();
        drop(self);
        if let Some(thread) = thread {
            thread.join().ok();
        }
    }
}

impl<In, Out> Drop for Latest<In, Out> {
    fn drop(&mut self) {
        self.cancel();
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

    fn last_result<In, Out>(worker: &mut Latest<In, Out>) -> Result<Out, Error> {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            if let Some(result) = worker.poll().filter(|_| !worker.is_busy()) {
                return result;
            }
            assert!(Instant::now() < deadline, "the worker never answered");
            std::thread::yield_now();
        }
    }

    #[test]
    fn requests_that_were_overtaken_are_skipped() {
        let (started, starts) = channel();
        let (release, released) = channel::<()>();
        let mut worker = Latest::spawn("Echoing", Waker::noop(), move |number: u32, _| {
            started.send(number).unwrap();
            released.recv().ok();
            Ok(number)
        });
        worker.send(1);
        assert_eq!(starts.recv(), Ok(1));
        for number in 2..=5 {
            worker.send(number);
        }
        drop(release);
        assert_eq!(last_result(&mut worker).unwrap(), 5);
        assert_eq!(starts.try_iter().collect::<Vec<_>>(), [5]);
    }

    #[test]
    fn a_panic_is_reported_and_the_worker_goes_on() {
        let mut worker = Latest::spawn("Dividing", Waker::noop(), |by: u32, _| Ok(12 / by));
        worker.send(0);
        assert!(matches!(last_result(&mut worker), Err(Error::Panicked { .. })));
        worker.send(4);
        assert_eq!(last_result(&mut worker).unwrap(), 3);
    }

    #[test]
    fn joining_cuts_a_rest_short_and_completes_the_last_request() {
        let (done, all_done) = channel();
        let mut worker = Latest::spawn("Resting", Waker::noop(), move |number: u32, progress| {
            done.send(number).unwrap();
            progress.sleep(Duration::from_secs(3600));
            Ok(())
        });
        worker.send(1);
        assert_eq!(all_done.recv(), Ok(1));
        worker.send(2);
        worker.join();
        assert_eq!(all_done.try_iter().collect::<Vec<_>>(), [2]);
    }
}
