//! A set-up in which to hear profiles: a listener and some emitters.

use std::path::{Path, PathBuf};

use super::bake::Bake;
use super::emitter::{Emitter, Motion};
use super::error::ProjectError;
use super::log_link::LogLink;
use super::sound_settings::LoopPoints;
use super::sound_source::{BuiltIn, SoundSource};
use crate::doppler::{Medium, Profile, World};
use crate::entity::{Collection, Id, Named};
use crate::motion::{self, Boom, ParametricPath, Preset};
use crate::units::{Degrees, Hertz, Seconds, Setting, Unit};

/// A stretch of time in which a listener hears some emitters move.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub name: String,
    pub duration: Seconds,
    /// A factor on all speeds, for a player who has shrunk or grown.
    pub scale: f64,
    /// How often the game moves things. With `None` they move continuously.
    pub physics_rate: Option<Hertz>,
    /// Whether logs play as in a naive game: at their own timestamps, with velocity taken from
    /// position, and with no jump guard.
    pub raw: bool,
    /// What its sound travels in. With `None` that is the project's medium.
    pub medium: Option<Medium>,
    /// How it becomes files, once the designer has said.
    pub bake: Option<Bake>,
    /// The real pass that it is tuned against.
    pub reference: Option<Reference>,
    pub listener: Listener,
    pub emitters: Collection<Emitter>,
}

/// A recording that can be heard in place of a shot. It is in no render and no export.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub file: PathBuf,
    /// When the closest point is heard in the recording. It is lined up with the shot's.
    pub time: Seconds,
}

/// The character through whom a shot is heard.
#[derive(Clone, Debug, PartialEq)]
pub struct Listener {
    pub motion: Motion,
    pub facing: Degrees,
    pub camera: Option<Camera>,
}

/// A camera on a boom behind the listener. Panning follows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The length of the boom, in game units.
    pub length: f64,
    /// How fast the boom turns clockwise, in degrees per second.
    pub swing: f64,
    /// Whether Doppler and level follow the camera too, in place of the character.
    pub hears_doppler: bool,
}

impl Shot {
    pub(crate) const DURATION: Setting =
        Setting::new("Duration", Unit::SECONDS, 0.01, motion::TIME.max);
    pub(crate) const SCALE: Setting = Setting::new("Scale", Unit::NONE, 0.001, 1000.0);
    pub(crate) const PHYSICS_RATE: Setting =
        Setting { name: "Physics rate", ..Profile::UPDATE_RATE };
    pub(crate) const DEFAULT_DURATION: Seconds = Seconds(10.0);
    const MAX_EMITTERS: usize = 1024;

    /// Makes a shot with a still listener and no emitters.
    pub(crate) fn empty(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            duration: Self::DEFAULT_DURATION,
            scale: 1.0,
            physics_rate: None,
            raw: false,
            medium: None,
            bake: None,
            reference: None,
            listener: Listener {
                motion: Motion::Path(ParametricPath::ORIGIN),
                facing: Degrees(0.0),
                camera: None,
            },
            emitters: Collection::default(),
        }
    }

    /// Makes a shot in which one engine and the listener follow a preset.
    pub(crate) fn from_preset(
        name: &str,
        preset: Preset,
        profile: Id<Profile>,
        world: &World,
    ) -> Self {
        let mut shot = Self::empty(name);
        let sound = SoundSource::BuiltIn(BuiltIn::Engine);
        let paths = preset.paths(shot.duration * 0.5);
        let in_units = |path: ParametricPath| Motion::Path(path.scaled(world.units_per_metre));
        let motion = in_units(paths.emitter);
        shot.emitters.add(Emitter { motion, ..Emitter::new("Emitter", sound, profile) });
        shot.listener.motion = in_units(paths.listener);
        shot
    }

    /// Returns the world in which it is heard, given that of its project.
    pub(crate) fn world(&self, project: &World) -> World {
        project.in_medium(self.medium.unwrap_or(project.medium()))
    }

    /// Adds an emitter, and numbers its name if another has the same.
    pub(crate) fn add_emitter(
        &mut self,
        id: Id<Emitter>,
        emitter: Emitter,
    ) -> Result<(), ProjectError> {
        Self::check_emitter_count(self.emitters.len() + 1)?;
        self.emitters.put(id, Emitter { name: self.emitters.copy_name(&emitter.name), ..emitter });
        Ok(())
    }

    /// Refuses more emitters than one shot may have.
    pub(crate) fn check_emitter_count(count: usize) -> Result<(), ProjectError> {
        if count > Self::MAX_EMITTERS {
            return Err(ProjectError::TooManyEmitters { limit: Self::MAX_EMITTERS });
        }
        Ok(())
    }

    /// Returns the emitters that are silenced neither by mute nor by another's solo.
    pub(crate) fn audible(&self) -> impl Iterator<Item = (Id<Emitter>, &Emitter)> {
        let soloing = self.emitters.values().any(|emitter| emitter.solo);
        let all = self.emitters.iter().map(|(id, emitter)| (id, &**emitter));
        all.filter(move |(_, emitter)| !emitter.muted && (emitter.solo || !soloing))
    }

    /// Returns the logs that the emitters and the listener follow.
    pub(crate) fn logs(&self) -> impl Iterator<Item = &LogLink> {
        let motions =
            self.emitters.values().map(|emitter| &emitter.motion).chain([&self.listener.motion]);
        motions.filter_map(|motion| if let Motion::Log(link) = motion { Some(link) } else { None })
    }

    /// Returns every sound file, log and reference, as often as it is linked.
    pub(crate) fn linked_files(&self) -> impl Iterator<Item = &Path> {
        let sounds = self.emitters.values().filter_map(|emitter| {
            if let SoundSource::File(file) = &emitter.sound { Some(file) } else { None }
        });
        let logs = self.logs().map(|link| &link.file);
        let reference = self.reference.iter().map(|reference| &reference.file);
        sounds.chain(logs).chain(reference).map(PathBuf::as_path)
    }

    /// Returns the motion of an emitter, or for `None` that of the listener.
    pub fn motion(&self, emitter: Option<Id<Emitter>>) -> Option<&Motion> {
        match emitter {
            Some(id) => Some(&self.emitters.get(id)?.motion),
            None => Some(&self.listener.motion),
        }
    }

    /// Sets the motion of an emitter, or for `None` that of the listener.
    pub(crate) fn set_motion(&mut self, emitter: Option<Id<Emitter>>, motion: Motion) {
        match emitter {
            Some(id) => self.emitters.update(id, |emitter| emitter.motion = motion),
            None => self.listener.motion = motion,
        }
    }
}

impl Reference {
    pub(crate) const TIME: Setting = Setting { name: "Closest at", ..LoopPoints::START };
}

impl Listener {
    /// Returns the camera's boom, which has no length if there is no camera.
    pub(crate) fn boom(&self) -> Boom {
        let fixed = Boom::fixed(self.facing);
        self.camera.map_or(fixed, |Camera { length, swing, .. }| Boom { length, swing, ..fixed })
    }
}

impl Camera {
    pub const LENGTH: Setting = Setting { name: "Boom length", min: 0.0, ..motion::COORDINATE };
    pub(crate) const SWING: Setting =
        Setting::new("Swing", Unit::DEGREES_PER_SECOND, -3600.0, 3600.0);
}

impl Named for Shot {
    const KIND: &'static str = "shot";

    fn name(&self) -> &str {
        &self.name
    }
}
