//! A camera that swings around its character.

use glam::DVec3;

use super::heading::direction;
use super::retiming::Retiming;
use super::state::MotionState;
use crate::units::{Degrees, Seconds};

/// A camera arm, which holds the camera behind its character and points it at the character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Boom {
    /// The heading along which the camera looks at time 0.
    pub facing: Degrees,
    /// The distance from the character to the camera, in game units.
    pub length: f64,
    /// How fast the arm turns, in degrees per second clockwise.
    pub swing: f64,
}

impl Boom {
    /// Makes an arm that has no length and never turns, so that the character itself listens.
    pub fn fixed(facing: Degrees) -> Self {
        Self { facing, ..Self::default() }
    }

    pub fn facing_at(&self, time: Seconds) -> Degrees {
        self.facing + Degrees(self.swing * time.0)
    }

    /// Returns the camera's position and velocity relative to the character.
    pub fn camera(&self, time: Seconds) -> MotionState {
        let position = direction(self.facing_at(time)) * -self.length;
        MotionState { position, velocity: position.cross(DVec3::Z) * self.swing.to_radians() }
    }

    /// Returns the same swing on another clock.
    pub fn retimed(self, retiming: Retiming) -> Self {
        Self { facing: self.facing_at(retiming.offset), swing: self.swing * retiming.pace, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_that_faces_right_is_on_the_left_and_moves_ahead() {
        let boom = Boom { facing: Degrees(0.0), length: 4.0, swing: 90.0 };
        let camera = boom.camera(Seconds(1.0));
        assert_eq!(camera.position, DVec3::X * -4.0);
        assert!(camera.velocity.abs_diff_eq(DVec3::Y * std::f64::consts::TAU, 1e-12));
    }
}
