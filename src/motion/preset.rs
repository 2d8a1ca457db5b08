//! Ready-made pairs of paths for an emitter and its listener.

use glam::DVec3;
use strum::{EnumMessage, VariantArray};

use super::path::ParametricPath;
use crate::units::{Degrees, Seconds};

/// A common way for an emitter and a listener to move, which a new shot can start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
pub enum Preset {
    /// The emitter passes a still listener from left to right.
    #[strum(message = "Fly-by")]
    FlyBy,
    /// The emitter comes from ahead and goes straight through the listener.
    #[strum(message = "Head-on")]
    HeadOn,
    /// The emitter circles the listener. Its distance never changes, so neither should its pitch.
    #[strum(message = "Orbit")]
    Orbit,
    /// Both drive the same way, and the emitter is faster.
    #[strum(message = "Overtake")]
    Overtake,
    /// Both drive at the same speed. There should be no shift.
    #[strum(message = "Side by side")]
    SideBySide,
    /// The listener jumps 100 m toward a still emitter, as on a respawn.
    #[strum(message = "Teleport")]
    Teleport,
    /// Neither moves.
    #[strum(message = "Still")]
    Still,
}

/// The two paths of a preset, in metres.
pub struct PresetPaths {
    pub emitter: ParametricPath,
    pub listener: ParametricPath,
}

impl Preset {
    /// Returns the paths, with their pass or jump at `time`.
    pub fn paths(self, time: Seconds) -> PresetPaths {
        let ahead = |metres: f64| DVec3::Y * metres;
        let lane = |x: f64, heading: f64, speed: f64| ParametricPath::Line {
            through: DVec3::X * x,
            time,
            heading: Degrees(heading),
            speed,
        };
        let past_origin = |emitter| PresetPaths { emitter, listener: ParametricPath::ORIGIN };
        match self {
            Self::FlyBy => past_origin(ParametricPath::fly_by(30.0, 10.0, time)),
            Self::HeadOn => past_origin(lane(0.0, 180.0, 30.0)),
            Self::Orbit => past_origin(ParametricPath::Orbit {
                centre: DVec3::ZERO,
                radius: 15.0,
                speed: 20.0,
            }),
            Self::Overtake => {
                PresetPaths { emitter: lane(-4.0, 0.0, 45.0), listener: lane(0.0, 0.0, 25.0) }
            }
            Self::SideBySide => {
                PresetPaths { emitter: lane(10.0, 0.0, 50.0), listener: lane(0.0, 0.0, 50.0) }
            }
            Self::Teleport => PresetPaths {
                emitter: ParametricPath::Still { position: ahead(10.0) },
                listener: ParametricPath::Teleport { from: ahead(-100.0), to: DVec3::ZERO, time },
            },
            Self::Still => past_origin(ParametricPath::Still { position: ahead(10.0) }),
        }
    }
}
