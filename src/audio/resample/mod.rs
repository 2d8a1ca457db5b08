//! Band-limited reading of a sound at any position and speed.
//!
//! A *speed* is the number of source samples that are read for each output frame.

mod design;
mod filter;
mod kernel;
mod resampler;
mod sample_view;
mod sweep;

pub(super) use design::max_speed;
pub(super) use resampler::Resampler;
pub(super) use sample_view::SampleView;
pub(super) use sweep::Sweep;
