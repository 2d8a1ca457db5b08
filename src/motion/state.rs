//! A position together with its velocity.

use glam::DVec3;

/// Where an object is at one moment and how it moves, in game units and game units per second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MotionState {
    pub position: DVec3,
    pub velocity: DVec3,
}

impl MotionState {
    pub(super) fn at_rest(position: DVec3) -> Self {
        Self { position, velocity: DVec3::ZERO }
    }

    /// Returns the state `seconds` later, if the velocity does not change.
    pub(super) fn extrapolate(self, seconds: f64) -> Self {
        Self { position: self.position + self.velocity * seconds, ..self }
    }

    /// Returns the state `elapsed` seconds along the cubic Hermite curve that reaches `end` after
    /// `duration` seconds.
    #[inline]
    pub(super) fn interpolate(self, end: Self, duration: f64, elapsed: f64) -> Self {
        let mean = (end.position - self.position) / duration;
        let quadratic = 3.0 * mean - 2.0 * self.velocity - end.velocity;
        let cubic = self.velocity + end.velocity - 2.0 * mean;
        let t = elapsed / duration;
        Self {
            position: self.position + (self.velocity + (quadratic + cubic * t) * t) * elapsed,
            velocity: self.velocity + (2.0 * quadratic + 3.0 * cubic * t) * t,
        }
    }
}

/// Returns a speed that a cubic never exceeds, from its velocities at both ends and its mean one.
///
/// The cubic's velocity is the mean, plus a share of each end's difference from it. The sizes of
/// those two shares never add up to more than 1.
pub(super) fn cubic_speed_bound(start: DVec3, mean: DVec3, end: DVec3) -> f64 {
    mean.length() + start.distance_squared(mean).max(end.distance_squared(mean)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interpolation_reproduces_a_cubic() {
        let cube = |t: f64| MotionState {
            position: DVec3::X * t.powi(3),
            velocity: DVec3::X * 3.0 * t.powi(2),
        };
        assert_eq!(cube(1.0).interpolate(cube(3.0), 2.0, 0.5), cube(1.5));
    }
}
