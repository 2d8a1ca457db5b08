//! A shot together with all that it refers to, ready to be heard or drawn.

use std::sync::Arc;

use super::{Library, Link};
use crate::audio::{Mix, Plan, Source};
use crate::doppler::{Model, Pass, Profile, VelocitySource};
use crate::exchange::position_log::Party;
use crate::files::FileError;
use crate::motion::{Boom, Retiming, Trajectory};
use crate::project::{Emitter, Motion, Project, Shot};
use crate::units::Seconds;

/// Whatever the library has not read, or could not, is left out.
#[derive(Clone, Copy)]
pub struct Staging<'a> {
    pub project: &'a Project,
    pub shot: &'a Shot,
    pub library: &'a Library,
}

impl Staging<'_> {
    pub fn trajectory(&self, motion: &Motion, party: Party) -> Option<Trajectory> {
        Some(match motion {
            Motion::Path(path) => (*path).into(),
            Motion::Drawn(spline) => spline.into(),
            Motion::Log(link) => Trajectory::logged(
                self.library.log(link)?.path_of(party).ok()?,
                self.project.world.sound_speed_in_units(),
            ),
        })
    }

    /// The character's, even where there is a camera.
    pub fn listener(&self) -> Option<Trajectory> {
        self.trajectory(&self.shot.listener.motion, Party::Listener)
    }

    fn camera_hears_doppler(&self) -> bool {
        self.shot.listener.camera.is_some_and(|camera| camera.hears_doppler)
    }

    pub fn pass(&self, emitter: &Emitter, model: Model) -> Option<Pass> {
        let mut profile = self.project.profiles.get(emitter.profile)?.clone();
        let logged = [&emitter.motion, &self.shot.listener.motion]
            .iter()
            .any(|it| matches!(it, Motion::Log(_)));
        let raw = self.shot.raw && logged;
        if raw {
            profile = Arc::new(Profile {
                velocity: VelocitySource::Position,
                jump_guard: false,
                ..Profile::clone(&profile)
            });
        }
        let listener = self.listener()?;
        Some(Pass {
            world: self.project.world,
            profile,
            model,
            emitter: self.trajectory(&emitter.motion, Party::Emitter)?,
            listener: if self.camera_hears_doppler() {
                listener.on_boom(self.shot.listener.boom())
            } else {
                listener
            },
            scale: self.shot.scale,
            base_pitch: emitter.base_pitch,
            since: Seconds(0.0),
            physics_rate: self.shot.physics_rate.filter(|_| !raw),
            raw,
        })
    }

    pub fn plan(&self, model: Model, mix: Mix) -> Plan {
        let boom = self.shot.listener.boom();
        let sources = self.shot.audible().filter_map(|(id, emitter)| {
            Some(Source {
                key: id.bits(),
                name: emitter.name.clone(),
                sound: self.library.sound(&emitter.sound)?.clone(),
                pass: self.pass(emitter, model)?,
                ears: if self.camera_hears_doppler() { Boom { length: 0.0, ..boom } } else { boom },
                falloff: emitter.falloff.clone(),
                gain: emitter.gain,
                start: emitter.start,
                looped: emitter.looped,
            })
        });
        Plan { duration: self.shot.duration, sources: sources.collect(), mix }
    }

    /// What makes the physical model's closest point come when the game's does.
    pub fn alignment(&self) -> Retiming {
        Retiming::earlier(self.plan(Model::Physical, Mix::Dry).common_travel_time())
    }

    /// Like [`Self::plan`], without the travel time that all of the physical model has in common.
    pub fn aligned_plan(&self, model: Model, mix: Mix) -> Plan {
        let mut plan = self.plan(model, mix);
        if model == Model::Physical {
            let alignment = self.alignment();
            plan.sources.iter_mut().for_each(|source| source.retime(alignment));
        }
        plan
    }

    pub fn sound_error(&self, emitter: &Emitter) -> Option<FileError> {
        self.library.error(&Link::Sound(emitter.sound.clone())).cloned()
    }

    pub fn motion_error(&self, motion: &Motion, party: Party) -> Option<FileError> {
        let Motion::Log(link) = motion else { return None };
        self.library.path_error(link, party)
    }

    /// Fails if a plan would leave something out because of a bad file.
    pub fn require_files(&self) -> Result<(), FileError> {
        let of_emitters = self.shot.emitters.values().find_map(|emitter| {
            self.sound_error(emitter).or_else(|| self.motion_error(&emitter.motion, Party::Emitter))
        });
        of_emitters
            .or_else(|| self.motion_error(&self.shot.listener.motion, Party::Listener))
            .map_or(Ok(()), Err)
    }
}
