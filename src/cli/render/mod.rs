//! `render`: flags become a shot, or change a shot or a scene, in a copy of the project.

mod bake;
mod direction;
mod keeping;
mod logs;
mod motion;
mod settings;
mod side_b;
mod sound;
mod speed;

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use self::bake::BakeFlags;
use self::direction::DirectionFlags;
use self::keeping::KeepingFlags;
use self::motion::MotionFlags;
use self::settings::{RenderTraits, SettingFlags};
use self::side_b::SideBFlags;
use self::sound::SoundFlags;
pub(super) use self::speed::TypedSpeed;
use super::output::{CommandResult, Failure, print_outcome, warn_unless};
use super::profile::pick_profile;
use super::runner::{self, Saving};
use super::values::{choice, number};
use crate::doppler::{Mixer, Model, Profile, VelocitySource};
use crate::entity::Id;
use crate::ops::Inputs;
use crate::ops::export::BakeExport;
use crate::ops::preview::SceneAudition;
use crate::ops::render::{SceneRender, ShotBake, ShotRender};
use crate::project::{Bake, BitDepth, Document, Project, SampleFormat, Shot};
use crate::units::{Hertz, Seconds};

/// The flags of `passby render`.
#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(group(ArgGroup::new("what").required(true).args(["shot", "scene", "sound"])))]
#[command(group(ArgGroup::new("motion").args(["speed", "emitter_path"])))]
pub struct Render {
    /// Gives the shot, the world and the profiles. Only --remember changes it
    project: Option<PathBuf>,
    /// The WAV file to write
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
    /// How long the file is [default: the shot's, the log's, or 10]
    #[arg(long, value_name = "S", value_parser = number::<Seconds>(Shot::DURATION))]
    duration: Option<Seconds>,
    /// Whose Doppler is heard
    #[arg(long, default_value = "game", value_parser = choice::<Model>())]
    model: Model,
    /// Whose resampler, timing, pan law and filter are heard. A file for a game wants the clean one
    #[arg(long, default_value = "clean", value_parser = choice::<Mixer>(), conflicts_with = "KeepingFlags")]
    mixer: Mixer,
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
    side_b: SideBFlags,
    #[command(flatten)]
    playing: SoundFlags,
    #[command(flatten)]
    file: FileFlags,
    #[command(flatten)]
    bake: BakeFlags,
    #[command(flatten)]
    keeping: KeepingFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
struct FileFlags {
    /// Pitch and travel time only: at the file's own level, in mono unless stereo is kept
    #[arg(long)]
    dry: bool,
    /// The file's sample rate
    #[arg(long, value_name = "HZ", default_value = "48000", value_parser = number::<Hertz>(SampleFormat::RATE))]
    rate: Hertz,
    /// The file's bit depth
    #[arg(long, default_value = "24", value_parser = choice::<BitDepth>())]
    bits: BitDepth,
    /// Also write every update: t,emitter,distance,ratio,cents
    #[arg(long, value_name = "OUT.csv")]
    trace: Option<PathBuf>,
}

impl Render {
    pub fn run(self) -> CommandResult {
        if let Some(path) = self.project.as_ref().filter(|_| self.keeping.remember) {
            return self.bake_and_remember(Document::open(path)?);
        }
        let mut inputs = match &self.project {
            Some(path) => Inputs::of(&Document::open(path)?),
            None => Inputs::default(),
        };
        self.settings.apply(&mut inputs.project);
        let outcome = if let Some(scene) = &self.scene {
            let render = self.scene_render(scene, &mut inputs.project)?;
            runner::run(inputs, render)?
        } else {
            let shot = self.shot(&mut inputs)?;
            let id = inputs.project.shots.add(shot.clone());
            let render = self.shot_render(id, &shot, &inputs.project)?;
            runner::run(inputs, render)?
        };
        print_outcome(&outcome)
    }

    /// Bakes the project's own shot and not a copy, so that `passby export` gives the same files.
    fn bake_and_remember(&self, mut document: Document) -> CommandResult {
        let project = document.project();
        let (id, shot) = project.shots.find(self.shot.as_deref().unwrap_or_default())?;
        let export =
            BakeExport { render: self.shot_render(id, shot, project)?, earlier: shot.bake };
        print_outcome(&runner::run_on(&mut document, export, Saving::IfPossible)?)
    }

    fn scene_render(&self, name: &str, project: &mut Project) -> Result<SceneRender, Failure> {
        let (id, scene) = project.dialogue.scenes.find(name)?;
        let direction = self.direction.resolve(&project.dialogue, scene)?;
        if let Some(name) = &self.settings.profile {
            let (profile, _) = project.profiles.find(name)?;
            project.dialogue.scenes.update(id, |scene| scene.profile = Some(profile));
        }
        let profile = project.dialogue.scenes.get(id).and_then(|scene| scene.profile);
        self.warn_of_unused_flags(
            project,
            &Vec::from_iter(profile),
            None,
            self.model,
            self.file.dry,
        );
        Ok(SceneRender {
            audition: SceneAudition { scene: id, direction, model: self.model },
            format: self.file.format(),
            output: self.output.clone(),
        })
    }

    fn shot_render(
        &self,
        id: Id<Shot>,
        shot: &Shot,
        project: &Project,
    ) -> Result<ShotRender, Failure> {
        let settings =
            if self.keeping.kept { ShotBake::kept_settings(shot)? } else { self.flagged_bake() };
        let profiles: Vec<_> = shot.emitters.values().map(|emitter| emitter.profile).collect();
        self.warn_of_unused_flags(
            project,
            &profiles,
            Some(shot),
            settings.model,
            settings.format.dry,
        );
        self.bake.warn_of_unused();
        let comparison = self.side_b.comparison(project, shot, settings.model)?;
        Ok(ShotRender {
            bake: ShotBake { shot: id, settings, comparison, mixer: self.mixer },
            output: self.output.clone(),
            trace: self.file.trace.clone(),
            subsonic_remedy: "add --subsonic",
        })
    }

    fn flagged_bake(&self) -> Bake {
        self.bake.bake(Bake {
            model: self.model,
            aligned: self.align,
            length: self.duration,
            format: self.file.format(),
            ..Bake::default()
        })
    }

    /// `profiles` are those that the shot or the scene is heard with.
    fn warn_of_unused_flags(
        &self,
        project: &Project,
        profiles: &[Id<Profile>],
        shot: Option<&Shot>,
        model: Model,
        is_dry: bool,
    ) {
        warn_unless(model == Model::Physical, "to --model physical", &[("--align", self.align)]);
        warn_unless(shot.is_some(), "to a shot", &[("--mixer", self.mixer != Mixer::Clean)]);
        let mut profiles = profiles.iter().filter_map(|&id| project.profiles.get(id)).peekable();
        self.settings.warn_of_unused(&RenderTraits {
            model,
            is_dry,
            is_traced: self.file.trace.is_some(),
            has_profile: self.scene.is_none() || profiles.peek().is_some(),
            has_air: shot.map_or(project.world, |shot| shot.world(&project.world)).air.is_some(),
            has_logs: shot.is_some_and(|shot| shot.logs().next().is_some()),
            estimates_velocity: profiles.any(|profile| profile.velocity != VelocitySource::Exact),
            has_game_units: self.motion.speed.is_none(),
            has_mach_speed: self.motion.speed.as_ref().is_some_and(TypedSpeed::is_mach),
        });
    }

    fn shot(&self, Inputs { project, library, .. }: &mut Inputs) -> Result<Shot, Failure> {
        // The closest point is looked for in the whole shot, however short the file is.
        let duration = self.duration.filter(|_| self.bake.peak_at.is_none());
        let profile_name = self.settings.profile.as_deref();
        let mut shot = match &self.sound {
            Some(sound) => {
                let (profile, _) = pick_profile(project, profile_name)?;
                self.motion.shot(sound, profile, duration, &project.world, library)?
            }
            None => {
                let (_, shot) = project.shots.find(self.shot.as_deref().unwrap_or_default())?;
                Shot { duration: duration.unwrap_or(shot.duration), ..Shot::clone(shot) }
            }
        };
        self.settings.apply_to_shot(&mut shot);
        if let Some(name) = profile_name {
            let (profile, _) = project.profiles.find(name)?;
            shot.emitters.update_all(|emitter| emitter.profile = profile);
        }
        self.playing.apply(&mut shot)?;
        if self.once {
            shot.emitters.update_all(|emitter| emitter.looped = false);
        }
        Ok(shot)
    }
}

impl FileFlags {
    fn format(&self) -> SampleFormat {
        SampleFormat { rate: self.rate.0.round() as u32, bits: self.bits, dry: self.dry }
    }
}
