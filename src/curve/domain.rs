//! The kinds of curve, and the range of their axes.

use crate::units::{Setting, Unit};

/// The meaning and the range of a curve's two axes.
#[derive(Debug)]
pub struct Domain {
    pub x: Setting,
    pub y: Setting,
}

/// A pitch curve gives cents for each Doppler ratio.
pub static PITCH: Domain = Domain {
    x: Setting::new("Ratio", Unit::NONE, 0.0, 1000.0),
    y: Setting::new("Pitch", Unit::CENTS, -9600.0, 9600.0),
};

const DISTANCE: Setting = Setting::new("Distance", Unit::METRES, 0.0, 100_000.0);

/// A volume curve gives decibels for each distance in metres.
pub static VOLUME: Domain =
    Domain { x: DISTANCE, y: Setting::new("Volume", Unit::DECIBELS, -200.0, 24.0) };

/// A low-pass curve gives a cut-off in hertz for each distance in metres.
pub static LOW_PASS: Domain =
    Domain { x: DISTANCE, y: Setting::new("Cut-off", Unit::HERTZ, 20.0, 20_000.0) };
