//! The filters between a voice's reader and its panner.

mod air_absorption;
mod aligned;
mod filter;
mod low_pass;
mod shelf;
mod zero_phase;

pub(super) use air_absorption::AirAbsorption;
pub(super) use filter::{Filter, FilterTuning};
pub(super) use low_pass::Tuning;
pub(super) use shelf::ShelfTuning;
pub(super) use zero_phase::ZeroPhaseFilter;
