//! Works out the checkpoints of an update, without holding up the audio thread or the window.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::update::{Seek, SeekRequest, Update};
use crate::audio::render::{Checkpoint, Renderer, SeekIndex};
use crate::units::Seconds;

/// A checkpoint of up to this many ticks and game updates takes about a millisecond. It is made at
/// once, because waiting for a thread would delay the sound by one frame of the window.
pub(super) const MAX_IMMEDIATE_STEPS: u64 = 20_000;

/// The times at which checkpoints are wanted.
#[derive(Clone)]
pub(super) struct CheckpointRequest {
    pub index: Arc<SeekIndex>,
    pub playhead: Option<Seconds>,
    pub loop_start: Option<Seconds>,
}

struct Checkpoints {
    playhead: Option<Checkpoint>,
    loop_start: Option<Checkpoint>,
}

impl CheckpointRequest {
    fn run(&self) -> Checkpoints {
        Checkpoints {
            playhead: self.playhead.map(|time| self.index.checkpoint_at(time)),
            loop_start: self.loop_start.map(|time| self.index.checkpoint_at(time)),
        }
    }
}

/// An update whose checkpoints may still be on their way.
pub(super) struct Preparation {
    renderer: Option<Renderer>,
    seek: Option<SeekRequest>,
    work: Work,
}

enum Work {
    Done(Checkpoints),
    Running(JoinHandle<Checkpoints>),
}

impl Preparation {
    /// Starts on the checkpoints. The one at the playhead is for the seek, or else for the renderer.
    pub fn start(
        renderer: Option<Renderer>,
        seek: Option<SeekRequest>,
        request: CheckpointRequest,
    ) -> Self {
        if request.index.seeks_within(MAX_IMMEDIATE_STEPS) {
            return Self { renderer, seek, work: Work::Done(request.run()) };
        }
        let copy = request.clone();
        let work = match thread::Builder::new().name("seek".to_owned()).spawn(move || copy.run()) {
            Ok(thread) => Work::Running(thread),
            Err(error) => {
                log::warn!("The window has to wait for a seek, as no thread starts: {error}");
                Work::Done(request.run())
            }
        };
        Self { renderer, seek, work }
    }

    /// Tells whether [`Self::finish`] would return without waiting.
    pub fn is_ready(&self) -> bool {
        match &self.work {
            Work::Done(_) => true,
            Work::Running(thread) => thread.is_finished(),
        }
    }

    /// Returns the update. If the thread panicked, the panic goes on here.
    pub fn finish(self) -> Update {
        let Checkpoints { playhead, loop_start } = match self.work {
            Work::Done(checkpoints) => checkpoints,
            Work::Running(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
        };
        let mut update = Update { renderer: self.renderer, seek: None, loop_start };
        if let Some(checkpoint) = playhead {
            if let Some(request) = self.seek {
                update.seek = Some(Seek { request, checkpoint });
            } else if let Some(renderer) = &mut update.renderer {
                renderer.jump_to(&checkpoint);
            }
        }
        update
    }
}
