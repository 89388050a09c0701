//! Cuts shapes to the rectangle from the origin to `size`.
//!
//! This happens in `f64`, before plotters sees a shape: plotters clamps integers, which bends
//! lines, and a diverging run reaches 10³⁰⁰.

use super::{Xy, xy};

/// From this far away, doubles no longer place a line to within a pixel.
const FAR: f64 = 1e14;

/// For each side, how far inside it a point is.
fn depths(point: Xy, size: Xy) -> [f64; 4] {
    [point.x, size.x - point.x, point.y, size.y - point.y]
}

/// Where the segment meets a side, measured from the nearer end, which has the digits.
fn meeting(a: Xy, depth_a: f64, b: Xy, depth_b: f64) -> Xy {
    if depth_a.abs() <= depth_b.abs() {
        a.towards(b, depth_a / (depth_a - depth_b))
    } else {
        b.towards(a, depth_b / (depth_b - depth_a))
    }
}

pub fn segment(mut a: Xy, mut b: Xy, size: Xy) -> Option<[Xy; 2]> {
    let is_far = |point: Xy| point.x.abs().max(point.y.abs()) > FAR;
    if !(b - a).is_finite() || (is_far(a) && is_far(b)) {
        return None;
    }
    for side in 0..4 {
        let (depth_a, depth_b) = (depths(a, size)[side], depths(b, size)[side]);
        match (depth_a < 0.0, depth_b < 0.0) {
            (true, true) => return None,
            (true, false) => a = meeting(a, depth_a, b, depth_b),
            (false, true) => b = meeting(a, depth_a, b, depth_b),
            (false, false) => {}
        }
    }
    Some([a, b])
}

/// The visible pieces of a line. A point that is not finite breaks it.
pub fn line(points: &[Xy], size: Xy) -> Vec<Vec<Xy>> {
    let mut pieces: Vec<Vec<Xy>> = Vec::new();
    for [from, to] in points.windows(2).filter_map(|ends| segment(ends[0], ends[1], size)) {
        match pieces.last_mut() {
            Some(piece) if piece.last() == Some(&from) => piece.push(to),
            _ => pieces.push(vec![from, to]),
        }
    }
    pieces
}

/// The visible part of a polygon, by the method of Sutherland and Hodgman.
pub fn polygon(corners: &[Xy], size: Xy) -> Vec<Xy> {
    let near = |point: &Xy| xy(point.x.clamp(-FAR, FAR), point.y.clamp(-FAR, FAR));
    let mut corners: Vec<Xy> = corners.iter().map(near).filter(|at| at.is_finite()).collect();
    for side in 0..4 {
        corners = half_plane(&corners, &|at| depths(at, size)[side]);
    }
    corners
}

/// The part of a polygon where the affine function `depth` is not negative.
pub fn half_plane(corners: &[Xy], depth: &dyn Fn(Xy) -> f64) -> Vec<Xy> {
    let mut kept = Vec::with_capacity(corners.len() + 2);
    for (index, &a) in corners.iter().enumerate() {
        let b = corners[(index + 1) % corners.len()];
        let (depth_a, depth_b) = (depth(a), depth(b));
        if depth_a >= 0.0 {
            kept.push(a);
        }
        if (depth_a < 0.0) != (depth_b < 0.0) {
            kept.push(meeting(a, depth_a, b, depth_b));
        }
    }
    kept
}
