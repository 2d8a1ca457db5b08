//! Live playback: a handle for the window, and a processor for the audio thread.
//!
//! The handle prepares each new renderer, seek and loop start, on a thread of its own if that takes
//! long. The result travels to the processor through a ring, and what it replaces comes back
//! through another to be freed. For everything else, the latest value wins.

mod handle;
mod loop_region;
mod preparation;
mod processor;
mod shared;
#[cfg(test)]
mod tests;
mod update;

pub use handle::{Levels, PlaybackHandle, playback};
pub use processor::PlaybackProcessor;
