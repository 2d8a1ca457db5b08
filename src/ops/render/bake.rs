//! A shot as ready-made files, for bullets, arrows and other sounds whose timing is fixed.

use super::finish::{FilePlan, mix_of};
use crate::audio::{RenderPlan, Source};
use crate::doppler::{Mixer, Survey};
use crate::entity::Id;
use crate::motion::Retiming;
use crate::ops::preview::{Comparison, ShotAudition};
use crate::ops::{Error, Inputs, Library, Link, Staging};
use crate::project::{Bake, Project, Shot, Variations};
use crate::units::{Seconds, format_number};

/// A shot and the settings to bake it with. With the project and its files, it decides every sample.
#[derive(Clone, PartialEq)]
pub struct ShotBake {
    pub shot: Id<Shot>,
    pub settings: Bake,
    pub comparison: Option<Comparison>,
    /// A file for a game is always clean, as the game's mixer will play it. Another is for listening.
    pub mixer: Mixer,
}

/// A shot that is ready to be baked, one variation at a time.
pub(super) struct Baker {
    settings: Bake,
    /// The shot before it is varied and timed, but slowed down if the settings say so.
    base: RenderPlan,
}

impl ShotBake {
    /// Makes a bake of the shot as the project has it.
    pub fn new(shot: Id<Shot>, settings: Bake) -> Self {
        Self { shot, settings, comparison: None, mixer: Mixer::Clean }
    }

    /// Returns the settings that a shot keeps, or an error that says how to give it some.
    pub fn kept_settings(shot: &Shot) -> Result<Bake, Error> {
        shot.bake.ok_or_else(|| Error::NoKeptBake(shot.name.clone()))
    }

    /// Returns the highest Mach number in the shot, as far as `library` has its files.
    pub fn top_mach(&self, project: &Project, library: &Library) -> f64 {
        self.shot_plan(project, library).top_mach()
    }

    /// Returns the library with the shot's files in it. It fails if one that is heard cannot be read.
    pub(super) fn read_files(&self, inputs: &Inputs) -> Result<Library, Error> {
        let project = &inputs.project;
        let shot = project.shots.get(self.shot).ok_or(Error::NothingToRender)?;
        let mut library = inputs.library.clone();
        // A render also warns of the faults in a muted emitter's sound.
        library.read(Link::in_shot(shot));
        Staging { project, shot, library: &library }.require_files()?;
        Ok(library)
    }

    pub(super) fn baker(&self, project: &Project, library: &Library) -> Baker {
        let mut base = self.shot_plan(project, library);
        if self.settings.subsonic {
            base.scale_speeds(self.settings.subsonic_factor(base.top_mach()));
        }
        Baker { settings: self.settings, base }
    }

    fn shot_plan(&self, project: &Project, library: &Library) -> RenderPlan {
        self.audition().plan(project, library, mix_of(self.settings.format)).unwrap_or_default()
    }

    fn audition(&self) -> ShotAudition {
        let Bake { model, aligned, .. } = self.settings;
        let Self { shot, mixer, .. } = *self;
        ShotAudition { shot, model, mixer, aligned, comparison: self.comparison.clone() }
    }
}

/// Says what a subsonic bake would do, if a shot that reaches `top_mach` needs one.
pub fn subsonic_offer(top_mach: f64) -> Option<String> {
    (top_mach >= 1.0).then(|| {
        format!(
            "it reaches Mach {}, and can be baked at Mach {} with the same timing",
            format_number(top_mach, 1),
            Bake::SUBSONIC_MACH
        )
    })
}

impl Baker {
    /// Says what a subsonic bake would do, if the shot needs one.
    pub fn subsonic_offer(&self) -> Option<String> {
        let may_be_supersonic = |source: &Source| source.pass.mach_bound() >= 1.0;
        // The bound is quick, and spares most shots the search for their top speed.
        if !self.base.sources.iter().any(may_be_supersonic) {
            return None;
        }
        subsonic_offer(self.base.top_mach())
    }

    pub fn silence_warning(&self) -> Option<String> {
        let warning = "no emitter is heard: the shot has none, or all are muted";
        self.base.sources.is_empty().then(|| warning.to_owned())
    }

    /// Warns if a subsonic bake is supersonic all the same, as an intensity over 1 can make it.
    pub fn still_supersonic(&self, plan: &RenderPlan) -> Option<String> {
        let is_supersonic =
            |source: &Source| !Survey::new(&source.pass, plan.duration).supersonic.is_empty();
        let warning =
            "the intensity makes it supersonic again, so the pitch holds the end of the curve";
        (self.settings.subsonic && plan.sources.iter().any(is_supersonic))
            .then(|| warning.to_owned())
    }

    /// Returns the plan of one file, counted from 0. It fails if that could not be played.
    pub fn variation(&self, index: usize) -> Result<FilePlan, Error> {
        let Bake { peak_at, length, cue, finish, variations, format, .. } = self.settings;
        let length = length.unwrap_or(self.base.duration);
        if let Some(peak) = peak_at.filter(|&peak| peak >= length) {
            return Err(Error::PeakOutsideFile { peak, length });
        }
        let mut plan = self.base.clone();
        if variations.count > 1 {
            vary(&mut plan, variations, index);
        }
        let marker = if cue || peak_at.is_some() { place_peak(&mut plan, peak_at) } else { None };
        plan.duration = length;
        plan.require_playable()?;
        Ok(FilePlan { plan, format, finish, marker, keeps_start: peak_at.is_some() })
    }
}

/// Moves the closest point to `peak_at`, and returns the time at which it is now heard.
fn place_peak(plan: &mut RenderPlan, peak_at: Option<Seconds>) -> Option<Seconds> {
    let heard = plan.closest()?.heard;
    let wanted = peak_at.unwrap_or(heard);
    retime(plan, Retiming::earlier(heard - wanted));
    Some(wanted)
}

/// Multiplies the speeds, and each emitter's closest distance. The closest point keeps its time.
fn vary(plan: &mut RenderPlan, variations: Variations, index: usize) {
    let mut random = fastrand::Rng::with_seed(variations.seed);
    // Each earlier variation has drawn two numbers.
    for _ in 0..2 * index {
        random.f64();
    }
    let mut factor_within = |percent: f64| 1.0 + percent / 100.0 * (2.0 * random.f64() - 1.0);
    let speed = factor_within(variations.speed_spread);
    let distance = factor_within(variations.distance_spread);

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
