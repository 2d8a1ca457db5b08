//! The medium and the game's unit of length.

use super::air::Air;
use crate::units::{Metres, MetresPerSecond, Setting, Unit};

/// The medium that sound travels in, and the size of the game's unit of length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    pub sound_speed: MetresPerSecond,
    pub units_per_metre: f64,
    /// Sets the absorption in the physical model. It does not change the speed of sound.
    pub air: Air,
}

impl Default for World {
    fn default() -> Self {
        Self { sound_speed: MetresPerSecond(340.0), units_per_metre: 1.0, air: Air::default() }
    }
}

impl World {
    pub const SOUND_SPEED: Setting =
        Setting::new("Speed of sound", Unit::METRES_PER_SECOND, 1.0, 100_000.0);
    pub const UNITS_PER_METRE: Setting = Setting::new("Units per metre", Unit::NONE, 1e-4, 1e6);

    /// The media on offer, each with its name and its speed of sound. The air is dry, with a speed
    /// of `343.2·sqrt(T / 293.15 K)`, and the water is fresh and at 20 °C.
    pub const MEDIA: [(&str, MetresPerSecond); 7] = [
        ("Standard", MetresPerSecond(340.0)),
        ("Air at -20 °C", MetresPerSecond(318.9)),
        ("Air at 0 °C", MetresPerSecond(331.3)),
        ("Air at 15 °C", MetresPerSecond(340.3)),
        ("Air at 20 °C", MetresPerSecond(343.2)),
        ("Air at 40 °C", MetresPerSecond(354.7)),
        ("Water", MetresPerSecond(1481.0)),
    ];

    /// The units on offer, each with its name, how many make a metre, and its symbols for length
    /// and speed.
    pub const UNITS: [(&str, f64, &str, &str); 3] = [
        ("Metres", 1.0, "m", "m/s"),
        ("Centimetres", 100.0, "cm", "cm/s"),
        ("Feet", 1.0 / 0.3048, "ft", "ft/s"),
    ];

    /// Returns the speed of sound in game units per second.
    pub fn sound_speed_in_units(&self) -> f64 {
        self.sound_speed.0 * self.units_per_metre
    }

    /// Converts a length from game units.
    pub fn metres(&self, units: f64) -> Metres {
        Metres(units / self.units_per_metre)
    }

    /// Converts a speed from game units per second.
    pub fn speed(&self, units_per_second: f64) -> MetresPerSecond {
        MetresPerSecond(units_per_second / self.units_per_metre)
    }

    /// Returns the unit in which the game's lengths are shown and typed.
    pub fn length_unit(&self) -> Unit {
        let symbol = self.named_unit().map_or("units", |(_, _, length, _)| length);
        Unit::METRES.divided(symbol, self.units_per_metre)
    }

    /// Returns the unit in which the game's speeds are shown and typed.
    pub fn speed_unit(&self) -> Unit {
        let symbol = self.named_unit().map_or("units/s", |(_, _, _, speed)| speed);
        Unit::METRES_PER_SECOND.divided(symbol, self.units_per_metre)
    }

    fn named_unit(&self) -> Option<(&'static str, f64, &'static str, &'static str)> {
        Self::UNITS.into_iter().find(|&(_, per_metre, ..)| per_metre == self.units_per_metre)
    }
}
