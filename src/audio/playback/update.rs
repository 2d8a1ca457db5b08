//! The message from the handle to the processor.

use std::mem::swap;

use crate::audio::render::{Checkpoint, Renderer};
use crate::units::Seconds;

/// Changes that are ready for the audio thread to make. Each checkpoint belongs to the renderer
/// beside it, or else to the one that was sent last.
///
/// The processor swaps the new parts for its old ones, and sends the same box back to be freed.
#[derive(Default)]
pub(super) struct Update {
    /// A renderer to switch to. Unless there is a seek, it is where the playhead recently was.
    pub renderer: Option<Renderer>,
    pub seek: Option<Seek>,
    pub loop_start: Option<Checkpoint>,
}

/// A place that the window has asked the playhead to go to.
#[derive(Clone, Copy, Default)]
pub(super) struct SeekRequest {
    pub time: Seconds,
    /// Counts the seeks from 1, so that each side can tell whether the latest has been made.
    pub serial: u64,
}

/// A seek whose slow part is done.
pub(super) struct Seek {
    pub request: SeekRequest,
    pub checkpoint: Checkpoint,
}

impl Update {
    /// Takes in a later update, and leaves in that one whatever is no longer needed.
    pub fn merge(&mut self, later: &mut Self) {
        if later.renderer.is_some() {
            // The earlier checkpoints do not fit this renderer, so the handle has made them again.
            return swap(self, later);
        }
        if later.seek.is_some() {
            swap(&mut self.seek, &mut later.seek);
        }
        if later.loop_start.is_some() {
            swap(&mut self.loop_start, &mut later.loop_start);
        }
    }
}
