//! Shots and paths in format 1.

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::profile::Points;

/// The x, y and z of a place, in game units.
pub type Position = [f64; 3];

/// A listener and some emitters.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub id: String,
    pub name: String,
    pub duration: f64,
    pub scale: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub physics_rate: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub raw: bool,
    pub listener: Listener,
    pub emitters: Vec<Emitter>,
}

/// Whoever hears a shot.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listener {
    pub facing: f64,
    pub path: Motion,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub camera: Option<Camera>,
}

/// A camera on a boom behind the listener.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    pub length: f64,
    pub swing: f64,
    pub hears_doppler: bool,
}

/// A sound in motion.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Emitter {
    pub id: String,
    pub name: String,
    pub sound: Sound,
    pub profile: String,
    pub gain: f64,
    pub base_pitch: f64,
    pub start: f64,
    pub looped: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub muted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub solo: bool,
    pub min_distance: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub volume: Option<Points>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub low_pass: Option<Points>,
    pub path: Motion,
}

/// The sound that an emitter plays.
#[derive(Serialize, Deserialize)]
pub enum Sound {
    BuiltIn(BuiltIn),
    File(String),
}

/// A sound that Passby makes itself.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum BuiltIn {
    Tone,
    Siren,
    Engine,
    Helicopter,
}

/// How an emitter, a listener or an actor moves.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Motion {
    Still {
        position: Position,
    },
    Line {
        through: Position,
        time: f64,
        heading: f64,
        speed: f64,
    },
    Orbit {
        centre: Position,
        radius: f64,
        speed: f64,
    },
    Teleport {
        from: Position,
        to: Position,
        time: f64,
    },
    /// Each point is x, y, z and the speed there.
    Drawn {
        start: f64,
        points: Vec<[f64; 4]>,
    },
    Log {
        file: String,
        y_up: bool,
    },
}
