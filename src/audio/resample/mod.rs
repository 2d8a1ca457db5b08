//! Band-limited reading of a sound at any position and speed.
//!
//! A *speed* is the number of source samples that are read for each output frame. A read has two
//! stages. A [`filter`] takes out all that would alias, and leaves about two samples for each frame.
//! With that much room above the sound, the [`interpolator`] needs only eight taps.

mod design;
mod filter;
mod gather;
mod interpolator;
mod least_squares;
mod low_pass;
mod resampler;
mod sample_view;
mod spline;
mod sweep;

pub(super) use design::max_speed;
pub(super) use resampler::Resampler;
pub(super) use sample_view::SampleView;
pub(super) use spline::catmull_rom;
pub(super) use sweep::Sweep;
