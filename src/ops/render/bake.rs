//! A shot as ready-made files, for bullets, arrows and other sounds whose timing is fixed.

use super::Finish;
use crate::audio::{RenderPlan, Source};
use crate::doppler::Survey;
use crate::motion::{self, Retiming};
use crate::ops::Error;
use crate::units::{Seconds, Setting, Unit, format_number};

/// How a shot is timed, varied and finished on its way to files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bake {
    /// The time at which the closest point is heard. `None` leaves it where the shot has it.
    pub peak_at: Option<Seconds>,
    /// The length of each file before trimming. `None` is the length of the shot.
    pub length: Option<Seconds>,
    /// Whether all speeds are scaled down to [`Self::SUBSONIC_MACH`]. Times and distances are kept.
    pub subsonic: bool,
    /// Whether the closest point gets a cue marker. It always does with `peak_at`.
    pub cue: bool,
    pub finish: Finish,
    /// The number of files. With more than one, each has its own speed and distance.
    pub variations: u32,
    /// The same seed gives the same variations.
    pub seed: u64,
    /// How far a variation's speed may differ from the shot's, in percent either way.
    pub speed_spread: f64,
    /// How far a variation's closest distance may differ from the shot's, in percent either way.
    pub distance_spread: f64,
}

/// What one file of a bake holds.
pub(super) struct Variation {
    pub plan: RenderPlan,
    pub finish: Finish,
}

impl Default for Bake {
    fn default() -> Self {
        Self {
            peak_at: None,
            length: None,
            subsonic: false,
            cue: false,
            finish: Finish::default(),
            variations: 1,
            seed: 1,
            speed_spread: 10.0,
            distance_spread: 25.0,
        }
    }
}

impl Bake {
    /// The ratio at this speed is 3.3, which is still inside the default curve.
    pub const SUBSONIC_MACH: f64 = 0.7;
    pub const PEAK_AT: Setting = Setting { name: "Peak at", ..motion::TIME };
    pub const VARIATIONS: Setting = Setting::new("Variations", Unit::NONE, 1.0, 999.0);
    pub const SPEED_SPREAD: Setting = Setting::new("Vary speed", Unit::PERCENT, 0.0, 90.0);
    pub const DISTANCE_SPREAD: Setting = Setting { name: "Vary distance", ..Self::SPEED_SPREAD };

    /// Says what [`Self::subsonic`] would do, if the plan needs it.
    pub fn subsonic_offer(plan: &RenderPlan) -> Option<String> {
        let mach = Some(plan.top_mach()).filter(|&mach| mach >= 1.0)?;
        Some(format!(
            "it reaches Mach {}, and can be baked at Mach {} with the same timing",
            format_number(mach, 1),
            Self::SUBSONIC_MACH
        ))
    }

    /// Warns if a subsonic bake is supersonic all the same, as an intensity over 1 can make it.
    pub(super) fn still_supersonic(&self, plan: &RenderPlan) -> Option<String> {
        let is_supersonic =
            |source: &Source| !Survey::new(&source.pass, plan.duration).supersonic.is_empty();
        let warning =
            "the intensity makes it supersonic again, so the pitch holds the end of the curve";
        (self.subsonic && plan.sources.iter().any(is_supersonic)).then(|| warning.to_owned())
    }

    /// Returns the plan of each file. It fails if any of them could not be played.
    pub(super) fn plan_variations(&self, shot: &RenderPlan) -> Result<Vec<Variation>, Error> {
        let length = self.length.unwrap_or(shot.duration);
        if let Some(peak) = self.peak_at.filter(|&peak| peak >= length) {
            return Err(Error::PeakOutsideFile { peak, length });
        }
        let mut base = shot.clone();
        if self.subsonic {
            self.slow_down(&mut base);
        }
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut factor_within = |percent: f64| 1.0 + percent / 100.0 * (2.0 * random.f64() - 1.0);
        let mut variations = Vec::new();
        for _ in 0..self.variations {
            let mut plan = base.clone();
            if self.variations > 1 {
                let speed = factor_within(self.speed_spread);
                let distance = factor_within(self.distance_spread);
                vary(&mut plan, speed, distance);
            }
            let is_marked = self.cue || self.peak_at.is_some();
            let marker = if is_marked { self.place_peak(&mut plan) } else { None };
            plan.duration = length;
            plan.require_playable()?;
            let finish = Finish { marker, keep_start: self.peak_at.is_some(), ..self.finish };
            variations.push(Variation { plan, finish });
        }
        Ok(variations)
    }

    /// Scales the speeds so that even the fastest variation stays subsonic.
    fn slow_down(&self, plan: &mut RenderPlan) {
        let headroom = if self.variations > 1 { 1.0 + self.speed_spread / 100.0 } else { 1.0 };
        let factor = (Self::SUBSONIC_MACH / (plan.top_mach() * headroom)).min(1.0);
        for source in &mut plan.sources {
            source.pass.scale *= factor;
        }
    }

    /// Moves the closest point to `peak_at`, and returns the time at which it is now heard.
    fn place_peak(&self, plan: &mut RenderPlan) -> Option<Seconds> {
        let heard = plan.closest()?.heard;
        let wanted = self.peak_at.unwrap_or(heard);
        retime(plan, Retiming::earlier(heard - wanted));
        Some(wanted)
    }
}

/// Multiplies the speeds, and each emitter's closest distance. The closest point keeps its time.
fn vary(plan: &mut RenderPlan, speed: f64, distance: f64) {
    let Some(pivot) = plan.closest().map(|point| point.passed) else { return };
    for source in &mut plan.sources {
        let pass = &mut source.pass;
        pass.emitter.shift(pass.separation(pass.closest_time(plan.duration)) * (distance - 1.0));
    }
    retime(plan, Retiming::paced(speed, pivot));
}

/// Moves every source in time. One that starts with the shot still starts with the file, and none
/// starts before it.
fn retime(plan: &mut RenderPlan, by: Retiming) {
    for source in &mut plan.sources {
        let starts_with_shot = source.start.0 == 0.0;
        source.retime(by);
        source.start.0 = if starts_with_shot { 0.0 } else { source.start.0.max(0.0) };
    }
}
