//! The two ways to run work in the background.
//!
//! A [`Job`] does one thing once. A [`Latest`] worker answers a stream of requests, of which only
//! the newest matters. Both have a named thread, wake their owner, and report a panic as an error.

mod job;
mod latest;
mod progress;
mod threads;

pub use job::Job;
pub use latest::Latest;
pub use progress::Progress;
