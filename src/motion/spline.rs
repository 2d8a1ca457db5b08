//! Drawn paths: a smooth line through knots, with a speed at each.

use glam::DVec3;

use super::{COORDINATE, SPEED, State};
use crate::units::{Seconds, round_to};

/// Cubics in time between this many exact states keep the speed within 0.01 % around a right angle.
const STATES_PER_LEG: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub position: DVec3,
    /// Game units per second. The acceleration from one knot to the next is constant.
    pub speed: f64,
}

/// Beyond its ends it goes straight on. Between two knots without speed it stops for good.
#[derive(Clone, Debug, PartialEq)]
pub struct Spline {
    /// From two to [`Self::MAX_KNOTS`].
    knots: Vec<Knot>,
    /// When it is at the first knot.
    pub start: Seconds,
}

impl Spline {
    pub const MAX_KNOTS: usize = 1000;

    pub fn new(knots: Vec<Knot>, start: Seconds) -> Result<Self, String> {
        if (2..=Self::MAX_KNOTS).contains(&knots.len()) {
            Ok(Self { knots, start })
        } else {
            Err(format!(
                "a drawn path has from 2 to {} points, not {}",
                Self::MAX_KNOTS,
                knots.len()
            ))
        }
    }

    pub fn knots(&self) -> &[Knot] {
        &self.knots
    }

    pub fn knots_mut(&mut self) -> &mut [Knot] {
        &mut self.knots
    }

    /// Adds a knot where it lengthens the path least, at the height and speed of its neighbours.
    /// Returns its index.
    pub fn insert(&mut self, place: DVec3) -> Option<usize> {
        let count = self.knots.len();
        let neighbours =
            |index: usize| [index.saturating_sub(1), index.min(count - 1)].map(|at| self.knots[at]);
        let reach = |knot: Knot| knot.position.truncate().distance(place.truncate());
        let detour = |index: usize| match neighbours(index) {
            [end, _] if index == 0 || index == count => reach(end),
            [from, to] => {
                reach(from) + reach(to) - (to.position - from.position).truncate().length()
            }
        };
        let index = (0..=count).min_by(|&a, &b| detour(a).total_cmp(&detour(b)))?;
        let [from, to] = neighbours(index);
        self.insert_at(index, place.with_z(from.position.z.midpoint(to.position.z)))
    }

    /// Halfway to the next knot, or after the last, as far on again.
    pub fn insert_after(&mut self, index: usize) -> Option<usize> {
        let beyond =
            || Some(2.0 * self.knots.get(index)?.position - self.knots[index - 1].position);
        let position = self.leg(index).map(|leg| leg.at(0.5).position).or_else(beyond)?;
        self.insert_at(index + 1, position)
    }

    fn insert_at(&mut self, index: usize, position: DVec3) -> Option<usize> {
        let count = Some(self.knots.len()).filter(|&count| count < Self::MAX_KNOTS)?;
        let speed = self.knots[index.saturating_sub(1)]
            .speed
            .midpoint(self.knots[index.min(count - 1)].speed);
        let position = position.map(|value| COORDINATE.clamp(round_to(value, 3)));
        self.knots.insert(index, Knot { position, speed });
        Some(index)
    }

    /// Never one of the last two.
    pub fn remove(&mut self, index: usize) {
        if self.knots.len() > 2 && index < self.knots.len() {
            self.knots.remove(index);
        }
    }

    /// Shifts one knot, or with `None` all.
    pub fn shift(&mut self, only: Option<usize>, by: DVec3) {
        for (_, knot) in
            self.knots.iter_mut().enumerate().filter(|(at, _)| only.is_none_or(|it| it == *at))
        {
            knot.position = (knot.position + by).map(|value| COORDINATE.clamp(value));
        }
    }

    /// Into a unit of which `factor` make one of the present.
    pub fn scale(&mut self, factor: f64) {
        for knot in &mut self.knots {
            knot.position = knot.position.map(|value| COORDINATE.clamp(value * factor));
            knot.speed = SPEED.clamp(knot.speed * factor);
        }
    }

    /// From knot `index` to the next, in game units per second squared.
    pub fn acceleration(&self, index: usize) -> Option<f64> {
        let (leg, length) = self.measured_leg(index)?;
        Some((leg.to.speed.powi(2) - leg.from.speed.powi(2)) / (2.0 * length))
    }

    /// By changing the next knot's speed. Braking ends at a standstill.
    pub fn set_acceleration(&mut self, index: usize, acceleration: f64) {
        if let Some((leg, length)) = self.measured_leg(index) {
            let squared = leg.from.speed.powi(2) + 2.0 * acceleration * length;
            self.knots[index + 1].speed = SPEED.clamp(squared.max(0.0).sqrt());
        }
    }

    /// When it reaches knot `index`, if it ever does.
    pub fn arrival(&self, index: usize) -> Option<Seconds> {
        let seconds: f64 = (0..index)
            .filter_map(|leg| self.measured_leg(leg))
            .map(|(leg, length)| 2.0 * length / (leg.from.speed + leg.to.speed))
            .sum();
        seconds.is_finite().then(|| self.start + Seconds(seconds))
    }

    /// The line from each knot to the next, whether or not the shot is long enough to travel it.
    pub fn outline(&self) -> impl Iterator<Item = DVec3> {
        let legs = (0..self.knots.len()).filter_map(|index| self.leg(index));
        legs.flat_map(|leg| (0..=16).map(move |step| leg.at(f64::from(step) / 16.0).position))
    }

    pub(super) fn route(&self) -> Route {
        let first = State { position: self.knots[0].position, velocity: DVec3::ZERO };
        let (mut states, mut clock) = (Vec::<(f64, State)>::new(), self.start.0);
        for (leg, length) in (0..self.knots.len()).filter_map(|index| self.measured_leg(index)) {
            let (from, to) = (leg.from.speed, leg.to.speed);
            if !(length / (from + to)).is_finite() {
                break;
            }
            let set_off = clock;
            for (share, covered) in leg.distances() {
                let speed =
                    (from * from + (to * to - from * from) * covered / length).max(0.0).sqrt();
                clock =
                    if covered > 0.0 { set_off + 2.0 * covered / (from + speed) } else { set_off };
                let State { position, velocity } = leg.at(share);
                if states.last().is_none_or(|last| clock - last.0 > 1e-9) {
                    states.push((
                        clock,
                        State { position, velocity: velocity.normalize_or_zero() * speed },
                    ));
                }
            }
        }
        Route(if states.is_empty() { vec![(clock, first)] } else { states })
    }

    fn measured_leg(&self, index: usize) -> Option<(Leg, f64)> {
        let leg = self.leg(index)?;
        Some((leg, leg.distances().last()?.1)).filter(|(_, length)| *length > 1e-9)
    }

    fn leg(&self, index: usize) -> Option<Leg> {
        let (from, to) = (*self.knots.get(index)?, *self.knots.get(index + 1)?);
        let chord = from.position.distance(to.position);
        Some(Leg { from, to, tangents: [index, index + 1].map(|at| self.heading(at) * chord) })
    }

    /// Halfway between the ways in and out, so that a short leg beside a long one cannot loop.
    fn heading(&self, index: usize) -> DVec3 {
        let here = self.knots[index].position;
        let toward = |knot: &Knot| (knot.position - here).try_normalize();
        let back = self.knots[..index].iter().rev().find_map(toward).unwrap_or_default();
        let on = self.knots[index..].iter().find_map(toward).unwrap_or_default();
        (on - back).try_normalize().unwrap_or_else(|| on.cross(DVec3::Z))
    }
}

#[derive(Clone, Copy)]
struct Leg {
    from: Knot,
    to: Knot,
    tangents: [DVec3; 2],
}

impl Leg {
    /// The velocity is per whole leg.
    fn at(self, share: f64) -> State {
        let end = |knot: Knot, velocity| State { position: knot.position, velocity };
        end(self.from, self.tangents[0]).toward(end(self.to, self.tangents[1]), 1.0, share)
    }

    /// Even shares from 0 to 1, each with the distance along the line so far, by Simpson's rule.
    fn distances(self) -> impl Iterator<Item = (f64, f64)> {
        let step = 1.0 / f64::from(STATES_PER_LEG);
        let pace = move |share| self.at(share).velocity.length();
        (0..=STATES_PER_LEG).scan(0.0, move |covered, index| {
            let (share, before) = (f64::from(index) * step, *covered);
            *covered +=
                step * (pace(share) + 4.0 * pace(share + step / 2.0) + pace(share + step)) / 6.0;
            Some((share, before))
        })
    }
}

/// A spline's states, at least one, in rising seconds.
#[derive(Debug)]
pub(super) struct Route(Vec<(f64, State)>);

impl Route {
    pub fn at(&self, time: f64) -> State {
        let index = self.0.partition_point(|(then, _)| *then <= time).saturating_sub(1);
        let (then, state) = self.0[index];
        match self.0.get(index + 1) {
            Some(&(next, end)) if time > then => state.toward(end, next - then, time - then),
            _ => state.coasted(time - then),
        }
    }
}
