//! Decides whether the best swoop can be believed. There is always a best one, even in noise.

use std::f64::consts::SQRT_2;

use super::agreement::MIN_SEPARATION;
use super::search::widths;
use super::series;
use super::spectra::{Frame, Spectra};
use super::swell::Swell;
use super::swoop::Swoop;

const MIN_CONFIDENCE: f64 = 0.5;
/// Sides that are this alike leave no doubt that they have the same lines.
const CLEAR_SIDES: f64 = 0.8;
/// Above this, the pitch falls so far that one harmonic can pass for another, so the lines must be
/// clear. It is 154 m/s in air.
const MAX_USUAL_MACH: f64 = 0.45;
/// Taking the swoop out has to make the two sides this much more alike.
const MIN_IMPROVEMENT: f64 = 0.2;
/// This is 5 m/s in air.
const MIN_MACH: f64 = 0.0146;
/// The level has to rise by this many decibels over each side.
const MIN_LESSER_RISE: f32 = 2.0;
/// It has to rise by this many decibels over at least one side.
const MIN_GREATER_RISE: f32 = 4.0;
/// Each side needs this many widths of sound.
const MIN_SIDE: f64 = 1.5;
/// Another speed is a rival only if it differs by more than this share.
const MIN_RIVAL_SHARE: f64 = 0.2;
/// It must also differ by more than this Mach number, which is 80 cents of fall.
const MIN_RIVAL_MACH_GAP: f64 = 0.023;
/// The sides have to be this much more alike than at any rival speed.
const MIN_LEAD: f64 = 0.15;

/// Why a recording does not tell its speed. The text follows the file's name in a message.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no steady pitch to follow, as in tyre noise, wind or a wailing siren")]
    NoPitch,
    #[error("the pitch does not fall, so the source is still or very slow")]
    NoFall,
    #[error("the level does not come and go, so nothing passes")]
    NoSwell,
    #[error("this is not a whole, straight pass, with an approach and a departure")]
    NotWhole,
    #[error("the pitch does not fall where the level peaks, as when an engine is revved")]
    Revving,
    #[error("two different speeds fit, as when the notes of a siren are taken for the fall")]
    TwoSpeeds,
}

/// Returns the confidence in `swoop`, from 0.5 to 1. `others` are those that the search also liked.
pub(super) fn judge(
    swoop: Swoop,
    others: impl Iterator<Item = Swoop>,
    spectra: &Spectra,
    swell: &Swell,
) -> Result<f64, Refusal> {
    let Swoop { mach, width, time, .. } = swoop;
    let emitted = |frame: &Frame| swoop.emission_time(frame.time);
    let gap = 0.5 * width + 0.4 * spectra.window;
    let sides_without = |removed| {
        let before = spectra.sum(removed, |frame| emitted(frame) < -gap);
        cosine(&before, &spectra.sum(removed, |frame| emitted(frame) > gap))
    };
    let sides = sides_without(swoop);
    let near = width.max(1.5 * spectra.window);
    let far = near + MIN_SEPARATION * spectra.window;
    let middle = spectra.sum(swoop, |frame| emitted(frame).abs() <= near);
    let ends = spectra.sum(swoop, |frame| emitted(frame).abs() > far);
    // A siren may sound only one of its two notes in a fast pass, which costs a factor of √2.
    let allowance = if sides >= CLEAR_SIDES { SQRT_2 } else { 1.0 };
    let confidence = sides.min(allowance * cosine(&middle, &ends));
    let min_confidence = if mach > MAX_USUAL_MACH { CLEAR_SIDES } else { MIN_CONFIDENCE };

    let improvement = sides - sides_without(Swoop { mach: 0.0, climb: 0.0, ..swoop });
    let min_gap = (MIN_RIVAL_SHARE * mach).max(MIN_RIVAL_MACH_GAP);
    let rivals = others.filter(|other| (other.mach - mach).abs() > min_gap);
    let lead = sides - rivals.map(sides_without).fold(0.0, f64::max);
    let has_swell = swell.rises_at(time).iter().any(|&[before, after]| {
        before.min(after) >= MIN_LESSER_RISE && before.max(after) >= MIN_GREATER_RISE
    });
    let (narrowest, widest) = widths(swell).into_inner();
    let shorter_side = (time - swell.span.start).min(swell.span.end - time);
    let is_whole =
        width > 1.05 * narrowest && width < 0.95 * widest && shorter_side >= MIN_SIDE * width;
    let is_off_peak = (time - swell.peak).abs() > swell.width && width > 0.9 * swell.width;
    let gates = [
        (confidence >= min_confidence, Refusal::NoPitch),
        (improvement >= MIN_IMPROVEMENT && mach >= MIN_MACH, Refusal::NoFall),
        (has_swell, Refusal::NoSwell),
        (is_whole, Refusal::NotWhole),
        (!is_off_peak, Refusal::Revving),
        (lead >= MIN_LEAD, Refusal::TwoSpeeds),
    ];
    gates.into_iter().try_for_each(|(holds, refusal)| holds.then_some(()).ok_or(refusal))?;
    Ok(confidence)
}

/// Tells whether the lines are at the same pitch before the time of `still` as after it.
/// `unshifted` has had nothing taken out.
pub(super) fn stands_still(unshifted: &Spectra, still: Swoop) -> bool {
    let [before, after] = [true, false]
        .map(|is_before| unshifted.sum(still, |frame| (frame.time < still.time) == is_before));
    cosine(&before, &after) >= MIN_CONFIDENCE
}

fn cosine(a: &[f32], b: &[f32]) -> f64 {
    series::cosine(a, b).into()
}
