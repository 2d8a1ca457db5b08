//! Profiles and curves in format 1.

use serde::{Deserialize, Serialize};

/// A pitch curve, and the settings with which the game computes its ratio.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub id: String,
    pub name: String,
    pub target: Target,
    pub parameter: String,
    pub intensity: f64,
    pub intensity_rule: IntensityRule,
    pub velocity: VelocitySource,
    pub update_rate: f64,
    pub jump_guard: bool,
    pub guard_speed: Option<f64>,
    pub near_radius: f64,
    pub smoothing: Smoothing,
    pub rest_locked: bool,
    pub curve: Points,
}

/// The points of a curve, each as x, y and the shape of the segment that starts there.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Points(pub Vec<(f64, f64, Shape)>);

/// How the ratio is kept from changing too quickly.
#[derive(Serialize, Deserialize)]
pub enum Smoothing {
    Off,
    Slew(f64),
    Filter(f64),
}

/// The middleware or engine that plays a profile.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Any,
    Wwise,
    Unreal,
    Unity,
    Fmod,
    Godot,
}

/// What the intensity multiplies.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum IntensityRule {
    Velocity,
    Ratio,
}

/// Where the game gets its velocities from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum VelocitySource {
    Exact,
    Position,
    Distance,
}

/// The shape of the segment that follows a point of a curve.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Natural,
    Smooth,
    Linear,
    Constant,
    Log3,
    Log2,
    Log1,
    InvertedSCurve,
    SCurve,
    Exp1,
    Exp2,
    Exp3,
}
