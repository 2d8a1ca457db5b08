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

/// A medium that is offered by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    pub name: &'static str,
    pub sound_speed: MetresPerSecond,
}

/// A unit of length that is offered by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedUnit {
    pub name: &'static str,
    pub units_per_metre: f64,
    length_symbol: &'static str,
    speed_symbol: &'static str,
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

    /// The air in these is dry, with a speed of sound of `343.2·sqrt(T / 293.15 K)`. The water is
    /// fresh and at 20 °C.
    pub const MEDIA: [Medium; 7] = [
        Medium { name: "Standard", sound_speed: MetresPerSecond(340.0) },
        Medium { name: "Air at -20 °C", sound_speed: MetresPerSecond(318.9) },
        Medium { name: "Air at 0 °C", sound_speed: MetresPerSecond(331.3) },
        Medium { name: "Air at 15 °C", sound_speed: MetresPerSecond(340.3) },
        Medium { name: "Air at 20 °C", sound_speed: MetresPerSecond(343.2) },
        Medium { name: "Air at 40 °C", sound_speed: MetresPerSecond(354.7) },
        Medium { name: "Water", sound_speed: MetresPerSecond(1481.0) },
    ];

    pub const UNITS: [NamedUnit; 3] = [
        NamedUnit { name: "Metres", units_per_metre: 1.0, length_symbol: "m", speed_symbol: "m/s" },
        NamedUnit {
            name: "Centimetres",
            units_per_metre: 100.0,
            length_symbol: "cm",
            speed_symbol: "cm/s",
        },
        NamedUnit {
            name: "Feet",
            units_per_metre: 1.0 / 0.3048,
            length_symbol: "ft",
            speed_symbol: "ft/s",
        },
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
        let symbol = self.named_unit().map_or("units", |unit| unit.length_symbol);
        Unit::METRES.subdivided(symbol, self.units_per_metre)
    }

    /// Returns the unit in which the game's speeds are shown and typed.
    pub fn speed_unit(&self) -> Unit {
        let symbol = self.named_unit().map_or("units/s", |unit| unit.speed_symbol);
        Unit::METRES_PER_SECOND.subdivided(symbol, self.units_per_metre)
    }

    fn named_unit(&self) -> Option<NamedUnit> {
        Self::UNITS.into_iter().find(|unit| unit.units_per_metre == self.units_per_metre)
    }
}
