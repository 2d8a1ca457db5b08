//! Paths given by a few numbers.

use glam::DVec3;

use super::heading::direction;
use super::state::MotionState;
use crate::units::{Degrees, Seconds, Setting, Unit};

/// The range of each coordinate of a position, in game units.
pub const COORDINATE: Setting = Setting::new("Position", Unit::NONE, -1e12, 1e12);
/// The range of a speed along a path, in game units per second.
pub const SPEED: Setting = Setting::new("Speed", Unit::NONE, 0.0, 1e12);
/// The range of an orbit's radius, in game units.
pub const RADIUS: Setting = Setting::new("Radius", Unit::NONE, 1e-6, 1e12);
pub const HEADING: Setting = Setting::new("Heading", Unit::DEGREES, -360.0, 360.0);
/// The range of the time at which something happens on a path.
pub const TIME: Setting = Setting::new("Time", Unit::SECONDS, 0.0, 14_400.0);

/// A path that a few numbers describe. Lengths are in game units, and speeds in those per second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParametricPath {
    /// A point that never moves.
    Still { position: DVec3 },
    /// A level straight line, on which the object passes `through` at `time`.
    Line { through: DVec3, time: Seconds, heading: Degrees, speed: f64 },
    /// A level circle, travelled clockwise from the point straight ahead of its centre.
    Orbit { centre: DVec3, radius: f64, speed: f64 },
    /// A jump at `time` from one resting place to another.
    Teleport { from: DVec3, to: DVec3, time: Seconds },
}

impl ParametricPath {
    pub const ORIGIN: Self = Self::Still { position: DVec3::ZERO };

    /// Makes a line from left to right, which passes `distance` ahead of the origin at `time`.
    pub fn fly_by(speed: f64, distance: f64, time: Seconds) -> Self {
        Self::Line { through: DVec3::Y * distance, time, heading: Degrees(90.0), speed }
    }

    pub fn at(&self, now: Seconds) -> MotionState {
        match *self {
            Self::Still { position } => MotionState::at_rest(position),
            Self::Line { through, time, heading, speed } => {
                MotionState { position: through, velocity: direction(heading) * speed }
                    .extrapolate((now - time).0)
            }
            Self::Orbit { centre, radius, speed } => {
                let (sin, cos) = (speed * now.0 / radius).sin_cos();
                MotionState {
                    position: centre + DVec3::new(sin, cos, 0.0) * radius,
                    velocity: DVec3::new(cos, -sin, 0.0) * speed,
                }
            }
            Self::Teleport { from, to, time } => {
                MotionState::at_rest(if now < time { from } else { to })
            }
        }
    }

    pub(super) fn top_speed(&self) -> f64 {
        match *self {
            Self::Still { .. } | Self::Teleport { .. } => 0.0,
            Self::Line { speed, .. } | Self::Orbit { speed, .. } => speed.abs(),
        }
    }

    /// Returns the same path, moved in space.
    pub fn moved(self, by: DVec3) -> Self {
        self.mapped(|point| point + by, 1.0)
    }

    /// Returns the same path, with the pass of a line or the jump of a teleport coming later.
    pub fn delayed(mut self, by: Seconds) -> Self {
        if let Self::Line { time, .. } | Self::Teleport { time, .. } = &mut self {
            *time = *time + by;
        }
        self
    }

    /// Returns the same path with lengths and speeds multiplied by `factor`, as in another unit.
    pub fn scaled(self, factor: f64) -> Self {
        self.mapped(|point| point * factor, factor)
    }

    /// Maps each point by `place` and scales sizes by `factor`, keeping all within their ranges.
    fn mapped(self, place: impl Fn(DVec3) -> DVec3, factor: f64) -> Self {
        let place = |point| place(point).map(|value| COORDINATE.clamp(value));
        let scaled = |speed: f64| SPEED.clamp(speed * factor);
        match self {
            Self::Still { position } => Self::Still { position: place(position) },
            Self::Line { through, time, heading, speed } => {
                Self::Line { through: place(through), time, heading, speed: scaled(speed) }
            }
            Self::Orbit { centre, radius, speed } => Self::Orbit {
                centre: place(centre),
                radius: RADIUS.clamp(radius * factor),
                speed: scaled(speed),
            },
            Self::Teleport { from, to, time } => {
                Self::Teleport { from: place(from), to: place(to), time }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_orbit_is_to_the_right_after_a_quarter_turn() {
        let orbit =
            ParametricPath::Orbit { centre: DVec3::Z, radius: 2.0, speed: std::f64::consts::PI };
        assert!(orbit.at(Seconds(1.0)).position.abs_diff_eq(DVec3::new(2.0, 0.0, 1.0), 1e-12));
    }

    #[test]
    fn a_change_of_unit_scales_lengths_and_speeds_but_not_times() {
        let in_metres = ParametricPath::fly_by(30.0, 10.0, Seconds(2.0));
        assert_eq!(in_metres.scaled(100.0), ParametricPath::fly_by(3000.0, 1000.0, Seconds(2.0)));
    }
}
