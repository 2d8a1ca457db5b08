//! Motion of any kind, which can be sampled at any time, even before the shot or after it.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::boom::Boom;
use super::diagnosis::LogFault;
use super::log::LoggedPath;
use super::mount::{Fix, Mount, WHEELBASE};
use super::path::ParametricPath;
use super::retiming::Retiming;
use super::route::Route;
use super::spline::Spline;
use super::state::MotionState;
use crate::units::Seconds;

/// The motion of an emitter or a listener, as a function of time. It is cheap to clone.
///
/// A *cut* is a moment at which the object jumps instead of moving. The cuts divide a trajectory
/// into continuous *segments*.
#[derive(Clone, Debug)]
pub struct Trajectory {
    course: Course,
    /// The times of the cuts, in rising order, on the course's own clock.
    cuts: Arc<[Seconds]>,
    boom: Option<Boom>,
    mount: Option<Mount>,
    retiming: Retiming,
    translation: DVec3,
}

/// The motion before it is retimed, translated, or given a boom or a mount.
#[derive(Clone, Debug)]
enum Course {
    /// A straight line, kept as its state at one time so that sampling needs no trigonometry.
    Straight {
        path: ParametricPath,
        state: MotionState,
        time: Seconds,
    },
    Parametric(ParametricPath),
    Drawn(Arc<Route>),
    /// A recording, in which a lone step faster than `cut_speed` game units per second is a cut.
    Logged {
        log: Arc<LoggedPath>,
        /// The log without any steps that its physics left in it.
        steadied: Arc<LoggedPath>,
        cut_speed: f64,
    },
}

impl From<ParametricPath> for Trajectory {
    fn from(path: ParametricPath) -> Self {
        match path {
            ParametricPath::Line { time, .. } => {
                Self::new(Course::Straight { path, state: path.at(time), time }, [])
            }
            ParametricPath::Teleport { time, .. } => Self::new(Course::Parametric(path), [time]),
            ParametricPath::Still { .. } | ParametricPath::Orbit { .. } => {
                Self::new(Course::Parametric(path), [])
            }
        }
    }
}

impl From<&Spline> for Trajectory {
    fn from(spline: &Spline) -> Self {
        Self::new(Course::Drawn(Arc::new(spline.route())), [])
    }
}

impl Trajectory {
    fn new(course: Course, cuts: impl IntoIterator<Item = Seconds>) -> Self {
        Self {
            course,
            cuts: cuts.into_iter().collect(),
            boom: None,
            mount: None,
            retiming: Retiming::NONE,
            translation: DVec3::ZERO,
        }
    }

    /// Follows a log. A lone step faster than `cut_speed`, in game units per second, is a cut.
    pub fn logged(log: &Arc<LoggedPath>, cut_speed: f64) -> Self {
        let steadied = log.steadied();
        // The audio thread may be the first to sample either of them, and it must not allocate.
        log.prepare();
        steadied.prepare();
        let course = Course::Logged { log: log.clone(), steadied: steadied.clone(), cut_speed };
        Self::new(course, steadied.cuts(cut_speed))
    }

    /// Returns the trajectory of a camera that this object carries on `boom`.
    pub fn on_boom(self, boom: Boom) -> Self {
        Self { boom: Some(boom), ..self }
    }

    /// Returns the trajectory of a layer that this vehicle carries.
    ///
    /// `offset` is in game units and in the vehicle's own frame: x to its right, y ahead and z up.
    pub fn carrying(self, offset: DVec3, units_per_metre: f64) -> Self {
        let steered = |times: &mut dyn Iterator<Item = f64>| {
            let fixes: Vec<_> = times.map(|time| self.fix_at(time)).collect();
            Mount::steered(&fixes, offset, WHEELBASE.0 * units_per_metre)
        };
        let mount = match &self.course {
            _ if offset.truncate() == DVec2::ZERO => Mount::Fixed(offset),
            Course::Straight { path, .. } | Course::Parametric(path) => {
                Mount::on_path(*path, offset)
            }
            Course::Drawn(route) => steered(&mut route.waypoints.iter().map(|point| point.time)),
            Course::Logged { log, .. } => steered(&mut log.samples.iter().map(|row| row.time)),
        };
        Self { mount: Some(mount), ..self }
    }

    fn fix_at(&self, course_time: f64) -> Fix {
        Fix {
            time: course_time,
            position: self.at_course_time(Seconds(course_time)).position,
            segment: self.cuts.partition_point(|cut| cut.0 <= course_time),
        }
    }

    /// Moves the whole trajectory in space.
    pub fn shift(&mut self, by: DVec3) {
        self.translation += by;
    }

    /// Moves or stretches the whole trajectory in time.
    pub fn retime(&mut self, by: Retiming) {
        self.retiming = self.retiming.then(by);
    }

    pub fn at(&self, time: Seconds) -> MotionState {
        self.at_course_time(self.retiming.old_time(time))
    }

    /// Returns a speed that the motion never exceeds, without sampling it. It may be far too high.
    pub(crate) fn speed_bound(&self) -> f64 {
        let own = match &self.course {
            Course::Straight { path, .. } | Course::Parametric(path) => path.top_speed(),
            Course::Drawn(route) => route.speed_bound(),
            Course::Logged { steadied, cut_speed, .. } => steadied.speed_bound(*cut_speed),
        };
        let mount = self.mount.as_ref().map_or(0.0, Mount::speed_bound);
        let boom = self.boom.map_or(0.0, |boom| boom.camera(Seconds(0.0)).velocity.length());
        (own + mount + boom) * self.retiming.pace
    }

    /// Returns the state as a game reads it from frame to frame, with the steps that a log may have.
    pub(crate) fn as_logged_at(&self, time: Seconds) -> MotionState {
        let Course::Logged { log, cut_speed, .. } = &self.course else { return self.at(time) };
        let time = self.retiming.old_time(time);
        self.placed(log.at(time.0, *cut_speed), time)
    }

    fn at_course_time(&self, time: Seconds) -> MotionState {
        let own = match &self.course {
            Course::Straight { state, time: then, .. } => state.extrapolate((time - *then).0),
            Course::Parametric(path) => path.at(time),
            Course::Drawn(route) => route.at(time.0),
            Course::Logged { steadied, cut_speed, .. } => steadied.at(time.0, *cut_speed),
        };
        // Most paths are played as they are, and a render samples them millions of times.
        let is_plain = self.mount.is_none()
            && self.boom.is_none()
            && self.translation == DVec3::ZERO
            && self.retiming.pace == 1.0;
        if is_plain { own } else { self.placed(own, time) }
    }

    /// Applies the mount, the boom, the translation and the pace to the course's own state.
    fn placed(&self, mut own: MotionState, time: Seconds) -> MotionState {
        if let Some(mount) = &self.mount {
            let place = mount.at(time);
            own.position += place.position;
            own.velocity += place.velocity;
        }
        let camera = self.boom.map(|boom| boom.camera(time)).unwrap_or_default();
        MotionState {
            position: own.position + camera.position + self.translation,
            velocity: (own.velocity + camera.velocity) * self.retiming.pace,
        }
    }

    /// Returns the times at which the object jumps instead of moving.
    pub fn cuts(&self) -> impl DoubleEndedIterator<Item = Seconds> {
        self.cuts.iter().map(|&cut| self.retiming.new_time(cut))
    }

    /// Returns what would make a game chirp or warble, at the times of the course's own clock.
    pub(crate) fn faults(&self) -> Vec<(Seconds, LogFault)> {
        match &self.course {
            Course::Logged { log, cut_speed, .. } => log.faults(*cut_speed),
            Course::Parametric(ParametricPath::Teleport { from, to, time }) => {
                vec![(*time, LogFault::Teleport { distance: from.distance(*to) })]
            }
            _ => Vec::new(),
        }
    }

    /// Returns the index of the segment at `time`, which is the number of cuts made by then.
    pub fn segment_at(&self, time: Seconds) -> usize {
        let time = self.retiming.old_time(time);
        self.cuts.partition_point(|&cut| cut <= time)
    }

    /// Returns the state at `time` as if the segment at `anchor` went straight on past its cuts.
    pub fn on_segment(&self, anchor: Seconds, time: Seconds) -> MotionState {
        if self.cuts.is_empty() {
            return self.at(time);
        }
        let (before, after) = self.cuts.split_at(self.segment_at(anchor));
        let start = before.last().map_or(f64::NEG_INFINITY, |cut| cut.0);
        let end = after.first().map_or(f64::INFINITY, |cut| cut.0.next_down());
        let time = self.retiming.old_time(time).0;
        let nearest = time.min(end).max(start);
        self.at_course_time(Seconds(nearest)).extrapolate((time - nearest) / self.retiming.pace)
    }

    /// Returns the time of a log's row, counted from 0, or `None` if this follows no log.
    /// Rows past the last one are taken to follow `interval` apart.
    pub(crate) fn row_time(&self, row: u64, interval: Seconds) -> Option<Seconds> {
        /// Makes each row slightly late, so that rounding cannot put it before its own cut.
        const MARGIN: f64 = 1e-10;
        let Course::Logged { log, .. } = &self.course else { return None };
        let last = row.min(log.samples.len() as u64 - 1);
        let time = self.retiming.new_time(Seconds(log.samples[last as usize].time + MARGIN));
        Some(time + interval * (row - last) as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_segment_goes_on_past_its_cut() {
        let jump = ParametricPath::Teleport { from: DVec3::X, to: DVec3::Y, time: Seconds(1.0) };
        let trajectory = Trajectory::from(jump);
        assert_eq!(trajectory.on_segment(Seconds(0.5), Seconds(2.0)).position, DVec3::X);
        assert_eq!(trajectory.on_segment(Seconds(1.0), Seconds(0.0)).position, DVec3::Y);
    }

    #[test]
    fn a_faster_pace_raises_the_speed() {
        let mut trajectory = Trajectory::from(ParametricPath::fly_by(10.0, 0.0, Seconds(2.0)));
        trajectory.retime(Retiming::paced(3.0, Seconds(2.0)));
        let expected = MotionState { position: DVec3::X * 30.0, velocity: DVec3::X * 30.0 };
        assert_eq!(trajectory.at(Seconds(3.0)), expected);
    }
}
