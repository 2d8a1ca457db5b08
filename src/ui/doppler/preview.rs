//! What is heard and drawn of the selected shot. It is worked out off the window's thread.

use glam::DVec2;
use strum::VariantArray;

use crate::audio::{Mix, Plan};
use crate::doppler::{Extent, Model, Pass, Profile, Reading, Survey, Tracker};
use crate::entity::Id;
use crate::exchange::position_log::Party;
use crate::motion::Trajectory;
use crate::ops::{Library, Staging};
use crate::project::{Emitter, Project};
use crate::ui::state::{Audition, Selection};
use crate::units::{Ratio, Seconds};

/// A longer trace keeps the lowest and highest update of each of this many stretches.
const TRACE_STRETCHES: f64 = 1500.0;
const BOOKMARKS: f64 = 256.0;

/// The project with the ghost swapped in.
fn as_heard(audition: &Audition, project: &Project) -> Project {
    let mut project = project.clone();
    if let (Some(ghost), Some(id)) = (&audition.ghost, audition.selection.profile) {
        project.profiles.update(id, |profile| match ghost {
            Some(curve) => profile.curve = curve.clone(),
            None => *profile = Profile { update_rate: profile.update_rate, ..Profile::new("") },
        });
    }
    project
}

pub fn plan(audition: &Audition, project: &Project, library: &Library) -> Plan {
    let project = &as_heard(audition, project);
    let shot = audition.selection.shot(project);
    let plan = if audition.aligned { Staging::aligned_plan } else { Staging::plan };
    shot.map(|shot| plan(&Staging { project, shot, library }, audition.model, Mix::Stereo))
        .unwrap_or_default()
}

#[derive(Default)]
pub struct Preview {
    /// What it was made for.
    pub selection: Selection,
    pub units_per_metre: f64,
    pub listener: Option<Trajectory>,
    pub emitters: Vec<(Id<Emitter>, Trajectory)>,
    pub heard: Option<Heard>,
}

impl Preview {
    pub fn new(audition: &Audition, project: &Project, library: &Library) -> Self {
        let (project, selection) = (&as_heard(audition, project), audition.selection);
        let Some(shot) = selection.shot(project) else {
            return Self { selection, ..Self::default() };
        };
        let staging = Staging { project, shot, library };
        let emitters = shot.emitters.iter();
        let heard = selection.emitter(project).and_then(|emitter| {
            let pass = staging.pass(emitter, audition.model)?;
            let mut physical = Pass { model: Model::Physical, ..pass.clone() };
            if audition.aligned {
                physical.retime(staging.alignment());
            }
            Some(Heard::new(pass, &physical, emitter.profile, shot.duration))
        });
        Self {
            selection,
            units_per_metre: project.world.units_per_metre,
            listener: staging.listener(),
            emitters: emitters
                .filter_map(|(id, it)| Some((id, staging.trajectory(&it.motion, Party::Emitter)?)))
                .collect(),
            heard,
        }
    }
}

/// The selected emitter's pitch.
pub struct Heard {
    pub profile: Id<Profile>,
    /// In the model that is heard.
    pub pass: Pass,
    pub survey: Survey,
    /// The ratios that the game sends to the curve.
    pub used: Extent<Ratio>,
    /// Seconds and cents, each held until the next.
    pub traces: Vec<(Model, Vec<DVec2>)>,
    /// The game model less the physical one, at each update.
    pub gap: Vec<DVec2>,
    pub cuts: Vec<Seconds>,
    /// Why the physical model cannot play it.
    pub unphysical: Option<String>,
    bookmarks: Vec<Tracker>,
}

impl Heard {
    fn new(staged: Pass, physical: &Pass, profile: Id<Profile>, duration: Seconds) -> Self {
        let in_model = |model| Pass {
            model,
            ..if model == Model::Physical { physical } else { &staged }.clone()
        };
        let (pass, game) = (in_model(staged.model), in_model(Model::Game));
        let pitch = |reading: Reading| DVec2::new(reading.time.0, reading.cents.0);
        let beyond_physics = |reading: Reading| {
            let truth = physical.emission(reading.time, reading.time).ratio(physical).cents();
            pitch(reading) - DVec2::Y * truth.0
        };
        let mut bookmarks = vec![Tracker::default()];
        let mut tracker = Tracker::default();
        while tracker.due(&pass) <= duration {
            if tracker.due(&pass) >= duration * (bookmarks.len() as f64 / BOOKMARKS) {
                bookmarks.push(tracker);
            }
            tracker.update(&pass);
        }
        let (survey, unphysical) =
            (Survey::new(&pass, duration), physical.require_subsonic(duration).err());
        Self {
            profile,
            used: if pass.model == Model::Game {
                survey.ratio
            } else {
                Survey::new(&game, duration).ratio
            },
            survey,
            traces: Model::VARIANTS
                .iter()
                .filter(|&&model| model != Model::Physical || unphysical.is_none())
                .map(|&model| {
                    (model, trace(in_model(model).readings(duration).map(pitch), duration))
                })
                .collect(),
            gap: match unphysical {
                None => trace(
                    game.readings(duration).map(beyond_physics).filter(|it| it.is_finite()),
                    duration,
                ),
                Some(_) => Vec::new(),
            },
            cuts: pass.emitter.cuts().chain(pass.listener.cuts()).collect(),
            unphysical,
            bookmarks,
            pass,
        }
    }

    /// The update that holds at `time`.
    pub fn at(&self, time: Seconds) -> Reading {
        let after = self.bookmarks.partition_point(|tracker| tracker.due(&self.pass) <= time);
        let mut tracker = self.bookmarks[after.saturating_sub(1)];
        loop {
            let reading = tracker.update(&self.pass);
            if tracker.due(&self.pass) > time {
                return reading;
            }
        }
    }
}

fn trace(points: impl Iterator<Item = DVec2>, duration: Seconds) -> Vec<DVec2> {
    let stretch_of = |point: &DVec2| (point.x / duration.0 * TRACE_STRETCHES) as u64;
    let mut points = points.peekable();
    let mut kept = Vec::new();
    while let Some(first) = points.next() {
        let (mut low, mut high) = (first, first);
        while let Some(point) = points.next_if(|point| stretch_of(point) == stretch_of(&first)) {
            low = if point.y < low.y { point } else { low };
            high = if point.y > high.y { point } else { high };
        }
        kept.extend(if low.x < high.x { [low, high] } else { [high, low] });
    }
    kept.dedup();
    kept
}
