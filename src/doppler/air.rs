//! How air absorbs sound, by ISO 9613-1 at sea-level pressure.

use crate::units::{Hertz, Setting, Unit};

/// The weather, as far as it decides how much treble a sound loses on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    /// The temperature in degrees Celsius.
    pub temperature: f64,
    /// The relative humidity in percent.
    pub humidity: f64,
}

impl Default for Air {
    fn default() -> Self {
        Self { temperature: 20.0, humidity: 70.0 }
    }
}

impl Air {
    pub const TEMPERATURE: Setting = Setting::new("Temperature", Unit::CELSIUS, -70.0, 60.0);
    pub const HUMIDITY: Setting = Setting::new("Humidity", Unit::PERCENT, 0.0, 100.0);

    /// Returns the loss in decibels per metre, from viscosity and from the relaxation of oxygen
    /// and nitrogen.
    pub fn absorption(self, frequency: Hertz) -> f64 {
        let kelvin = self.temperature + 273.15;
        let relative_temperature = kelvin / 293.15;
        let squared = frequency.0 * frequency.0;
        // This is the share of the molecules that are water, in percent.
        let vapour = self.humidity * 10f64.powf(4.6151 - 6.8346 * (273.16 / kelvin).powf(1.261));
        // These are the two relaxation frequencies, in hertz.
        let oxygen = 24.0 + 4.04e4 * vapour * (0.02 + vapour) / (0.391 + vapour);
        let nitrogen = (9.0
            + 280.0 * vapour * (-4.17 * (relative_temperature.cbrt().recip() - 1.0)).exp())
            / relative_temperature.sqrt();
        let relaxation = |strength: f64, onset: f64, hertz: f64| {
            strength * (-onset / kelvin).exp() / (hertz + squared / hertz)
        };
        let molecular = relaxation(0.01275, 2239.1, oxygen) + relaxation(0.1068, 3352.0, nitrogen);
        8.686
            * squared
            * (1.84e-11 * relative_temperature.sqrt() + molecular * relative_temperature.powf(-2.5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mild_air_takes_5_db_per_kilometre_from_1_khz() {
        assert!((1000.0 * Air::default().absorption(Hertz(1000.0)) - 5.0).abs() < 0.05);
    }
}
