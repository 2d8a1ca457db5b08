//! `render`: flags become a shot, or change one, in a copy of the project.

mod bake;
mod direction;
mod settings;

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use self::bake::BakeFlags;
use self::direction::DirectionFlags;
use self::settings::SettingFlags;
use super::curve::pick_profile;
use super::values::{choice, number};
use super::{DONE, Outcome, say, warn, with_progress};
use crate::audio::{BitDepth, Mix};
use crate::dialogue::{Dialogue, Scene};
use crate::doppler::Model;
use crate::entity::Collection;
use crate::motion::Path;
use crate::ops::dialogue::bounce;
use crate::ops::{
    self, Bake, Checker, Error, Library, Link, Place, RenderOptions, SceneStaging, Staging,
};
use crate::project::{Emitter, LogLink, Motion, Project, Shot, SoundSource, format};
use crate::units::{Hertz, Metres, MetresPerSecond, Seconds, Setting, Unit};

const SPEED: Setting = Setting::new("Speed", Unit::METRES_PER_SECOND, 0.0, 1e6);
const DISTANCE: Setting = Setting::new("Distance", Unit::METRES, 0.0, 1e6);

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(group(ArgGroup::new("what").required(true).args(["shot", "scene", "sound"])))]
#[command(group(ArgGroup::new("motion").args(["speed", "emitter_path"])))]
pub struct Render {
    /// Gives the shot, the world and the profiles. It is not changed
    project: Option<PathBuf>,
    #[arg(short, long, value_name = "OUT.wav")]
    output: PathBuf,
    /// A shot of the project
    #[arg(long, value_name = "NAME", requires = "project")]
    shot: Option<String>,
    /// A scene of the project. Its subtitles go to an SRT file beside the output
    #[arg(long, value_name = "NAME", requires = "project")]
    #[arg(conflicts_with_all = ["motion", "distance", "listener_path", "duration", "once", "scale", "trace"])]
    scene: Option<String>,
    /// A sound file, or tone, siren, engine or helicopter
    #[arg(long, value_name = "FILE", requires = "motion")]
    sound: Option<PathBuf>,
    /// [default: the shot's, the log's, or 10]
    #[arg(long, value_name = "S", value_parser = number::<Seconds>(Shot::DURATION))]
    duration: Option<Seconds>,
    #[arg(long, default_value = "game", value_parser = choice::<Model>())]
    model: Model,
    /// Play the sound once instead of looping it
    #[arg(long)]
    once: bool,
    /// In the physical model, leave out the travel time of the closest point
    #[arg(long, conflicts_with = "scene")]
    align: bool,
    #[command(flatten)]
    motion: MotionFlags,
    #[command(flatten)]
    direction: DirectionFlags,
    #[command(flatten)]
    settings: SettingFlags,
    #[command(flatten)]
    file: FileFlags,
    #[command(flatten)]
    bake: BakeFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Motion of --sound")]
struct MotionFlags {
    /// A fly-by past a still listener, closest at half the duration
    #[arg(long, value_name = "M/S", requires = "distance", conflicts_with = "shot")]
    #[arg(value_parser = number::<MetresPerSecond>(SPEED))]
    speed: Option<MetresPerSecond>,
    /// How close the fly-by comes
    #[arg(long, value_name = "M", requires = "speed", conflicts_with_all = ["shot", "emitter_path"])]
    #[arg(value_parser = number::<Metres>(DISTANCE))]
    distance: Option<Metres>,
    /// A position log (t,x,y,z in game units). Repeat it for more emitters
    #[arg(long, value_name = "LOG", conflicts_with = "shot")]
    emitter_path: Vec<PathBuf>,
    /// [default: the emitter log's listener columns, or still at 0,0,0]
    #[arg(long, value_name = "LOG", conflicts_with_all = ["shot", "speed"])]
    listener_path: Option<PathBuf>,
    /// In the logs, y is height and z is ahead
    #[arg(long, conflicts_with_all = ["shot", "speed"])]
    y_up: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
struct FileFlags {
    /// Pitch and travel time only: mono, at the file's own level
    #[arg(long)]
    dry: bool,
    #[arg(long, value_name = "HZ", default_value = "48000", value_parser = number::<Hertz>(ops::RATE))]
    rate: Hertz,
    #[arg(long, default_value = "24", value_parser = choice::<BitDepth>())]
    bits: BitDepth,
    /// Also write every update: t,emitter,distance,ratio,cents
    #[arg(long, value_name = "OUT.csv")]
    trace: Option<PathBuf>,
}

impl Render {
    pub fn run(self) -> Outcome {
        let mut project =
            self.project.as_deref().map_or_else(|| Ok(Project::default()), format::read)?;
        self.settings.apply(&mut project);
        if let Some(scene) = &self.scene {
            return self.bounce(scene, project);
        }
        let mut library = Library::default();
        let shot = self.shot(&project, &mut library)?;
        library.read(Link::in_shot(&shot));
        let staging = Staging { project: &project, shot: &shot, library: &library };
        staging.require_files()?;
        let plan = if self.align { Staging::aligned_plan } else { Staging::plan }(
            &staging,
            self.model,
            self.file.mix(),
        );
        let bake = self.bake.bake(self.duration);
        if plan.sources.is_empty() {
            warn("no emitter is heard: the shot has none, or all are muted");
        }
        if let Some(offer) = Bake::subsonic_offer(&plan).filter(|_| !bake.subsonic) {
            warn(format_args!("{offer}: add --subsonic"));
        }

        let rendered_shot = project.shots.add(shot.clone());
        bake.protect_inputs(&self.file.options(), &self.output, &project, self.project.as_deref())?;
        (project.shots, project.dialogue) = (Collection::default(), Dialogue::default());
        project.shots.put(rendered_shot, shot);
        for problem in Checker::default().check(&project, &library) {
            let cured = bake.subsonic && problem.code.is_supersonic();
            if matches!(problem.cause, Place::Shot { .. }) && !cured {
                warn(problem.message);
            }
        }

        let (options, output) = (self.file.options(), self.output.clone());
        for (path, rendered) in
            with_progress(move |progress| bake.write(&plan, &options, &output, progress))?
        {
            rendered.warnings.iter().for_each(warn);
            say(rendered.summary(&path))?;
        }
        DONE
    }

    fn bounce(&self, name: &str, project: Project) -> Outcome {
        let mut scene = Scene::clone(project.dialogue.scenes.find(name)?.1);
        if let Some(profile) = &self.settings.profile {
            scene.profile = Some(project.profiles.find(profile)?.0);
        }
        ops::protect_inputs(&self.output, &project, self.project.as_deref())?;
        let direction = self.direction.resolve(&project.dialogue, &scene)?;
        let (model, mix, options, output) =
            (self.model, self.file.mix(), self.file.options(), self.output.clone());
        let (rendered, warnings) = with_progress(move |progress| {
            let staging = SceneStaging { project: &project, scene: &scene, direction: &direction };
            bounce(staging, model, mix, &options, &output, progress)
        })?;
        warnings.iter().chain(&rendered.warnings).for_each(warn);
        say(rendered.summary(&self.output))?;
        say(format_args!("Wrote {}", self.output.with_extension("srt").display()))?;
        DONE
    }

    /// A peak is looked for in the whole shot, however short the file is.
    fn shot_duration(&self) -> Option<Seconds> {
        self.duration.filter(|_| self.bake.peak_at.is_none())
    }

    fn shot(&self, project: &Project, library: &mut Library) -> Result<Shot, Error> {
        let mut shot = match (&self.shot, &self.sound) {
            (Some(name), _) => Shot::clone(project.shots.find(name)?.1),
            (None, sound) => {
                self.shot_of_sound(sound.clone().unwrap_or_default(), project, library)?
            }
        };
        shot.duration = self.shot_duration().unwrap_or(shot.duration);
        self.settings.apply_to_shot(&mut shot);
        let profile =
            self.settings.profile.as_deref().map(|name| project.profiles.find(name)).transpose()?;
        shot.emitters.update_all(|emitter| {
            emitter.looped &= !self.once;
            emitter.profile = profile.map_or(emitter.profile, |(id, _)| id);
        });
        Ok(shot)
    }

    fn shot_of_sound(
        &self,
        sound: PathBuf,
        project: &Project,
        library: &mut Library,
    ) -> Result<Shot, Error> {
        let built_in =
            sound.to_str().and_then(|name| name.parse().ok()).filter(|_| !sound.is_file());
        let sound = built_in.map_or(SoundSource::File(sound), SoundSource::BuiltIn);
        let (profile, _) = pick_profile(project, self.settings.profile.as_deref())?;
        let MotionFlags { speed, distance, emitter_path, listener_path, y_up } = &self.motion;
        Shot::check_emitter_count(emitter_path.len())?;
        let link = |file: &PathBuf| LogLink { file: file.clone(), y_up: *y_up };
        let links: Vec<_> = emitter_path.iter().chain(listener_path).map(link).collect();
        library.read(links.iter().cloned().map(Link::Log));

        let mut shot = Shot::empty("render");
        let logged = links.iter().filter_map(|link| library.log(link)).map(|log| log.duration.0);
        shot.duration = match (
            self.shot_duration(),
            logged.reduce(f64::max).filter(|&longest| longest > 0.0),
        ) {
            (Some(duration), _) => duration,
            (None, Some(longest)) => Shot::DURATION.check(longest).map_err(|error| {
                format!("the log's {error}; are its times in seconds? --duration renders a part")
            })?,
            (None, None) => Shot::DEFAULT_DURATION,
        };
        let with_listener =
            links.iter().find(|link| library.log(link).is_some_and(|log| log.names_listener()));
        if let Some(link) = listener_path.as_ref().map(link).or(with_listener.cloned()) {
            shot.listener.motion = Motion::Log(link);
        }
        let fly_by = speed.zip(*distance).map(|(speed, distance)| {
            let path = Path::fly_by(speed.0, distance.0, shot.duration * 0.5);
            Motion::Path(path.scaled(project.world.units_per_metre))
        });
        let motions = fly_by.into_iter().chain(emitter_path.iter().map(link).map(Motion::Log));
        for (index, motion) in motions.enumerate() {
            shot.emitters.add(Emitter {
                motion,
                ..Emitter::new((index + 1).to_string(), sound.clone(), profile)
            });
        }
        Ok(shot)
    }
}

impl FileFlags {
    fn mix(&self) -> Mix {
        if self.dry { Mix::Dry } else { Mix::Stereo }
    }

    fn options(&self) -> RenderOptions {
        RenderOptions {
            rate: self.rate.0.round() as u32,
            bits: self.bits,
            trace: self.trace.clone(),
        }
    }
}
