//! The flags that put one sound in motion, in place of a shot of the project.

use std::path::Path;

use clap::Args;

use super::logs::PathFlags;
use super::speed::TypedSpeed;
use crate::cli::output::Failure;
use crate::cli::values::number;
use crate::doppler::{Profile, World};
use crate::entity::Id;
use crate::motion::ParametricPath;
use crate::ops::import::fit_shot_to_logs;
use crate::ops::{Error, Library};
use crate::project::{Emitter, Motion, Shot, SoundSource};
use crate::units::{Metres, Seconds, Setting, Unit};

const DISTANCE: Setting = Setting::new("Distance", Unit::METRES, 0.0, 1e6);

/// The flags that give the path of `--sound`.
#[derive(Args)]
#[command(next_help_heading = "Motion of --sound")]
pub struct MotionFlags {
    /// A fly-by past a still listener, closest at half the duration. Also takes 216km/h, 60mph or "Mach 2"
    #[arg(long, value_name = "M/S", requires = "distance", conflicts_with = "shot")]
    #[arg(value_parser = TypedSpeed::parse)]
    pub speed: Option<TypedSpeed>,
    /// How close the fly-by comes
    #[arg(long, value_name = "M", requires = "speed", conflicts_with_all = ["shot", "emitter_path"])]
    #[arg(value_parser = number::<Metres>(DISTANCE))]
    distance: Option<Metres>,
    #[command(flatten)]
    paths: PathFlags,
}

impl MotionFlags {
    /// Returns a shot in which every emitter plays `sound`. Its logs are read into `library`.
    pub fn shot(
        &self,
        sound: &Path,
        profile: Id<Profile>,
        duration: Option<Seconds>,
        world: &World,
        library: &mut Library,
    ) -> Result<Shot, Failure> {
        let links = self.paths.links(library)?;
        Shot::check_emitter_count(links.emitters.len())?;
        let speed = self.speed.as_ref().map(|speed| speed.in_world(world)).transpose()?;
        let fly_by = speed.zip(self.distance).map(|(speed, distance)| {
            let closest = duration.unwrap_or(Shot::DEFAULT_DURATION) * 0.5;
            let path = ParametricPath::fly_by(speed.0, distance.0, closest);
            Motion::Path(path.scaled(world.units_per_metre))
        });
        let motions = fly_by.into_iter().chain(links.emitters.into_iter().map(Motion::Log));

        let sound = sound_source(sound);
        let mut shot = Shot::empty("render");
        for (motion, number) in motions.zip(1..) {
            let emitter = Emitter::new(format!("{number}"), sound.clone(), profile);
            shot.emitters.add(Emitter { motion, ..emitter });
        }
        if let Some(link) = links.listener {
            shot.listener.motion = Motion::Log(link);
        }
        match fit_shot_to_logs(&mut shot, duration, library) {
            Ok(()) => Ok(shot),
            Err(error @ Error::LogLength(_)) => {
                Err(format!("{error} To render only a part, give --duration").into())
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// A file wins over the built-in sound of the same name.
fn sound_source(sound: &Path) -> SoundSource {
    match sound.to_str().and_then(|name| name.parse().ok()) {
        Some(built_in) if !sound.is_file() => SoundSource::BuiltIn(built_in),
        _ => SoundSource::File(sound.to_owned()),
    }
}
