//! A drawn path with its timing worked out.

use super::state::{MotionState, cubic_speed_bound};

/// An exact state on a route, and its time in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub time: f64,
    pub state: MotionState,
}

/// Waypoints joined by cubics in time. Beyond its ends, a route goes straight on.
#[derive(Debug)]
pub(super) struct Route {
    /// There is at least one, and their times rise.
    pub waypoints: Vec<Waypoint>,
}

impl Route {
    /// Returns a speed that the motion never exceeds.
    pub fn speed_bound(&self) -> f64 {
        let leg_bounds = self.waypoints.array_windows().map(|[from, to]| {
            let mean = (to.state.position - from.state.position) / (to.time - from.time);
            cubic_speed_bound(from.state.velocity, mean, to.state.velocity)
        });
        leg_bounds.fold(self.waypoints[0].state.velocity.length(), f64::max)
    }

    pub fn at(&self, time: f64) -> MotionState {
        let passed = self.waypoints.partition_point(|waypoint| waypoint.time <= time);
        let index = passed.saturating_sub(1);
        let from = self.waypoints[index];
        let elapsed = time - from.time;
        match self.waypoints.get(index + 1) {
            Some(to) if elapsed > 0.0 => {
                from.state.interpolate(to.state, to.time - from.time, elapsed)
            }
            _ => from.state.extrapolate(elapsed),
        }
    }
}
