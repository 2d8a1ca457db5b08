//! Maps profiles and curves.

use super::invalid::Invalid;
use super::schema;
use crate::curve::{Caps, Curve, Domain, PITCH, Point};
use crate::doppler::{Profile, Smoothing};
use crate::entity::Id;

pub fn store_profile(id: Id<Profile>, profile: &Profile) -> schema::Profile {
    schema::Profile {
        id: id.to_string(),
        name: profile.name.clone(),
        target: profile.target.into(),
        parameter: profile.parameter.clone(),
        wwise_object: profile.wwise_object.clone(),
        intensity: profile.intensity,
        intensity_rule: profile.intensity_rule.into(),
        velocity: profile.velocity.into(),
        update_rate: profile.update_rate.0,
        jump_guard: profile.jump_guard,
        guard_speed: profile.guard_speed.map(|speed| speed.0),
        near_radius: profile.near_radius.0,
        smoothing: match profile.smoothing {
            Smoothing::None => schema::Smoothing::Off,
            Smoothing::Slew(rate) => schema::Smoothing::Slew(rate),
            Smoothing::Filter(time) => schema::Smoothing::Filter(time.0),
        },
        lowest_pitch: profile.curve.caps().lowest.map(|cents| cents.0),
        highest_pitch: profile.curve.caps().highest.map(|cents| cents.0),
        rest_locked: profile.curve.rest_locked(),
        curve: store_curve(&profile.curve),
    }
}

pub fn load_profile(stored: schema::Profile) -> Result<Profile, Invalid> {
    let mut curve = load_curve(stored.curve, &PITCH).map_err(|invalid| invalid.within("curve"))?;
    // Locking would move a point that a merge or a text editor has put elsewhere.
    let through_rest = curve.points().iter().any(|point| (point.x, point.y) == (1.0, 0.0));
    curve.set_rest_locked(stored.rest_locked && through_rest);
    let caps = Caps {
        lowest: Caps::LOWEST.check_if_set(stored.lowest_pitch)?,
        highest: Caps::HIGHEST.check_if_set(stored.highest_pitch)?,
    };
    Ok(Profile {
        name: stored.name,
        curve: curve.with_caps(caps),
        target: stored.target.into(),
        parameter: stored.parameter,
        wwise_object: stored.wwise_object,
        intensity: Profile::INTENSITY.check(stored.intensity)?,
        intensity_rule: stored.intensity_rule.into(),
        velocity: stored.velocity.into(),
        update_rate: Profile::UPDATE_RATE.check(stored.update_rate)?,
        jump_guard: stored.jump_guard,
        guard_speed: Profile::GUARD_SPEED.check_if_set(stored.guard_speed)?,
        near_radius: Profile::NEAR_RADIUS.check(stored.near_radius)?,
        smoothing: match stored.smoothing {
            schema::Smoothing::Off => Smoothing::None,
            schema::Smoothing::Slew(rate) => Smoothing::Slew(Profile::SLEW_RATE.check(rate)?),
            schema::Smoothing::Filter(time) => Smoothing::Filter(Profile::FILTER_TIME.check(time)?),
        },
    })
}

pub fn store_curve(curve: &Curve) -> schema::Points {
    schema::Points(
        curve.points().iter().map(|point| (point.x, point.y, point.shape.into())).collect(),
    )
}

pub fn load_curve(stored: schema::Points, domain: &'static Domain) -> Result<Curve, Invalid> {
    let points = stored.0.into_iter().map(|(x, y, shape)| Point { x, y, shape: shape.into() });
    Ok(Curve::new(domain, points.collect())?)
}
