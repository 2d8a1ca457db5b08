//! How one kind of sound responds to motion.

use std::ops::RangeInclusive;

use strum::{Display, EnumMessage, EnumString, VariantArray};

use crate::curve::Curve;
use crate::entity::{Named, identifier};
use crate::units::{Cents, Hertz, Metres, MetresPerSecond, Ratio, Seconds, Setting, Unit};

/// A pitch curve, and the settings by which a game turns motion into that curve's input.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub name: String,
    /// Maps the Doppler ratio to a pitch shift in cents. It holds the caps on that shift.
    pub curve: Curve,
    pub target: Target,
    /// The game parameter that carries the ratio. It is empty until the designer names it.
    pub parameter: String,
    /// The path or GUID of the object in Wwise that has this curve, or empty if none is known.
    pub wwise_object: String,
    /// The strength of the effect, where 1 is physical and 0 is none.
    pub intensity: f64,
    pub intensity_rule: IntensityRule,
    pub velocity: VelocitySource,
    /// How often the game works out a new ratio.
    pub update_rate: Hertz,
    /// Whether a lone step faster than the guard speed is ignored as a teleport.
    pub jump_guard: bool,
    /// The jump guard's limit. `None` stands for the speed of sound.
    pub guard_speed: Option<MetresPerSecond>,
    /// Within this distance the shift fades out, so that a direct hit has no step in pitch.
    pub near_radius: Metres,
    pub smoothing: Smoothing,
}

impl Profile {
    pub const INTENSITY: Setting = Setting::new("Intensity", Unit::NONE, 0.0, 100.0);
    pub const UPDATE_RATE: Setting = Setting::new("Update rate", Unit::HERTZ, 0.1, 2000.0);
    pub const GUARD_SPEED: Setting = Setting::new("Guard speed", Unit::METRES_PER_SECOND, 0.1, 1e6);
    pub const NEAR_RADIUS: Setting = Setting::new("Near radius", Unit::METRES, 0.0, 10_000.0);
    pub const SLEW_RATE: Setting = Setting::new("Slew rate", Unit::PER_SECOND, 0.001, 1e6);
    pub const FILTER_TIME: Setting = Setting::new("Filter time", Unit::SECONDS, 0.001, 60.0);

    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            curve: Curve::physical(),
            target: Target::None,
            parameter: String::new(),
            wwise_object: String::new(),
            intensity: 1.0,
            intensity_rule: IntensityRule::Velocity,
            velocity: VelocitySource::Exact,
            update_rate: Hertz(60.0),
            jump_guard: true,
            guard_speed: None,
            near_radius: Metres(0.0),
            smoothing: Smoothing::None,
        }
    }

    /// Returns the parameter's name in a form that every target accepts. A parameter without a
    /// name is named after the profile.
    pub fn parameter_name(&self) -> String {
        let is_legal = |name: &str| {
            name.starts_with(|c: char| !c.is_ascii_digit())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        match self.parameter.as_str() {
            "" if self.name == "default" => "Doppler_Ratio".to_owned(),
            "" => identifier(&format!("Doppler {}", self.name)),
            legal if is_legal(legal) => legal.to_owned(),
            other => identifier(other),
        }
    }
}

impl Named for Profile {
    const KIND: &'static str = "profile";

    fn name(&self) -> &str {
        &self.name
    }
}

/// What a profile's intensity multiplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum IntensityRule {
    /// Intensity multiplies both speeds, as in OpenAL and X3DAudio.
    #[strum(message = "Scale speeds")]
    Velocity,
    /// Intensity multiplies the ratio's distance from 1, as in Unreal.
    #[strum(message = "Scale ratio")]
    Ratio,
}

/// How the game learns each party's speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum VelocitySource {
    /// The engine supplies each velocity.
    #[strum(message = "From the engine")]
    Exact,
    /// The change of position since the last update.
    #[strum(message = "From position")]
    Position,
    /// How much the emitter's move, and the listener's, have each shortened the distance.
    #[strum(message = "From distance")]
    Distance,
}

/// The engine or middleware that will play the curve, and whose limits on pitch apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    /// The pitch is not limited.
    #[strum(message = "None")]
    None,
    /// The pitch is not limited, but you are warned past the 2400 cents that Wwise documents.
    #[strum(message = "Wwise")]
    Wwise,
    /// Unreal's default settings hold the total pitch between 0.4 and 2 times.
    #[strum(message = "Unreal")]
    Unreal,
    /// An audio source's pitch goes up to 3 times.
    #[strum(message = "Unity")]
    Unity,
    /// Event pitch reaches 24 semitones either way.
    #[strum(message = "FMOD")]
    Fmod,
    /// Godot holds the total pitch within three octaves.
    #[strum(message = "Godot")]
    Godot,
}

impl Target {
    /// Tells whether the target holds the curve itself, so that the game sends only the ratio.
    pub fn is_middleware(self) -> bool {
        matches!(self, Self::Wwise | Self::Fmod)
    }

    /// Returns [`Self::pitch_range`], but with the limit that Wwise documents and may not enforce.
    pub fn documented_range(self) -> RangeInclusive<Cents> {
        if self == Self::Wwise { Cents(-2400.0)..=Cents(2400.0) } else { self.pitch_range() }
    }

    /// Returns the range of total pitch that the target is known to play.
    pub fn pitch_range(self) -> RangeInclusive<Cents> {
        let ratios = match self {
            Self::None | Self::Wwise => 0.0..=f64::INFINITY,
            Self::Unreal => 0.4..=2.0,
            Self::Unity => 0.0..=3.0,
            Self::Fmod => 0.25..=4.0,
            Self::Godot => 0.125..=8.0,
        };
        Ratio(*ratios.start()).cents()..=Ratio(*ratios.end()).cents()
    }
}

/// How the ratio is smoothed over time. The kinds are those of a Wwise game parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Smoothing {
    None,
    /// The ratio changes by at most this much in a second.
    Slew(f64),
    /// A one-pole filter that covers 99.5 % of a step in this time.
    Filter(Seconds),
}

impl Smoothing {
    /// Returns where a ratio that was at `from` has got to on its way to `to`, after `elapsed`.
    pub(super) fn follow(self, from: Ratio, to: Ratio, elapsed: Seconds) -> Ratio {
        match self {
            Self::None => to,
            Self::Slew(rate) => {
                Ratio(to.0.clamp(from.0 - rate * elapsed.0, from.0 + rate * elapsed.0))
            }
            Self::Filter(time) => to + (from - to) * 0.005f64.powf(elapsed.0 / time.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_covers_all_but_half_a_percent_of_a_step_in_its_time() {
        let ratio = Smoothing::Filter(Seconds(0.4)).follow(Ratio(1.0), Ratio(2.0), Seconds(0.4));
        assert!((ratio.0 - 1.995).abs() < 1e-12);
    }

    #[test]
    fn a_legal_parameter_name_is_kept_and_a_missing_one_is_made_up() {
        assert_eq!(Profile::new("default").parameter_name(), "Doppler_Ratio");
        let named = Profile { parameter: "_rpm2".to_owned(), ..Profile::new("car") };
        assert_eq!(named.parameter_name(), "_rpm2");
    }
}
