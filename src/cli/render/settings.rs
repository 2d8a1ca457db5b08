//! The flags that stand in for the project's settings.

use clap::Args;

use crate::cli::output::warn_unless;
use crate::cli::values::{choice, number};
use crate::curve::Caps;
use crate::doppler::{
    Air, IntensityRule, Medium, Model, Profile, Smoothing, VelocitySource, World,
};
use crate::project::{Project, Shot};
use crate::units::{Cents, Hertz, Metres, MetresPerSecond, Seconds};

/// The flags that change the project's settings for one render.
#[derive(Args)]
#[command(next_help_heading = "Settings, in place of the project's")]
pub struct SettingFlags {
    /// The profile of every emitter
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// How strong the Doppler is: 1 is physical, and 0 is off
    #[arg(long, value_name = "K", value_parser = number::<f64>(Profile::INTENSITY))]
    intensity: Option<f64>,
    /// What the intensity scales
    #[arg(long, value_name = "RULE", value_parser = choice::<IntensityRule>())]
    intensity_rule: Option<IntensityRule>,
    /// The distance inside which the pitch shift fades out
    #[arg(long, value_name = "M", value_parser = number::<Metres>(Profile::NEAR_RADIUS))]
    near_radius: Option<Metres>,
    /// The curve goes no lower than this
    #[arg(long, value_name = "CENTS", value_parser = number::<Cents>(Caps::LOWEST))]
    lowest_pitch: Option<Cents>,
    /// The curve goes no higher than this
    #[arg(long, value_name = "CENTS", value_parser = number::<Cents>(Caps::HIGHEST))]
    highest_pitch: Option<Cents>,
    /// Multiplies all speeds
    #[arg(long, value_name = "N", value_parser = number::<f64>(Shot::SCALE))]
    scale: Option<f64>,
    /// How often the game computes the ratio
    #[arg(long, value_name = "HZ", value_parser = number::<Hertz>(Profile::UPDATE_RATE))]
    update_rate: Option<Hertz>,
    /// Where the game gets each velocity from
    #[arg(long, value_name = "SOURCE", value_parser = choice::<VelocitySource>())]
    velocity: Option<VelocitySource>,
    /// Let a teleport count as a velocity
    #[arg(long)]
    no_jump_guard: bool,
    /// Smooth the ratio with a filter that covers 99.5 % of a change in this time
    #[arg(long, value_name = "S", value_parser = number::<Seconds>(Profile::FILTER_TIME))]
    smoothing: Option<Seconds>,
    /// Move things only this often, as a physics engine does
    #[arg(long, value_name = "HZ", conflicts_with = "scene", value_parser = number::<Hertz>(Shot::PHYSICS_RATE))]
    physics_rate: Option<Hertz>,
    /// Replay logs as a naive game would: their own timestamps, velocity from position, no guard
    #[arg(long, conflicts_with_all = ["scene", "speed"])]
    raw: bool,
    /// The speed of sound
    #[arg(long, value_name = "M/S", value_parser = number::<MetresPerSecond>(World::SOUND_SPEED))]
    sound_speed: Option<MetresPerSecond>,
    /// How many game units make a metre: 100 for centimetres. Paths and logs keep their numbers
    #[arg(long, value_name = "N", value_parser = number::<f64>(World::UNITS_PER_METRE))]
    units_per_metre: Option<f64>,
    /// The air's temperature, for absorption in the physical model
    #[arg(long, value_name = "CELSIUS", value_parser = number::<f64>(Air::TEMPERATURE))]
    temperature: Option<f64>,
    /// The air's relative humidity, for absorption in the physical model
    #[arg(long, value_name = "PERCENT", value_parser = number::<f64>(Air::HUMIDITY))]
    humidity: Option<f64>,
}

/// What decides which settings a render depends on.
pub struct RenderTraits {
    pub model: Model,
    pub is_dry: bool,
    pub has_air: bool,
    /// Whether a trace is written, whose rows follow the update rate in any model.
    pub is_traced: bool,
    /// Whether there is a profile to change, which a scene need not have.
    pub has_profile: bool,
    /// Whether any party follows a position log.
    pub has_logs: bool,
    /// Whether any profile estimates velocities from positions.
    pub estimates_velocity: bool,
    /// Whether any path is given in game units, as a fly-by in metres is not.
    pub has_game_units: bool,
    /// Whether the fly-by's speed is a multiple of the speed of sound.
    pub has_mach_speed: bool,
}

impl SettingFlags {
    /// Warns of each flag that cannot change this render, for the first reason that it cannot.
    pub fn warn_of_unused(&self, render: &RenderTraits) {
        let model = render.model;
        let is_game = model == Model::Game;
        let is_updated = matches!(model, Model::Game | Model::Unreal | Model::Godot);
        let game_flags = [
            ("--intensity-rule", self.intensity_rule.is_some()),
            ("--near-radius", self.near_radius.is_some()),
            ("--lowest-pitch", self.lowest_pitch.is_some()),
            ("--highest-pitch", self.highest_pitch.is_some()),
            ("--smoothing", self.smoothing.is_some()),
            ("--no-jump-guard", self.no_jump_guard),
        ];
        let intensity = [("--intensity", self.intensity.is_some())];
        let update_flags = [
            ("--update-rate", self.update_rate.is_some() && !render.is_traced),
            ("--velocity", self.velocity.is_some()),
            ("--physics-rate", self.physics_rate.is_some()),
        ];
        if !render.has_profile && is_updated {
            let flags = [&game_flags[..], &intensity, &update_flags].concat();
            warn_unless(
                false,
                "to a scene that has a profile, or is given one with --profile",
                &flags,
            );
        } else {
            warn_unless(is_game, "to --model game", &game_flags);
            warn_unless(
                is_game || model == Model::Unreal,
                "to --model game and unreal",
                &intensity,
            );
            let engine_flags =
                [("--profile", self.profile.is_some() && !render.is_traced), ("--raw", self.raw)];
            warn_unless(
                is_updated,
                "to --model game, unreal and godot",
                &[&update_flags[..], &engine_flags].concat(),
            );
        }
        if is_updated && render.has_profile {
            let is_raw = self.raw && render.has_logs;
            warn_unless(render.has_logs, "to position logs", &[("--raw", self.raw)]);
            warn_unless(!is_raw, "without --raw", &update_flags);
            let guard = [("--no-jump-guard", self.no_jump_guard && is_game)];
            warn_unless(render.estimates_velocity, "where velocities are estimated", &guard);
        }

        let is_physical = model == Model::Physical;
        let air_flags = [
            ("--temperature", self.temperature.is_some()),
            ("--humidity", self.humidity.is_some()),
        ];
        if render.has_air {
            let is_absorbed = is_physical && !render.is_dry;
            warn_unless(is_absorbed, "to --model physical without --dry", &air_flags);
        } else {
            warn_unless(false, "in air, and this medium is not", &air_flags);
        }
        warn_unless(
            is_game || is_physical || render.has_mach_speed,
            "to --model game and physical",
            &[("--sound-speed", self.sound_speed.is_some())],
        );
        warn_unless(
            model != Model::Off,
            "where there is Doppler",
            &[("--scale", self.scale.is_some())],
        );
        let units = [("--units-per-metre", self.units_per_metre.is_some())];
        warn_unless(
            render.has_game_units,
            "to logs and to a project's paths; --speed and --distance are in metres",
            &units,
        );
    }

    /// Changes the world, and every profile.
    pub fn apply(&self, project: &mut Project) {
        let world = project.world.in_medium(self.adjusted(project.world.medium()));
        let units_per_metre = self.units_per_metre.unwrap_or(world.units_per_metre);
        project.world = World { units_per_metre, ..world };
        project.profiles.update_all(|profile| {
            profile.intensity = self.intensity.unwrap_or(profile.intensity);
            profile.intensity_rule = self.intensity_rule.unwrap_or(profile.intensity_rule);
            profile.near_radius = self.near_radius.unwrap_or(profile.near_radius);
            let Caps { lowest, highest } = profile.curve.caps();
            profile.curve = profile.curve.with_caps(Caps {
                lowest: self.lowest_pitch.or(lowest),
                highest: self.highest_pitch.or(highest),
            });
            profile.update_rate = self.update_rate.unwrap_or(profile.update_rate);
            profile.velocity = self.velocity.unwrap_or(profile.velocity);
            profile.jump_guard &= !self.no_jump_guard;
            profile.smoothing = self.smoothing.map_or(profile.smoothing, Smoothing::Filter);
        });
    }

    pub fn apply_to_shot(&self, shot: &mut Shot) {
        shot.scale = self.scale.unwrap_or(shot.scale);
        shot.physics_rate = self.physics_rate.or(shot.physics_rate);
        shot.raw |= self.raw;
        shot.medium = shot.medium.map(|medium| self.adjusted(medium));
    }

    fn adjusted(&self, medium: Medium) -> Medium {
        let adjusted_air = |air: Air| Air {
            temperature: self.temperature.unwrap_or(air.temperature),
            humidity: self.humidity.unwrap_or(air.humidity),
        };
        Medium {
            sound_speed: self.sound_speed.unwrap_or(medium.sound_speed),
            air: medium.air.map(adjusted_air),
        }
    }
}
