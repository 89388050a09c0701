//! Minima at a kink, such as that of |x| + |y|. No gradient vanishes there, so the search for
//! stationary points passes them by.

use super::field::Field;
use super::findings::roundest;
use super::{StationaryPoint, ring};
use crate::landscape::point_kind::PointKind;
use crate::landscape::samples::{ascending, evenly_spread};
use formula::Objective;
use math::geometry::{Point, Range};

const SAMPLES: usize = 1000;
/// Searches start from the origin and from this many of the lowest samples, a leash apart.
const STARTS: usize = 8;
const LEASH: f64 = 0.05;
const MOST_RINGS: usize = 150;

/// How much of its rise is left at a hundredth of the distance: 0.01 for |x|, 0.2 for ∛|x|. It is
/// less at a smooth minimum, and more at a pole or a jump.
const RISE_LEFT: std::ops::Range<f64> = 0.008..0.4;

/// Isolated ones in a window of one or two variables. Of many, it finds the lowest few.
pub fn kinked_minima(objective: &Objective, window: &[Range]) -> Vec<StationaryPoint> {
    let field = &Field::new(objective, window);
    if !objective.has_kinks() {
        return Vec::new();
    }
    let is_apart = |a: &Point, b: &Point, by: f64| field.offset(a, b).max_norm() > by;
    let samples: Vec<Point> =
        (0..SAMPLES).map(|index| field.at(&evenly_spread(index, window.len()))).collect();
    let values: Vec<f64> = samples.iter().map(|at| objective.value(at)).collect();
    let order = ascending((0..SAMPLES).collect(), &values);
    // A sample with a lower one beside it is on the same slope as that.
    let is_dip = |&rank: &usize| {
        order[..rank].iter().all(|&lower| is_apart(&samples[lower], &samples[order[rank]], LEASH))
    };
    let dips = (0..order.len()).filter(is_dip).take(STARTS).map(|rank| samples[order[rank]]);
    let mut found: Vec<StationaryPoint> = Vec::new();
    for start in [Point::zero(window.len())].into_iter().chain(dips) {
        if !found.iter().all(|old| is_apart(&old.at, &start, LEASH)) {
            continue;
        }
        let is_new = |new: &StationaryPoint| {
            new.kind == PointKind::Minimum
                && field.contains(&new.at)
                && found.iter().all(|old| is_apart(&old.at, &new.at, 1e-6))
        };
        let minimum = minimum_near(field, &start, 4.0 * LEASH).filter(is_new);
        found.extend(minimum);
    }
    found
}

/// The minimum that lies downhill of `start` and within `leash`, if it is at a kink. It is
/// undecided on a whole line of such minima.
pub(super) fn minimum_near(field: &Field, start: &Point, leash: f64) -> Option<StationaryPoint> {
    let Field { objective, window, .. } = *field;
    let bottom = objective.has_kinks().then(|| bottom(field, start, leash))??;
    let (value, doubt) = field.value(&bottom);
    let rounded = |share: f64| field.each(&|i| roundest(bottom[i], share * window[i].width()));
    let is_no_higher = |at: &Point| !objective.value(at).gt(&(value + doubt));
    let at = [1e-4, 1e-7, 1e-10].map(rounded).into_iter().find(is_no_higher).unwrap_or(bottom);
    let (value, doubt) = field.value(&at);
    let rise = |radius| objective.value(&ring::lowest(field, &at, radius, -1.0)) - value;
    let is_inside = |way: &Point| objective.value(&field.moved(&at, *way * 1e-7)).is_finite();
    (field.compass().iter().all(is_inside)
        && rise(1e-7) > 100.0 * doubt
        && RISE_LEFT.contains(&(rise(1e-7) / rise(1e-5))))
    .then(|| StationaryPoint {
        at,
        value: field.tidy_value(&at),
        kind: ring::kind_by_values(objective, window, &at),
    })
}

/// Steps to the lowest point on a ring, which shrinks whenever that is no lower.
fn bottom(field: &Field, start: &Point, leash: f64) -> Option<Point> {
    let (mut at, mut radius) = (*start, leash / 16.0);
    for _ in 0..MOST_RINGS {
        let next = ring::lowest(field, &at, radius, 1.0);
        if field.objective.value(&next) < field.objective.value(&at) {
            at = next;
        } else {
            radius /= 4.0;
        }
        if field.offset(start, &at).max_norm() > leash {
            return None;
        } else if radius < field.grain(&at).max_norm() {
            return Some(at);
        }
    }
    None
}
