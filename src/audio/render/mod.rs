//! The one renderer, for playback, files and tests.
//!
//! Each source of a plan is played by a voice, which is a reader, then effects, then a panner.
//! Controls move on a grid of shot time, and only whole blocks of that grid are rendered, so
//! neither the device's buffer size nor what was played before can change a sample.

mod bus;
mod effects;
mod godot;
mod grid;
mod panner;
mod plan;
mod reader;
mod renderer;
mod roster;
mod seek;
mod verbatim;
mod voice;

pub use plan::{Channel, Mix, RenderPlan, Source};
#[cfg(test)]
pub(super) use reader::count_steps;
pub use renderer::Renderer;
pub use seek::Checkpoint;
pub(super) use seek::SeekIndex;
