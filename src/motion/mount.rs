//! The place of a layer on its vehicle, which turns as the vehicle turns.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::heading::direction;
use super::path::ParametricPath;
use super::route::{Route, Waypoint};
use super::state::MotionState;
use crate::units::{Degrees, Metres, Seconds};

/// On a free path, a vehicle faces away from a point that it tows at this distance, as a car faces
/// away from its rear axle. So it keeps its facing when it stops or reverses, and the jitter of a
/// log cannot spin it round.
pub(super) const WHEELBASE: Metres = Metres(1.0);

/// The vector from a vehicle to one of its layers, over time. A vehicle turns, but never tilts.
#[derive(Clone, Debug)]
pub(super) enum Mount {
    Fixed(DVec3),
    /// The vehicle faces right at time 0, and turns clockwise at `rate` radians per second.
    Circling {
        offset: DVec3,
        rate: f64,
    },
    Steered(Arc<Route>),
}

/// Where a vehicle is at one moment of a free path.
#[derive(Clone, Copy)]
pub(super) struct Fix {
    pub time: f64,
    pub position: DVec3,
    /// The number of cuts that the path has made by then.
    pub segment: usize,
}

impl Mount {
    /// `offset` is in the vehicle's own frame. One that has no heading faces up the stage.
    pub fn on_path(path: ParametricPath, offset: DVec3) -> Self {
        match path {
            ParametricPath::Still { .. } | ParametricPath::Teleport { .. } => Self::Fixed(offset),
            ParametricPath::Line { heading, .. } => {
                Self::Fixed(turned(offset, direction(heading).truncate()))
            }
            ParametricPath::Orbit { radius, speed, .. } => {
                Self::Circling { offset, rate: speed / radius }
            }
        }
    }

    /// Steers along `fixes`, of which there is at least one. `wheelbase` is in game units.
    pub fn steered(fixes: &[Fix], offset: DVec3, wheelbase: f64) -> Self {
        let mut waypoints: Vec<Waypoint> = Vec::with_capacity(fixes.len());
        for segment in fixes.chunk_by(|a, b| a.segment == b.segment) {
            // The layer keeps its place until the very moment of the cut, and then jumps.
            if let Some(&last) = waypoints.last() {
                waypoints.push(Waypoint { time: segment[0].time.next_down(), ..last });
            }
            let places: Vec<_> =
                facings(segment, wheelbase).map(|ahead| turned(offset, ahead)).collect();
            waypoints.extend((0..segment.len()).map(|index| waypoint(segment, &places, index)));
        }
        Self::Steered(Arc::new(Route { waypoints }))
    }

    /// Returns a speed, relative to the vehicle, that the layer never exceeds.
    pub fn speed_bound(&self) -> f64 {
        match self {
            Self::Fixed(_) => 0.0,
            Self::Circling { offset, rate } => offset.length() * rate.abs(),
            Self::Steered(route) => route.speed_bound(),
        }
    }

    pub fn at(&self, time: Seconds) -> MotionState {
        match *self {
            Self::Fixed(place) => MotionState::at_rest(place),
            Self::Circling { offset, rate } => {
                let heading = Degrees(90.0 + (rate * time.0).to_degrees());
                let position = turned(offset, direction(heading).truncate());
                MotionState { position, velocity: position.cross(DVec3::Z) * rate }
            }
            Self::Steered(ref route) => route.at(time.0),
        }
    }
}

/// Turns an offset from a vehicle's frame into the world's. `ahead` is a level unit vector.
fn turned(offset: DVec3, ahead: DVec2) -> DVec3 {
    let right = -ahead.perp();
    (right * offset.x + ahead * offset.y).extend(offset.z)
}

/// Returns the way that a vehicle faces at each fix of one segment, as a level unit vector.
fn facings(segment: &[Fix], wheelbase: f64) -> impl Iterator<Item = DVec2> {
    let fronts = segment.iter().map(|fix| fix.position.truncate());
    let start = segment[0].position.truncate();
    let first_move = fronts.clone().find(|front| front.distance(start) >= wheelbase);
    let mut ahead = first_move.map_or(DVec2::Y, |front| (front - start).normalize());
    let mut rear = start - ahead * wheelbase;
    fronts.map(move |front| {
        ahead = (front - rear).normalize_or(ahead);
        rear = front - ahead * wheelbase;
        ahead
    })
}

/// Gives a place the mean velocity between its neighbours. At an end it has none, so that the layer
/// stays put beyond it.
fn waypoint(segment: &[Fix], places: &[DVec3], index: usize) -> Waypoint {
    let mut state = MotionState::at_rest(places[index]);
    if index > 0 && index + 1 < places.len() {
        let seconds = segment[index + 1].time - segment[index - 1].time;
        state.velocity = (places[index + 1] - places[index - 1]) / seconds;
    }
    Waypoint { time: segment[index].time, state }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Mounts a layer two units behind a vehicle that is at each place in turn, one a second.
    fn trailing(places: impl IntoIterator<Item = (f64, f64, usize)>) -> Mount {
        let fix = |((x, y, segment), second): ((f64, f64, usize), u32)| Fix {
            time: second.into(),
            position: DVec3::new(x, y, 0.0),
            segment,
        };
        let fixes: Vec<_> = places.into_iter().zip(0..).map(fix).collect();
        Mount::steered(&fixes, DVec3::Y * -2.0, 1.0)
    }

    #[test]
    fn a_vehicle_keeps_its_facing_while_it_waits_and_reverses() {
        let mount = trailing([0.0, 0.0, 2.0, 2.0, 2.0, 1.5, 1.0].map(|x| (x, 0.0, 0)));
        for tenths in -10..80 {
            let state = mount.at(Seconds(f64::from(tenths) / 10.0));
            assert_eq!(state, MotionState::at_rest(DVec3::X * -2.0));
        }
    }

    #[test]
    fn a_layer_jumps_with_its_vehicle_and_does_not_sweep_round() {
        let mount = trailing([(0.0, 0.0, 0), (5.0, 0.0, 0), (90.0, 0.0, 1), (90.0, 5.0, 1)]);
        assert_eq!(mount.at(Seconds(1.999)), MotionState::at_rest(DVec3::X * -2.0));
        assert_eq!(mount.at(Seconds(2.0)), MotionState::at_rest(DVec3::Y * -2.0));
    }
}
