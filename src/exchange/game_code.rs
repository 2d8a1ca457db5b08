//! Code for the game's programmer: the sources, which never change, and each profile as data.

use std::fmt::Display;
use std::sync::Arc;

use glam::DVec3;

use crate::curve::{Fit, Precision};
use crate::doppler::{Attenuation, Model, Pass, Profile, Smoothing, Target, World};
use crate::motion::{ParametricPath, Preset};
use crate::project::CodeLanguage;
use crate::units::{Cents, Seconds};

/// Embeds a file from a folder of `assets`.
macro_rules! source_file {
    ($folder:literal, $name:literal) => {
        $crate::exchange::game_code::SourceFile {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $folder, $name)),
        }
    };
}
pub(super) use source_file;

/// The guide for the programmer, which is exported with the code.
pub const GUIDE: &str = include_str!("../../docs/game-code.md");

/// The number of updates that each test case lasts for.
const UPDATES_PER_CASE: f64 = 48.0;
/// A target with no limit on pitch is given this one, in cents, so that the number is finite.
const MAX_CENTS: f64 = 1e6;
/// An attenuation's rows are within this many decibels of its volume curve.
const VOLUME_TOLERANCE: f64 = 0.05;
/// An attenuation's rows are within this many percent of its low-pass curve.
const CUT_OFF_TOLERANCE: f64 = 0.5;
const TEST_VALUES_HEADER: &str = "# seconds, emitter position and velocity, \
    listener position and velocity, scale, base cents, ratio, cents\n";

/// The code that is exported in one programming language.
pub struct Sources {
    /// The one file that a game needs.
    pub library: SourceFile,
    /// The program that checks the library against [`test_values`].
    pub self_check: SourceFile,
}

/// A file that is the same for every profile.
pub struct SourceFile {
    pub name: &'static str,
    pub text: &'static str,
}

pub fn sources(language: CodeLanguage) -> Sources {
    match language {
        CodeLanguage::Cpp => Sources {
            library: source_file!("templates/", "passby_doppler.h"),
            self_check: source_file!("templates/", "passby_check.cpp"),
        },
        CodeLanguage::Csharp => Sources {
            library: source_file!(
                "packages/unity/Packages/com.passby.runtime/Runtime/Core/",
                "PassbyDoppler.cs"
            ),
            self_check: source_file!("templates/", "PassbyCheck.cs"),
        },
        CodeLanguage::Gdscript => Sources {
            library: source_file!("packages/godot/addons/passby/", "passby_doppler.gd"),
            self_check: source_file!("templates/", "passby_check.gd"),
        },
    }
}

/// Returns the profile with its caps folded into its curve, and without smoothing if its target is
/// Wwise, whose game parameter smooths.
pub fn as_the_game_runs(profile: &Profile) -> Profile {
    let smoothing =
        if profile.target == Target::Wwise { Smoothing::None } else { profile.smoothing };
    Profile { smoothing, curve: profile.curve.folded(), ..profile.clone() }
}

/// Writes the settings that take effect in the game, whoever plays the curve, one to a line.
pub fn ratio_settings(profile: &Profile, world: &World) -> String {
    let (min_ratio, max_ratio) = profile.curve.span().into_inner();
    let (smoothing, amount) = match as_the_game_runs(profile).smoothing {
        Smoothing::None => ("none", 0.0),
        Smoothing::Slew(rate) => ("slew", rate),
        Smoothing::Filter(time) => ("filter", time.0),
    };
    let (min_cents, max_cents) = profile.target.pitch_range().into_inner();
    let settings: [(&str, &dyn Display); 16] = [
        ("parameter", &profile.parameter_name()),
        ("sound_speed", &world.sound_speed.0),
        ("units_per_metre", &world.units_per_metre),
        ("intensity", &profile.intensity),
        ("intensity_rule", &profile.intensity_rule),
        ("velocity", &profile.velocity),
        ("update_rate", &profile.update_rate.0),
        ("jump_guard", &u8::from(profile.jump_guard)),
        ("guard_speed", &profile.guard_speed.unwrap_or(world.sound_speed).0),
        ("near_radius", &profile.near_radius.0),
        ("smoothing", &smoothing),
        ("smoothing_amount", &amount),
        ("min_ratio", &min_ratio),
        ("max_ratio", &max_ratio),
        ("min_cents", &min_cents.0.max(-MAX_CENTS)),
        ("max_cents", &max_cents.0.min(MAX_CENTS)),
    ];
    settings.iter().map(|(key, value)| format!("{key} {value}\n")).collect()
}

/// Writes the file that the game's code loads: the [`ratio_settings`], and then the curve.
pub fn settings(profile: &Profile, world: &World) -> String {
    let mut text = format!("passby 1\n{}", ratio_settings(profile, world));
    for point in profile.curve.folded().points() {
        text += &format!("point {} {} {}\n", point.x, point.y, point.shape);
    }
    text + "end\n"
}

/// Writes the text that a package's code loads an attenuation from. Its drawn curves are rows over
/// metres, to be joined by straight lines.
pub fn attenuation(attenuation: &Attenuation, world: &World) -> String {
    let Attenuation { min_distance, pan_width, volume, low_pass, .. } = attenuation;
    let mut text = format!(
        "passby-attenuation 1\nunits_per_metre {}\nmin_distance {}\npan_width {pan_width}\n",
        world.units_per_metre, min_distance.0
    );
    let tables = [("volume", volume, VOLUME_TOLERANCE), ("low_pass", low_pass, CUT_OFF_TOLERANCE)];
    for (word, curve, tolerance) in tables {
        let Some(curve) = curve else { continue };
        for row in Fit::over(curve.span(), curve, tolerance, Precision::TEXT).points {
            text += &format!("{word} {} {}\n", row.x, row.y);
        }
    }
    text + "end\n"
}

/// Writes the file that the self-check reads. Each line is one update as the preview computes it:
/// the inputs, then the ratio and the cents.
pub fn test_values(profile: &Profile, world: &World) -> String {
    let half_duration = Seconds(UPDATES_PER_CASE / 2.0 / profile.update_rate.0);
    let profile = Arc::new(as_the_game_runs(profile));
    let mut text = TEST_VALUES_HEADER.to_owned();
    for case in test_cases(world, half_duration) {
        text += &format!("case {}\n", case.name);
        let pass = Pass {
            world: *world,
            profile: profile.clone(),
            model: Model::Game,
            emitter: case.emitter.scaled(world.units_per_metre).into(),
            listener: case.listener.scaled(world.units_per_metre).into(),
            scale: case.scale,
            base_pitch: case.base_pitch,
            ..Pass::at_rest()
        };
        for reading in pass.readings(half_duration * 2.0) {
            let mut values = vec![1.0 / profile.update_rate.0];
            for trajectory in [&pass.emitter, &pass.listener] {
                let state = trajectory.at(reading.time);
                values.extend(state.position.to_array());
                values.extend(state.velocity.to_array());
            }
            values.extend([case.scale, case.base_pitch.0, reading.ratio.0, reading.cents.0]);
            // Adding zero turns -0 into 0.
            let words: Vec<String> = values.iter().map(|value| (value + 0.0).to_string()).collect();
            text += &(words.join(" ") + "\n");
        }
    }
    text
}

/// A pass that the game's code is checked against. Its paths are in metres.
struct TestCase {
    name: &'static str,
    emitter: ParametricPath,
    listener: ParametricPath,
    scale: f64,
    base_pitch: Cents,
}

impl TestCase {
    fn new(name: &'static str, emitter: ParametricPath, listener: ParametricPath) -> Self {
        Self { name, emitter, listener, scale: 1.0, base_pitch: Cents(0.0) }
    }
}

/// Lists the cases, in which the two parties are closest at `closest_time`.
fn test_cases(world: &World, closest_time: Seconds) -> [TestCase; 8] {
    let preset = |name, preset: Preset| {
        let paths = preset.paths(closest_time);
        TestCase::new(name, paths.emitter, paths.listener)
    };
    let at_mach = |mach: f64| ParametricPath::fly_by(mach * world.sound_speed.0, 8.0, closest_time);
    let respawn = ParametricPath::Teleport {
        from: DVec3::new(3.0, -100.0, 2.0),
        to: DVec3::ZERO,
        time: closest_time * 0.5,
    };
    [
        preset("fly-by", Preset::FlyBy),
        preset("head-on", Preset::HeadOn),
        preset("overtake", Preset::Overtake),
        TestCase::new("teleport", at_mach(0.2), respawn),
        TestCase::new("fast", at_mach(0.8), ParametricPath::ORIGIN),
        TestCase::new("supersonic-emitter", at_mach(2.1), ParametricPath::ORIGIN),
        TestCase::new("supersonic-listener", ParametricPath::ORIGIN, at_mach(2.1)),
        TestCase {
            scale: 4.0,
            base_pitch: Cents(700.0),
            ..preset("scaled-and-transposed", Preset::FlyBy)
        },
    ]
}
