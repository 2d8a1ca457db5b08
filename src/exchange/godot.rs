//! Godot 4.4's `Curve` resource.

use super::curve_keys::{Key, keys};
use crate::curve::Fit;

/// Writes the fit as the text of a `.tres` file.
pub fn curve(fit: &Fit) -> String {
    let cents = || fit.points.iter().map(|point| point.y);
    let min_cents = cents().fold(-1.0, f64::min);
    let max_cents = cents().fold(1.0, f64::max);
    let (min_ratio, max_ratio) = fit.span().into_inner();
    let points: Vec<String> = keys(fit).map(point).collect();
    format!(
        "[gd_resource type=\"Curve\" format=3]

[resource]
_limits = [{min_cents:?}, {max_cents:?}, {min_ratio:?}, {max_ratio:?}]
_data = [{}]
point_count = {}
",
        points.join(", "),
        points.len()
    )
}

/// Godot does not work out linear slopes when it loads a curve, so they are written. It drops every
/// point if a slope is an integer, and the debug format makes sure that none looks like one.
fn point(Key { ratio, cents, slope_in, slope_out }: Key) -> String {
    format!("Vector2({ratio}, {cents}), {slope_in:?}, {slope_out:?}, 0, 0")
}
