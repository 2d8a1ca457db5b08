//! Choosing the part of the world that the stage shows.

use glam::DVec3;

use crate::motion::{ParametricPath, Trajectory};
use crate::project::{Motion, Shot};
use crate::ui::state::View;
use crate::ui::widgets::map::Viewport;
use crate::units::Seconds;

/// The paths are looked at in this many steps over the shot.
const STEPS: u32 = 200;
const MIN_RADIUS_IN_METRES: f64 = 30.0;
/// The radius is this many times the distance of the furthest thing that must be shown.
const MARGIN: f64 = 1.2;

/// Returns a viewport around the listener, wide enough to show how each emitter passes it.
pub fn viewport(view: &View, shot: &Shot, listener: &Trajectory, whole_path: bool) -> Viewport {
    let times = || (0..=STEPS).map(|step| shot.duration * (f64::from(step) / f64::from(STEPS)));
    let centre = listener.at(shot.duration * 0.5).position;
    let miss_distance = |emitter: &Trajectory| {
        let distance =
            |time: Seconds| emitter.at(time).position.distance(listener.at(time).position);
        times().map(distance).fold(f64::INFINITY, f64::min)
    };
    let furthest = |party: &Trajectory| {
        times().map(|time| party.at(time).position.distance(centre)).fold(0.0, f64::max)
    };
    let emitters = view.shot_preview.emitters.iter().map(|(_, trajectory)| trajectory);
    let mut radius = emitters.clone().chain([listener]).map(furthest).fold(0.0, f64::max) * MARGIN;
    let needs_whole_path = matches!(
        shot.listener.motion,
        Motion::Path(ParametricPath::Teleport { .. }) | Motion::Drawn(_)
    );
    if !whole_path && !needs_whole_path {
        radius = radius.min(emitters.map(miss_distance).fold(0.0, f64::max) * 4.0);
    }
    // Every point of a drawn path must be in view, so that it can be dragged.
    for emitter in shot.emitters.values() {
        if let Motion::Drawn(spline) = &emitter.motion {
            let distances =
                spline.knots().iter().map(|knot| knot.position.distance(centre) * MARGIN);
            radius = distances.fold(radius, f64::max);
        }
    }
    Viewport {
        centre,
        radius: radius.max(MIN_RADIUS_IN_METRES * view.project.world.units_per_metre),
    }
}

/// Returns how far the view is shifted at `now`, to keep up with a listener that travels.
pub fn offset(shot: &Shot, listener: &Trajectory, now: Seconds, whole_path: bool) -> DVec3 {
    let stays_in_view = matches!(
        shot.listener.motion,
        Motion::Path(ParametricPath::Teleport { .. } | ParametricPath::Orbit { .. })
            | Motion::Drawn(_)
    );
    if whole_path || stays_in_view {
        return DVec3::ZERO;
    }
    listener.at(now).position - listener.at(shot.duration * 0.5).position
}
