//! Turns a panic in background work into an error that its owner can show.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::ops::Error;

/// Runs `work`. `task` names it in the error if it panics.
pub fn catch<T>(task: &str, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let literal = payload.downcast_ref::<&str>().copied();
        let message = formatted.or(literal).unwrap_or("no message").to_owned();
        Err(Error::Panicked { task: task.to_owned(), message })
    })
}
