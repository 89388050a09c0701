//! Convex hulls, and the shortest segment between two of them.

use super::hard::HullGap;
use super::training_set::TrainingSet;
use math::geometry::Xy;

/// The corners of the convex hull, anticlockwise from the leftmost. Collinear points give the two
/// ends, and equal points give one. Points that are not finite are left out.
pub fn hull(points: &[Xy]) -> Vec<Xy> {
    let points: Vec<Xy> = points.iter().copied().filter(|point| point.is_finite()).collect();
    let Some(&first) = points.first() else { return Vec::new() };
    let (mut left, mut right) = (first, first);
    for &point in &points {
        if (point.x, point.y) < (left.x, left.y) {
            left = point;
        } else if (point.x, point.y) > (right.x, right.y) {
            right = point;
        }
    }
    let mut corners = vec![left];
    if left != right {
        add_corners_between(left, right, &points, &mut corners);
        corners.push(right);
        add_corners_between(right, left, &points, &mut corners);
    }
    corners
}

/// Quickhull: the point farthest to the right of an edge is a corner, and splits the edge in two.
fn add_corners_between(from: Xy, to: Xy, points: &[Xy], corners: &mut Vec<Xy>) {
    let edge = to - from;
    let (mut outside, mut farthest, mut corner) = (Vec::new(), (0.0, 0.0), None);
    for &point in points {
        let offset = point - from;
        let (out, back) = (offset.x * edge.y, offset.y * edge.x);
        if out - back > 4.0 * f64::EPSILON * (out.abs() + back.abs()) {
            outside.push(point);
            // Of points equally far out, only the outermost along the edge are corners.
            let reach = (out - back, offset.x * edge.x + offset.y * edge.y);
            if reach > farthest {
                (farthest, corner) = (reach, Some(point));
            }
        }
    }
    if let Some(corner) = corner {
        add_corners_between(from, corner, &outside, corners);
        corners.push(corner);
        add_corners_between(corner, to, &outside, corners);
    }
}

/// The ends of the shortest segment from one hull to the other. `None` where they overlap or
/// touch, by the same test as [`super::fit`], or where it would refuse their corners.
pub fn closest_pair(hull_a: &[Xy], hull_b: &[Xy]) -> Option<[Xy; 2]> {
    let corners = [hull_a, hull_b].concat();
    let is_in_a: Vec<bool> = (0..corners.len()).map(|index| index < hull_a.len()).collect();
    let gap = HullGap::between_classes(&TrainingSet::new(&corners, &is_in_a).ok()?)?;
    (!gap.is_closed()).then_some(gap.ends)
}
