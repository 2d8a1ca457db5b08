//! Reduces a freehand stroke to the few points that carry its shape.

use glam::DVec2;

/// Returns the indices of the points to keep, so that no other is further than `tolerance` from the
/// line through them (Ramer, Douglas and Peucker).
pub fn simplify(stroke: &[DVec2], tolerance: f64) -> Vec<usize> {
    let Some(last) = stroke.len().checked_sub(1) else { return Vec::new() };
    let mut kept = vec![0];
    let mut ends = vec![last];
    while let (Some(&start), Some(&end)) = (kept.last(), ends.last()) {
        let direction = (stroke[end] - stroke[start]).normalize_or_zero();
        let distance = |index: usize| direction.perp_dot(stroke[index] - stroke[start]).abs();
        match (start + 1..end).max_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
            Some(furthest) if distance(furthest) > tolerance => ends.push(furthest),
            _ => kept.extend(ends.pop()),
        }
    }
    kept.dedup();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corners_are_kept_and_jitter_is_not() {
        let stroke = [[0.0, 0.0], [1.0, 0.1], [2.0, 0.0], [3.0, 2.1], [4.0, 4.0]].map(DVec2::from);
        assert_eq!(simplify(&stroke, 0.2), [0, 2, 4]);
        assert_eq!(simplify(&stroke, 2.0), [0, 4]);
        assert_eq!(simplify(&stroke[..1], 0.2), [0]);
        assert!(simplify(&[], 0.2).is_empty());
    }
}
