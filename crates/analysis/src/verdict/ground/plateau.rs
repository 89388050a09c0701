//! Ground on which the slope has only faded from sight.
//!
//! A computed gradient of zero is not always a stationary point: far along eʷ it has underflowed,
//! and the exact run moves on. Far along −exp(−w²) it has too, and the exact run comes back. The
//! two are told apart where the slope can last be computed.

use super::model::Model;
use super::ray;
use super::slope::{Descent, arm, felt_slope, slope_noise};
use crate::verdict::finding::{Doubt, Finding};
use math::eigen::absolute_dot;
use math::geometry::Point;

/// A tail is examined from where it has this slope, which leaves a long stretch before underflow.
const PLAIN_SLOPE: f64 = 1e-150;

/// The finding if `model` is on a plateau, and `None` if it is truly stationary.
pub fn examine(descent: Descent, model: &Model) -> Option<Finding> {
    let (objective, at) = (descent.objective, model.at);
    let journey = at - descent.start;
    let onward = (journey.norm() > 0.0).then(|| journey * journey.norm().recip());
    let noise = slope_noise(objective, &at, &model.gradient);
    let steepest = objective.gradient(&descent.start).norm();
    let (mut faded, mut level) = (false, true);
    for v in onward.into_iter().chain(model.modes.iter().map(|mode| mode.direction)) {
        let ways = [v, v * -1.0];
        if ways.iter().all(|way| felt_slope(objective, &(at + *way * arm(&at)), way) != 0.0) {
            level = false;
            continue;
        }
        let noise = absolute_dot(&noise, &v).min(1e-6 * steepest);
        for way in ways {
            let Some(last_felt) = edge(descent, at, way, 0.0) else { continue };
            // A formula without kinks is analytic, so it cannot be level on just a stretch of a line.
            let faint = 1e-200 + 8.0 * noise;
            if objective.has_kinks() && felt_slope(objective, &last_felt, &way).abs() >= faint {
                continue;
            }
            faded = true;
            let tail = edge(descent, at, way, PLAIN_SLOPE.max(1e12 * noise));
            if let Some(found) = tail.and_then(|tail| ray::for_ever(descent, tail, way * -1.0)) {
                return Some(found);
            }
        }
    }
    // The slope of a constant such as sin²w + cos²w cancels; that of a far tail underflows.
    let beside: Point = at.iter().map(|x| x + arm(&at)).collect();
    let cancels = objective.rounding(&beside).gradient.max_norm() > 1e-290;
    let unexplained = level && !objective.has_kinks() && !cancels;
    (faded || unexplained).then_some(Finding::Unknown(Doubt::Plateau))
}

/// Where the slope comes to exceed `least` on the way from `at` along `way`.
fn edge(descent: Descent, at: Point, way: Point, least: f64) -> Option<Point> {
    let is_felt = |point: &Point| felt_slope(descent.objective, point, &way).abs() > least;
    let sloping = probes(descent.start, at, way).find(is_felt)?;
    // The bisection is of the distance's logarithm, as `at` can be any power of ten away.
    let mut far = (at - sloping).norm();
    let mut near = 1e-9 * far.min(arm(&sloping));
    for _ in 0..30 {
        let middle = near.sqrt() * far.sqrt();
        *(if is_felt(&(sloping - way * middle)) { &mut near } else { &mut far }) = middle;
    }
    Some(sloping - way * near)
}

/// Points on the way from `at` along `way` at which to feel for a slope.
fn probes(start: Point, at: Point, way: Point) -> impl Iterator<Item = Point> {
    let distances = std::iter::successors(Some(arm(&at)), |distance| Some(1.3 * distance));
    let ladder = distances.take(40).map(move |distance| at + way * distance);
    // From far away the ladder can step over all that there is to find.
    let landmarks = [start, Point::zero(at.len())].into_iter().flat_map(move |landmark| {
        let offset = at - landmark;
        let across = offset - way * offset.dot(&way);
        let real = |(&across, along): (&f64, &f64)| {
            if across.abs() > 16.0 * f64::EPSILON * along.abs() { across } else { 0.0 }
        };
        let nearest = landmark + across.iter().zip(offset.iter()).map(real).collect();
        [nearest - way, nearest]
    });
    ladder.chain(landmarks.filter(move |point| (*point - at).dot(&way) > 0.0))
}
