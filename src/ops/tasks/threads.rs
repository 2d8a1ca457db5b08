//! Starts the threads of background work, and turns their failures into errors that an owner can show.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::JoinHandle;

use crate::ops::Error;

/// Starts a named thread. The work is boxed so that the code for that is compiled only once.
pub fn spawn(name: &str, work: Box<dyn FnOnce() + Send>) -> Result<JoinHandle<()>, Error> {
    // The name may hold a user's text, and a thread's name cannot hold a NUL.
    let thread = std::thread::Builder::new().name(name.replace('\0', " "));
    thread.spawn(work).map_err(Error::NoThread)
}

/// Runs `work`. `task` names it in the error if it panics.
pub fn catch_panic<T>(task: &str, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| Err(panicked(task, &*payload)))
}

fn panicked(task: &str, payload: &dyn Any) -> Error {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    let message = formatted.or(literal).unwrap_or("no message").to_owned();
    Error::Panicked { task: task.to_owned(), message }
}
