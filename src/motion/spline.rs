//! Drawn paths: a smooth line through knots, with a speed at each.

use glam::DVec3;

use super::path::{COORDINATE, SPEED};
use super::route::{Route, Waypoint};
use super::state::MotionState;
use crate::units::{Seconds, round_to};

/// Cubics in time between this many waypoints keep the speed within 0.01 % around a right angle.
const WAYPOINTS_PER_LEG: u32 = 48;

/// A point that a drawn path goes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub position: DVec3,
    /// The speed here, in game units per second. Acceleration is constant from knot to knot.
    pub speed: f64,
}

/// A drawn path. An object that follows it goes straight on beyond its ends, and stops for good
/// between two knots that both have no speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Spline {
    /// There are from two to [`Self::MAX_KNOTS`].
    knots: Vec<Knot>,
    /// The time at which the object is at the first knot.
    pub start: Seconds,
}

impl Spline {
    pub const MAX_KNOTS: usize = 1000;

    /// Fails unless there are from two to [`Self::MAX_KNOTS`] knots.
    pub fn new(knots: Vec<Knot>, start: Seconds) -> Result<Self, KnotCountError> {
        let count = knots.len();
        if !(2..=Self::MAX_KNOTS).contains(&count) {
            return Err(KnotCountError { count });
        }
        Ok(Self { knots, start })
    }

    pub fn knots(&self) -> &[Knot] {
        &self.knots
    }

    pub fn knots_mut(&mut self) -> &mut [Knot] {
        &mut self.knots
    }

    /// Adds a knot where it lengthens the path least, at the height and speed of its neighbours.
    /// Returns its index, or `None` if the path is full.
    pub fn insert(&mut self, place: DVec3) -> Option<usize> {
        let count = self.knots.len();
        let distance_to = |knot: Knot| knot.position.truncate().distance(place.truncate());
        let detour = |index: usize| match self.neighbours_of_gap(index) {
            [end, _] if index == 0 || index == count => distance_to(end),
            [from, to] => {
                let direct = (to.position - from.position).truncate().length();
                distance_to(from) + distance_to(to) - direct
            }
        };
        let index = (0..=count).min_by(|&a, &b| detour(a).total_cmp(&detour(b)))?;
        let [from, to] = self.neighbours_of_gap(index);
        self.insert_at(index, place.with_z(from.position.z.midpoint(to.position.z)))
    }

    /// Adds a knot halfway from knot `index` to the next. After the last knot, it repeats the last
    /// leg. Returns the new knot's index, or `None` if the path is full.
    pub fn insert_after(&mut self, index: usize) -> Option<usize> {
        let position = match self.leg(index) {
            Some(leg) => leg.at(0.5).position,
            None => 2.0 * self.knots.get(index)?.position - self.knots[index - 1].position,
        };
        self.insert_at(index + 1, position)
    }

    fn insert_at(&mut self, index: usize, position: DVec3) -> Option<usize> {
        if self.knots.len() >= Self::MAX_KNOTS {
            return None;
        }
        let [from, to] = self.neighbours_of_gap(index);
        let position = position.map(|value| COORDINATE.clamp(round_to(value, 3)));
        self.knots.insert(index, Knot { position, speed: from.speed.midpoint(to.speed) });
        Some(index)
    }

    /// Returns the knots on each side of a new one at `index`. At an end, both are the end knot.
    fn neighbours_of_gap(&self, index: usize) -> [Knot; 2] {
        [self.knots[index.saturating_sub(1)], self.knots[index.min(self.knots.len() - 1)]]
    }

    /// Removes a knot, unless only two are left.
    pub fn remove(&mut self, index: usize) {
        if self.knots.len() > 2 && index < self.knots.len() {
            self.knots.remove(index);
        }
    }

    /// Moves the knot with the index `only`, or all knots if that is `None`.
    pub fn shift(&mut self, only: Option<usize>, by: DVec3) {
        for (index, knot) in self.knots.iter_mut().enumerate() {
            if only.is_none_or(|only| only == index) {
                knot.position = (knot.position + by).map(|value| COORDINATE.clamp(value));
            }
        }
    }

    /// Multiplies all positions and speeds by `factor`, as a change of unit does.
    pub fn scale(&mut self, factor: f64) {
        for knot in &mut self.knots {
            knot.position = knot.position.map(|value| COORDINATE.clamp(value * factor));
            knot.speed = SPEED.clamp(knot.speed * factor);
        }
    }

    /// Returns the acceleration from knot `index` to the next, in game units per second squared.
    pub fn acceleration(&self, index: usize) -> Option<f64> {
        let leg = self.leg(index)?;
        Some((leg.to.speed.powi(2) - leg.from.speed.powi(2)) / (2.0 * leg.length()?))
    }

    /// Sets the acceleration after knot `index` by changing the next knot's speed.
    /// Braking ends at a standstill.
    pub fn set_acceleration(&mut self, index: usize, acceleration: f64) {
        if let Some(leg) = self.leg(index)
            && let Some(length) = leg.length()
        {
            let squared = leg.from.speed.powi(2) + 2.0 * acceleration * length;
            self.knots[index + 1].speed = SPEED.clamp(squared.max(0.0).sqrt());
        }
    }

    /// Returns the time at which the object reaches knot `index`, if it ever does.
    pub fn arrival(&self, index: usize) -> Option<Seconds> {
        let leg_seconds = |leg: Leg| Some(2.0 * leg.length()? / (leg.from.speed + leg.to.speed));
        let seconds: f64 = self.legs().take(index).filter_map(leg_seconds).sum();
        seconds.is_finite().then(|| self.start + Seconds(seconds))
    }

    /// Returns points along the whole line, whether or not the shot is long enough to travel it.
    pub fn outline(&self) -> impl Iterator<Item = DVec3> {
        self.legs()
            .flat_map(|leg| (0..=16).map(move |step| leg.at(f64::from(step) / 16.0).position))
    }

    /// Works out when the object is where.
    pub(super) fn route(&self) -> Route {
        let mut waypoints: Vec<Waypoint> = Vec::new();
        let mut time = self.start.0;
        for leg in self.legs() {
            let Some(length) = leg.length() else { continue };
            let from = leg.from.speed;
            let to = leg.to.speed;
            if !(length / (from + to)).is_finite() {
                break;
            }
            let departure = time;
            for Station { share, distance } in leg.stations() {
                let squared = from * from + (to * to - from * from) * distance / length;
                let speed = squared.max(0.0).sqrt();
                let elapsed = if distance > 0.0 { 2.0 * distance / (from + speed) } else { 0.0 };
                time = departure + elapsed;
                if waypoints.last().is_none_or(|last| time - last.time > 1e-9) {
                    let mut state = leg.at(share);
                    state.velocity = state.velocity.normalize_or_zero() * speed;
                    waypoints.push(Waypoint { time, state });
                }
            }
        }
        if waypoints.is_empty() {
            waypoints.push(Waypoint { time, state: MotionState::at_rest(self.knots[0].position) });
        }
        Route { waypoints }
    }

    fn legs(&self) -> impl Iterator<Item = Leg> {
        (0..self.knots.len()).filter_map(|index| self.leg(index))
    }

    fn leg(&self, index: usize) -> Option<Leg> {
        let from = *self.knots.get(index)?;
        let to = *self.knots.get(index + 1)?;
        let chord = from.position.distance(to.position);
        Some(Leg { from, to, tangents: [index, index + 1].map(|knot| self.tangent(knot) * chord) })
    }

    /// Returns the unit tangent at a knot. It lies halfway between the directions in and out, so
    /// that a short leg beside a long one cannot loop.
    fn tangent(&self, index: usize) -> DVec3 {
        let here = self.knots[index].position;
        let toward = |knot: &Knot| (knot.position - here).try_normalize();
        let backward = self.knots[..index].iter().rev().find_map(toward).unwrap_or_default();
        let forward = self.knots[index..].iter().find_map(toward).unwrap_or_default();
        (forward - backward).try_normalize().unwrap_or_else(|| forward.cross(DVec3::Z))
    }
}

/// A drawn path was given too few knots, or too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a drawn path has from 2 to {max} points, not {count}", max = Spline::MAX_KNOTS)]
pub struct KnotCountError {
    pub count: usize,
}

/// The cubic from one knot to the next.
#[derive(Clone, Copy)]
struct Leg {
    from: Knot,
    to: Knot,
    tangents: [DVec3; 2],
}

/// A place on a leg.
struct Station {
    /// The cubic's parameter, from 0 to 1.
    share: f64,
    /// The distance along the line from the leg's start.
    distance: f64,
}

impl Leg {
    /// Evaluates the cubic. The velocity is the derivative by `share`, not by time.
    fn at(self, share: f64) -> MotionState {
        let start = MotionState { position: self.from.position, velocity: self.tangents[0] };
        let end = MotionState { position: self.to.position, velocity: self.tangents[1] };
        start.interpolate(end, 1.0, share)
    }

    /// Returns the length along the line, or `None` if both knots are at the same place.
    fn length(self) -> Option<f64> {
        let length = self.stations().last()?.distance;
        (length > 1e-9).then_some(length)
    }

    /// Returns stations at even shares from 0 to 1, measured by Simpson's rule.
    fn stations(self) -> impl Iterator<Item = Station> {
        let step = 1.0 / f64::from(WAYPOINTS_PER_LEG);
        let pace = move |share| self.at(share).velocity.length();
        let mut distance = 0.0;
        (0..=WAYPOINTS_PER_LEG).map(move |index| {
            let share = f64::from(index) * step;
            let station = Station { share, distance };
            distance +=
                step * (pace(share) + 4.0 * pace(share + step / 2.0) + pace(share + step)) / 6.0;
            station
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn straight(speeds: [f64; 2]) -> Spline {
        let from = Knot { position: DVec3::ZERO, speed: speeds[0] };
        let to = Knot { position: DVec3::X * 100.0, speed: speeds[1] };
        Spline::new(vec![from, to], Seconds(1.0)).unwrap()
    }

    #[test]
    fn a_standing_start_follows_half_a_t_squared() {
        let spline = straight([0.0, 20.0]);
        assert!((spline.acceleration(0).unwrap() - 2.0).abs() < 1e-9);
        assert!((spline.arrival(1).unwrap().0 - 11.0).abs() < 1e-9);
        assert!((spline.route().at(4.0).position.x - 9.0).abs() < 1e-9);
    }

    #[test]
    fn a_leg_without_speed_is_never_travelled() {
        let spline = straight([0.0, 0.0]);
        assert_eq!(spline.arrival(1), None);
        assert_eq!(spline.route().at(50.0), MotionState::default());
    }

    #[test]
    fn a_new_knot_goes_where_the_detour_is_least() {
        let mut spline = straight([10.0, 20.0]);
        assert_eq!(spline.insert(DVec3::new(40.0, 5.0, 0.0)), Some(1));
        assert_eq!(spline.knots()[1].speed, 15.0);
        assert_eq!(spline.insert(DVec3::X * 150.0), Some(3));
    }

    #[test]
    fn too_few_knots_are_refused_with_their_count() {
        let error = Spline::new(Vec::new(), Seconds(0.0)).unwrap_err();
        assert_eq!(error.to_string(), "a drawn path has from 2 to 1000 points, not 0");
    }
}
