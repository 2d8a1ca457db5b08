//! The settings with which a shot becomes ready-made files.

use strum::{Display, EnumMessage, EnumString, VariantArray};

use crate::doppler::Model;
use crate::motion;
use crate::units::{Decibels, Seconds, Setting, Unit};

/// How a shot is heard, timed, varied and finished on its way to files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bake {
    pub model: Model,
    /// Whether the physical model leaves out the travel time of the closest point.
    pub aligned: bool,
    /// Whether all speeds are scaled down to [`Self::SUBSONIC_MACH`]. Times and distances are kept.
    pub subsonic: bool,
    /// The time at which the closest point is heard. `None` leaves it where the shot has it.
    pub peak_at: Option<Seconds>,
    /// The length of each file before trimming. `None` is the length of the shot.
    pub length: Option<Seconds>,
    /// Whether the closest point gets a cue marker. It always does with `peak_at`.
    pub cue: bool,
    pub finish: Finish,
    pub variations: Variations,
    pub format: SampleFormat,
}

/// The edits that a designer would otherwise make to a render in a sound editor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Finish {
    /// The ends that are this far under the loudest moment are cut off.
    pub trim: Option<Decibels>,
    pub fade_in: Seconds,
    pub fade_out: Seconds,
    pub level: Option<Level>,
}

/// The level that a render is normalised to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// The level of the highest sample, against full scale.
    Peak(Decibels),
    /// The integrated loudness, in LUFS.
    Loudness(f64),
}

/// The files of one bake. With more than one, each has its own speed and distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variations {
    pub count: u32,
    /// The same seed gives the same variations.
    pub seed: u64,
    /// How far a variation's speed may differ from the shot's, in percent either way.
    pub speed_spread: f64,
    /// How far a variation's closest distance may differ from the shot's, in percent either way.
    pub distance_spread: f64,
}

/// What the samples of a rendered file are like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SampleFormat {
    /// The sample rate, in hertz.
    pub rate: u32,
    pub bits: BitDepth,
    /// Whether the file has pitch and travel time alone, without level or pan.
    pub dry: bool,
}

/// How each sample of a WAV file is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
pub enum BitDepth {
    /// The smallest files, with triangular dither.
    #[strum(serialize = "16", message = "16-bit")]
    Int16,
    /// The usual depth for sounds that go into a game or a mix.
    #[strum(serialize = "24", message = "24-bit")]
    Int24,
    /// Floating point, which cannot clip.
    #[strum(serialize = "32", message = "32-bit float")]
    Float32,
}

impl Default for Bake {
    fn default() -> Self {
        Self {
            model: Model::Game,
            aligned: false,
            subsonic: false,
            peak_at: None,
            length: None,
            cue: false,
            finish: Finish::default(),
            variations: Variations::default(),
            format: SampleFormat::default(),
        }
    }
}

impl Bake {
    /// The ratio at this speed is 3.3, which is still inside the default curve.
    pub(crate) const SUBSONIC_MACH: f64 = 0.7;
    pub(crate) const PEAK_AT: Setting = Setting { name: "Peak at", ..motion::TIME };
    pub(crate) const LENGTH: Setting =
        Setting::new("Length", Unit::SECONDS, 0.01, motion::TIME.max);

    /// Returns the factor on a shot's speeds that keeps even its fastest variation subsonic.
    pub(crate) fn subsonic_factor(&self, top_mach: f64) -> f64 {
        let Variations { count, speed_spread, .. } = self.variations;
        let headroom = if count > 1 { 1.0 + speed_spread / 100.0 } else { 1.0 };
        (Self::SUBSONIC_MACH / (top_mach * headroom)).min(1.0)
    }
}

impl Finish {
    pub(crate) const TRIM: Setting = Setting::new("Trim below", Unit::DECIBELS, -120.0, -1.0);
    pub(crate) const FADE_IN: Setting = Setting::new("Fade in", Unit::SECONDS, 0.0, 600.0);
    pub(crate) const FADE_OUT: Setting = Setting { name: "Fade out", ..Self::FADE_IN };
    pub(crate) const PEAK: Setting = Setting::new("Peak", Unit::DECIBELS, -60.0, 0.0);
    pub(crate) const LOUDNESS: Setting = Setting::new("Loudness", Unit::LUFS, -60.0, 0.0);
}

impl Default for Variations {
    fn default() -> Self {
        Self { count: 1, seed: 1, speed_spread: 10.0, distance_spread: 25.0 }
    }
}

impl Variations {
    pub(crate) const COUNT: Setting = Setting::new("Variations", Unit::NONE, 1.0, 999.0);
    pub(crate) const SPEED_SPREAD: Setting = Setting::new("Vary speed", Unit::PERCENT, 0.0, 90.0);
    pub(crate) const DISTANCE_SPREAD: Setting =
        Setting { name: "Vary distance", ..Self::SPEED_SPREAD };
}

impl Default for SampleFormat {
    fn default() -> Self {
        Self { rate: 48_000, bits: BitDepth::Int24, dry: false }
    }
}

impl SampleFormat {
    pub(crate) const RATE: Setting = Setting::new("Sample rate", Unit::HERTZ, 8000.0, 384_000.0);
}
