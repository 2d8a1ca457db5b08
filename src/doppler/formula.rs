//! The Doppler ratio: Passby's, Unreal's and Godot's.

use super::profile::{IntensityRule, Profile};
use super::world::World;
use crate::units::{MetresPerSecond, Ratio};

/// Each engine has its own fixed speed of sound, in metres per second.
const UNREAL_SOUND_SPEED: f64 = 330.0;
const GODOT_SOUND_SPEED: f64 = 343.0;

/// Each party's speed toward the other, measured against still air.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Approach {
    pub emitter: MetresPerSecond,
    pub listener: MetresPerSecond,
}

/// The result of a Doppler formula.
pub(super) struct Shift {
    /// The ratio can be anything from 0 to infinity.
    pub ratio: Ratio,
    /// Whether the formula has broken down, so that the ratio is one of its two extremes.
    pub supersonic: bool,
}

impl Shift {
    pub const NONE: Self = Self { ratio: Ratio::REST, supersonic: false };

    /// Scales the ratio's distance from 1.
    fn intensified(self, intensity: f64) -> Self {
        if intensity == 0.0 {
            Self::NONE
        } else {
            Self { ratio: Ratio((1.0 + intensity * (self.ratio.0 - 1.0)).max(0.0)), ..self }
        }
    }
}

impl Approach {
    /// Returns the ratio that `profile` sends to its curve at these speeds, outside the near
    /// radius and once smoothing has settled.
    pub fn ratio(self, world: &World, profile: &Profile) -> Ratio {
        self.game_shift(world, profile).ratio
    }

    /// Applies the profile's intensity, and limits the ratio to the range of its curve.
    pub(super) fn game_shift(self, world: &World, profile: &Profile) -> Shift {
        let shift = match profile.intensity_rule {
            IntensityRule::Velocity => self.in_air(world, profile.intensity),
            IntensityRule::Ratio => match self.in_air(world, 1.0) {
                extreme if extreme.supersonic && profile.intensity > 0.0 => extreme,
                shift => shift.intensified(profile.intensity),
            },
        };
        let span = profile.curve.span();
        Shift { ratio: Ratio(shift.ratio.0.clamp(*span.start(), *span.end())), ..shift }
    }

    /// Applies the textbook formula, with both speeds multiplied by `intensity`.
    fn in_air(self, world: &World, intensity: f64) -> Shift {
        let numerator = (world.sound_speed + self.listener * intensity).0;
        let denominator = (world.sound_speed - self.emitter * intensity).0;
        if denominator <= 0.0 {
            Shift { ratio: Ratio(f64::INFINITY), supersonic: true }
        } else if numerator <= 0.0 {
            Shift { ratio: Ratio(0.0), supersonic: true }
        } else {
            Shift { ratio: Ratio(numerator / denominator), supersonic: false }
        }
    }

    pub(super) fn unreal_shift(self, intensity: f64) -> Shift {
        self.by_closing_speed(UNREAL_SOUND_SPEED).intensified(intensity)
    }

    pub(super) fn godot_shift(self) -> Shift {
        self.by_closing_speed(GODOT_SOUND_SPEED).intensified(1.0)
    }

    /// Applies the formula of both engines, which know only the closing speed. Past the speed of
    /// sound their ratio turns negative, so that they play their lowest pitch.
    fn by_closing_speed(self, sound_speed: f64) -> Shift {
        let denominator = sound_speed - (self.emitter + self.listener).0;
        Shift { ratio: Ratio(sound_speed / denominator), supersonic: denominator <= 0.0 }
    }
}

/// Returns the speed toward a still listener at which an emitter gives `ratio` under `profile`,
/// if there is one.
pub fn emitter_speed_for(
    ratio: Ratio,
    world: &World,
    profile: &Profile,
) -> Option<MetresPerSecond> {
    let intensity = profile.intensity;
    let physical_speed = |ratio: f64, divisor: f64| {
        (intensity > 0.0 && ratio > 0.0)
            .then(|| world.sound_speed * ((1.0 - 1.0 / ratio) / divisor))
    };
    match profile.intensity_rule {
        IntensityRule::Velocity => physical_speed(ratio.0, intensity),
        IntensityRule::Ratio => physical_speed(1.0 + (ratio.0 - 1.0) / intensity, 1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn approach(emitter: f64, listener: f64) -> Approach {
        Approach { emitter: MetresPerSecond(emitter), listener: MetresPerSecond(listener) }
    }

    #[test]
    fn air_tells_the_parties_apart_and_the_engines_do_not() {
        let world = World::default();
        assert_eq!(approach(170.0, 0.0).in_air(&world, 1.0).ratio, Ratio(2.0));
        assert_eq!(approach(0.0, 170.0).in_air(&world, 1.0).ratio, Ratio(1.5));
        assert_eq!(approach(0.0, 165.0).unreal_shift(1.0).ratio, Ratio(2.0));
        assert_eq!(approach(100.0, 71.5).godot_shift().ratio, Ratio(2.0));
    }

    #[test]
    fn the_speed_for_a_ratio_gives_that_ratio_under_both_rules() {
        let world = World::default();
        for intensity_rule in [IntensityRule::Velocity, IntensityRule::Ratio] {
            let profile = Profile { intensity: 2.5, intensity_rule, ..Profile::new("") };
            let speed = emitter_speed_for(Ratio(1.3), &world, &profile).unwrap();
            assert!((approach(speed.0, 0.0).ratio(&world, &profile).0 - 1.3).abs() < 1e-12);
        }
    }
}
