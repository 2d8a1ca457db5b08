//! Conversions between compass headings and vectors.

use glam::DVec3;

use crate::units::Degrees;

/// Returns the level unit vector along a heading. The four main headings are exact.
pub fn direction(heading: Degrees) -> DVec3 {
    let (x, y) = heading.0.to_radians().sin_cos();
    let snap_to_zero = |value: f64| if value.abs() < 1e-12 { 0.0 } else { value };
    DVec3::new(snap_to_zero(x), snap_to_zero(y), 0.0)
}

/// Returns the heading of a vector seen from above, from 0 up to 360 degrees.
pub fn heading_of(vector: DVec3) -> Degrees {
    Degrees(vector.x.atan2(vector.y).to_degrees().rem_euclid(360.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_headings_are_exact_and_run_clockwise() {
        for (degrees, vector) in
            [(0.0, DVec3::Y), (90.0, DVec3::X), (180.0, DVec3::NEG_Y), (270.0, DVec3::NEG_X)]
        {
            assert_eq!(direction(Degrees(degrees)), vector);
            assert_eq!(heading_of(vector), Degrees(degrees));
        }
    }
}
