//! A line of pixels, thinned or cut into dashes.

use math::geometry::Xy;

const DASH: f64 = 4.0;
const GAP: f64 = 5.0;
/// How far, in pixels, a drawn line may stray from the true one.
pub const STRAY: f64 = 0.15;

/// Without the points that lie along a straight stretch, by the method of Reumann and Witkam.
/// A canvas takes time for every edge, however short.
pub fn thinned(mut points: Vec<Xy>) -> Vec<Xy> {
    let (mut kept, mut heading) = (1, Xy::default());
    for index in 1..points.len() {
        let (anchor, last, next) = (points[kept - 1], points[index - 1], points[index]);
        let has_turned = (next - anchor).dot(heading.perpendicular()).abs() > STRAY
            || (next - last).dot(heading) < 0.0;
        if has_turned {
            (points[kept], kept) = (last, kept + 1);
        }
        if has_turned || heading == Xy::default() {
            let way = next - points[kept - 1];
            heading = way * way.dot(way).sqrt().max(f64::MIN_POSITIVE).recip();
        }
    }
    if let Some(&last) = points.last().filter(|_| kept < points.len()) {
        points.truncate(kept);
        points.push(last);
    }
    points
}

pub fn dashes(points: &[Xy]) -> Vec<Vec<Xy>> {
    let mut dashes = vec![vec![points[0]]];
    let (mut is_down, mut left) = (true, DASH);
    for ends in points.windows(2) {
        let (mut at, along) = (ends[0], (ends[1] - ends[0]).unit());
        let mut length = (ends[1] - at).length();
        while length > left {
            (at, length) = (at + along * left, length - left);
            match dashes.last_mut() {
                Some(dash) if is_down => dash.push(at),
                _ => dashes.push(vec![at]),
            }
            is_down = !is_down;
            left = if is_down { DASH } else { GAP };
        }
        left -= length;
        if let Some(dash) = dashes.last_mut().filter(|_| is_down) {
            dash.push(ends[1]);
        }
    }
    dashes
}
