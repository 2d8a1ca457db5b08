//! True propagation: what is heard now left the emitter earlier, from somewhere else.

use glam::DVec3;

use crate::motion::MotionState;
use crate::units::Seconds;

/// The search ends at a step of this many seconds. Newton's method squares the error, so that
/// last step leaves far less.
const TOLERANCE: f64 = 1e-8;
const MAX_ITERATIONS: usize = 64;

/// The straight line along which a sound has reached the listener.
pub(super) struct Ray {
    pub emission_time: Seconds,
    /// The vector from the listener to where the emitter then was, in game units.
    pub offset: DVec3,
    /// The emitter's speed toward the listener at that time, in game units per second.
    pub emitter_speed: f64,
}

/// Solves `sound_speed·(heard − e) = distance(emitter at e, listener)` for the time of emission
/// `e`, by Newton's method within a shrinking bracket. `guess` must not be later than `heard`.
///
/// Returns `None` if the search runs away, as it does ahead of a supersonic emitter.
pub(super) fn trace_ray(
    emitter_at: impl Fn(Seconds) -> MotionState,
    listener: DVec3,
    heard: Seconds,
    guess: Seconds,
    sound_speed: f64,
) -> Option<Ray> {
    let mut too_early = f64::NEG_INFINITY;
    let mut too_late = heard.0;
    let mut time = guess.0;
    let mut offset = DVec3::ZERO;
    let mut emitter_speed = 0.0;
    for _ in 0..MAX_ITERATIONS {
        let emitter = emitter_at(Seconds(time));
        offset = emitter.position - listener;
        let distance = offset.length().max(f64::MIN_POSITIVE);
        emitter_speed = -emitter.velocity.dot(offset) / distance;
        let overshoot = sound_speed * (heard.0 - time) - distance;
        if overshoot > 0.0 {
            too_early = time;
        } else {
            too_late = time;
        }
        let step = overshoot / (sound_speed - emitter_speed).max(1e-3 * sound_speed);
        time += step;
        if step.abs() < TOLERANCE {
            break;
        }
        if time <= too_early || time >= too_late {
            time = too_early.midpoint(too_late);
        }
    }
    let ray = Ray { emission_time: Seconds(time), offset, emitter_speed };
    (offset.is_finite() && emitter_speed.is_finite()).then_some(ray)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_head_on_approach_matches_the_closed_form() {
        let emitter_at = |time: Seconds| MotionState {
            position: DVec3::Y * (1000.0 - 300.0 * time.0),
            velocity: DVec3::Y * -300.0,
        };
        // 340·(3 − e) = 1000 − 300·e, so e is 0.5.
        let ray = trace_ray(emitter_at, DVec3::ZERO, Seconds(3.0), Seconds(3.0), 340.0).unwrap();
        assert!((ray.emission_time.0 - 0.5).abs() < 1e-12);
        assert!(ray.offset.abs_diff_eq(DVec3::Y * 850.0, 1e-6));
        assert!((ray.emitter_speed - 300.0).abs() < 1e-9);
    }
}
