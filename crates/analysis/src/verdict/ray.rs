//! Whether a way leads downhill for ever.
//!
//! If the slope keeps its sign along a ray, a run that keeps to the ray has nowhere to stop. The
//! objective is bounded along it if ∫|slope| ds is finite, which is read from how s × |slope|
//! behaves as the distance s grows.

use super::finding::{Finding, require};
use super::slope::{felt_slope, short_move, slope_noise, suspects};
use super::taylor::Taylor;
use formula::Objective;
use math::eigen::{absolute_dot, apply};
use math::geometry::Point;

/// Distances, in sizes of a ray's first point: how far it is followed, and how far by short moves
/// while it has a slope and once that has faded.
pub const HORIZON: f64 = 1e90;
const SLOPING: f64 = 1e7;
pub const FADED: f64 = 1e3;
/// A ray from far out that passes the origin can need moves too fine for its length to register.
pub const MOST_SAMPLES: usize = 1000;
/// The slope may touch 0 in a dip between samples, unless so many dips all keep this share of it.
const MANY_DIPS: usize = 30;
const CLEAR_OF_ZERO: f64 = 0.02;
/// s × |slope| at the horizon over that at two thirds of its exponent, for an unbounded objective.
/// This puts −ln ln x among those and 1/ln x among the bounded.
const UNBOUNDED: f64 = 0.6;

/// As [`along`], for a run that may stray from the ray.
///
/// Where the objective levels off, a faint slope across the ray has all the time it needs: on aeᵇ
/// a run heads down the b axis, yet a reaches 0 and it turns. So on each side the objective must
/// rise, or level off too, unless it is convex and so has no minimum for the run to find.
pub fn near(objective: &Objective, from: Point, way: Point, rate: f64) -> Option<Finding> {
    let found = along(objective, from, way, rate)?;
    if !matches!(found, Finding::LevelsOff) || objective.is_convex_by_rules() {
        return Some(found);
    }
    let is_harmless = |side: Point| {
        let beside = from + side * (0.5 * short_move(&from));
        felt_slope(objective, &beside, &side) >= 0.0
            || matches!(along(objective, beside, side, rate), Some(Finding::LevelsOff))
    };
    // Close to underflow, a slope to the side would go unfelt.
    let model = Taylor::at(objective, from).filter(|model| model.gradient.max_norm() > 1e-200)?;
    let sides = model.modes.iter().map(|mode| mode.direction).filter(|side| is_across(side, &way));
    sides.flat_map(|side| [side, side * -1.0]).all(is_harmless).then_some(found)
}

fn is_across(side: &Point, way: &Point) -> bool {
    side.dot(way).abs() < 0.9
}

/// What becomes of a run that leaves `from` along the unit vector `way`, if that is downhill all
/// the way, between walls that are not too steep for plain descent at `rate`.
pub fn along(objective: &Objective, from: Point, way: Point, rate: f64) -> Option<Finding> {
    let scale = 1.0 + from.max_norm();
    // The first samples must not step over a shelf that the run has all but reached.
    let curvature = way.dot(&apply(&objective.hessian(&from), &way));
    let levelling = (objective.gradient(&from).dot(&way) / curvature).abs();
    let first = (0.01 * short_move(&from)).min(0.2 * levelling).max(1e-150);
    let (mut points, mut profile) = (Vec::new(), Vec::new());
    let (mut distance, mut height, mut last, mut steepest) = (0.0, f64::INFINITY, 0.0, 0.0_f64);
    while distance < HORIZON * scale {
        let point = from + way * distance;
        let (value, gradient) = objective.value_and_gradient(&point);
        if !(value.is_finite() && gradient.is_finite()) {
            require(objective.overflows_at(&point) && value != f64::INFINITY)?;
            break;
        }
        let mut fall = -gradient.dot(&way);
        if fall != 0.0 && fall <= 1e-9 * steepest {
            fall = -felt_slope(objective, &point, &way);
        }
        let is_pole = value > height && value - height > 4.0 * objective.rounding(&point).value;
        // With kinks the objective can become truly flat, and there the run stops.
        let is_flat = fall == 0.0 && last > 0.0 && objective.has_kinks() && {
            let noise = absolute_dot(&slope_noise(objective, &point, &gradient), &way);
            last > (8.0 * noise).clamp(1e-100 * steepest, 1e-6 * steepest)
        };
        let is_due = point.len() > 1 && points.len() % 16 == 0 && fall > 0.0;
        let walls = is_due.then(|| Taylor::at(objective, point)).flatten();
        let mut walls = walls.iter().flat_map(|model| &model.modes);
        let swings =
            walls.any(|wall| is_across(&wall.direction, &way) && rate * wall.curvature > 2.0);
        if fall < 0.0 || is_pole || is_flat || swings || points.len() == MOST_SAMPLES {
            return None;
        }
        points.push(point);
        profile.push((distance / scale, fall));
        (height, last, steepest) = (value, fall, steepest.max(fall));
        distance += match distance / scale {
            far if fall == 0.0 && far > FADED => distance * (far / FADED).min(1e6),
            _ if fall == 0.0 => short_move(&point),
            far if far > SLOPING => 30.0 * distance,
            _ => short_move(&point).min(first + distance),
        };
    }
    let found = ending(&profile, distance >= HORIZON * scale)?;
    // The way can also turn uphill between samples, or where its slope has underflowed.
    let rises = |at: &Point| objective.surely_rises(at, &way);
    let is_refuted = suspects(objective, &points).iter().any(rises)
        || matches!(found, Finding::LevelsOff)
            && points.iter().zip(&profile).any(|(at, sample)| sample.1 == 0.0 && rises(at));
    (!is_refuted).then_some(found)
}

/// The finding from the distances and downhill slopes of a ray, up to the horizon or to overflow.
fn ending(profile: &[(f64, f64)], is_at_horizon: bool) -> Option<Finding> {
    let mut slopes: Vec<f64> = profile.iter().map(|sample| sample.1).collect();
    slopes.dedup_by(|next, kept| (*next - *kept).abs() <= 1e-9 * *next);
    let dips = slopes.windows(3).filter(|three| three[1] < three[0].min(three[2])).count();
    if dips > 0 || slopes.first() == Some(&0.0) {
        let least = CLEAR_OF_ZERO * slopes.iter().copied().fold(0.0, f64::max);
        return (dips >= MANY_DIPS && slopes.iter().all(|&slope| slope > least))
            .then_some(Finding::Falls);
    }
    let drop = |&(distance, slope): &(f64, f64)| distance * slope;
    let [.., before, last] = profile else { return None };
    let midway = profile.iter().rfind(|sample| sample.0 < 1e60)?;
    if drop(last) > if is_at_horizon { UNBOUNDED * drop(midway) } else { drop(before) } {
        return Some(Finding::Falls);
    }
    let largest = profile.iter().map(drop).fold(0.0, f64::max);
    (largest > 0.0 && (is_at_horizon || drop(last) < 1e-6 * largest)).then_some(Finding::LevelsOff)
}
