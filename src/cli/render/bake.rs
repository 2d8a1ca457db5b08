//! The flags that bake a shot.

use clap::Args;

use crate::cli::output::warn_unless;
use crate::cli::values::number;
use crate::project::{Bake, Finish, Level, Variations};
use crate::units::{Decibels, Seconds};

/// The flags that time, vary and finish a shot.
#[derive(Args)]
#[command(next_help_heading = "Baking")]
#[group(conflicts_with = "scene")]
pub struct BakeFlags {
    /// When the closest point is heard. It gets a cue marker
    #[arg(long, value_name = "S", value_parser = number::<Seconds>(Bake::PEAK_AT))]
    pub peak_at: Option<Seconds>,
    /// Put a cue marker at the closest point
    #[arg(long)]
    cue: bool,
    /// Scale the speeds down to Mach 0.7, and keep the timing
    #[arg(long)]
    subsonic: bool,
    /// Cut off the ends that are this far under the peak, such as -40. With --peak-at, only the tail
    #[arg(long, value_name = "DB", value_parser = number::<Decibels>(Finish::TRIM))]
    trim: Option<Decibels>,
    /// Fade in from silence over this time
    #[arg(long, value_name = "S", default_value = "0", value_parser = number::<Seconds>(Finish::FADE_IN))]
    fade_in: Seconds,
    /// Fade out to silence over this time
    #[arg(long, value_name = "S", default_value = "0", value_parser = number::<Seconds>(Finish::FADE_OUT))]
    fade_out: Seconds,
    /// Normalise the highest sample to this level, such as -1
    #[arg(long, value_name = "DBFS", value_parser = number::<Decibels>(Finish::PEAK))]
    peak: Option<Decibels>,
    /// Normalise the loudness to this level, such as -18
    #[arg(long, value_name = "LUFS", conflicts_with = "peak", value_parser = number::<f64>(Finish::LOUDNESS))]
    loudness: Option<f64>,
    /// Write OUT_01.wav and on, each at its own speed and distance
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Variations::COUNT.max as i64))]
    variations: Option<u32>,
    /// The same seed gives the same variations
    #[arg(long, value_name = "N", requires = "variations", default_value_t = Variations::default().seed)]
    seed: u64,
    /// How far a variation's speed may differ, up or down
    #[arg(long, value_name = "PERCENT", requires = "variations", default_value_t = Variations::default().speed_spread)]
    #[arg(value_parser = number::<f64>(Variations::SPEED_SPREAD))]
    vary_speed: f64,
    /// How far a variation's distance may differ, up or down
    #[arg(long, value_name = "PERCENT", requires = "variations", default_value_t = Variations::default().distance_spread)]
    #[arg(value_parser = number::<f64>(Variations::DISTANCE_SPREAD))]
    vary_distance: f64,
}

impl BakeFlags {
    pub fn warn_of_unused(&self) {
        let usual = Variations::default();
        let variation_flags = [
            ("--seed", self.seed != usual.seed),
            ("--vary-speed", self.vary_speed != usual.speed_spread),
            ("--vary-distance", self.vary_distance != usual.distance_spread),
        ];
        warn_unless(self.variations > Some(1), "to two or more variations", &variation_flags);
    }

    /// Returns `rest` with what these flags set.
    pub fn bake(&self, rest: Bake) -> Bake {
        let level = self.peak.map(Level::Peak).or(self.loudness.map(Level::Loudness));
        Bake {
            peak_at: self.peak_at,
            subsonic: self.subsonic,
            cue: self.cue,
            finish: Finish {
                trim: self.trim,
                fade_in: self.fade_in,
                fade_out: self.fade_out,
                level,
            },
            variations: Variations {
                count: self.variations.unwrap_or(1),
                seed: self.seed,
                speed_spread: self.vary_speed,
                distance_spread: self.vary_distance,
            },
            ..rest
        }
    }
}
