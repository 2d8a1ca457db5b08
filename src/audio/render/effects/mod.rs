//! The filters between a voice's reader and its panner.

mod air_absorption;
mod low_pass;

pub(super) use air_absorption::AirAbsorption;
pub(super) use low_pass::{LowPass, Tuning};
