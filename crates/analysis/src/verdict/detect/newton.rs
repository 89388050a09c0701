//! Newton's method where the Hessian fades: towards a flat stationary point, or far out.
//!
//! Its step H⁻¹∇J is then a ratio of two vanishing numbers, and rounding takes it over long before
//! the run has shown its end. So it is read only where the curvature is well above its rounding.

use super::ground::slope::UNDERFLOW;
use super::{Doubt, Finding, Journey, Model, arrival, ray, stride};
use formula::Objective;
use math::geometry::Point;
use optim::Rule;
use optim::newton_slopes;

/// A curvature is believed if it is this many times its rounding.
const TRUSTED: f64 = 1e3;
/// The cosine within which two steps go the same way.
const PARALLEL: f64 = 0.99;
/// Past this many times its first point's size, a ray is sampled by powers.
const NEARBY: f64 = 1e3;
const MOST_SAMPLES: usize = 400;
/// A step under this share of the whole way is too near a flat limit to show its factor.
const CLOSE: f64 = 1e-10;
/// The steps over which that factor must be steady, and by how much it may vary.
const STEADY_STEPS: usize = 8;
const STEADY: f64 = 1e-3;

/// Whether rounding or underflow hides a curvature at `point`, or it cannot be computed at all.
fn is_faded(objective: &Objective, point: Point) -> bool {
    let least = TRUSTED * objective.rounding(&point).hessian + UNDERFLOW;
    let hessian = objective.hessian(&point);
    let is_lost = |row: &Point| row.max_norm() <= least || !row.is_finite();
    hessian.iter().any(is_lost) || !newton_slopes(objective, &point, point).is_finite()
}

pub fn runs_off(journey: &mut Journey, _: &Model) -> Option<Finding> {
    let is_due = journey.steps().is_power_of_two() || journey.is_over();
    (journey.method.rule == Rule::Newton && is_due).then(|| along_a_ray(journey))?
}

/// For a run whose steps all lead one way along a ray, from its last trusted iterate on.
fn along_a_ray(journey: &Journey) -> Option<Finding> {
    let objective = journey.objective;
    let step = |at: &Point| newton_slopes(objective, at, objective.gradient(at)) * -1.0;
    let trusted = journey.points.partition_point(|point| !is_faded(objective, *point));
    let from = journey.points[trusted.checked_sub(1)?];
    let way = step(&from) * step(&from).norm().recip();
    let scale = 1.0 + from.max_norm();
    let further = |&distance: &f64| {
        let is_nearby = distance < NEARBY * scale;
        Some(if is_nearby { distance + stride(&(from + way * distance)) } else { 30.0 * distance })
    };
    let leads_on = |distance: f64| {
        let (point, there) = (from + way * distance, step(&(from + way * distance)));
        // On a straight stretch beside a kink the curvature has not faded, but is truly 0.
        let may_fade = !objective.has_kinks() || distance > NEARBY * scale;
        there.dot(&way) > PARALLEL * there.norm()
            || may_fade && !objective.value(&point).is_nan() && is_faded(objective, point)
    };
    let is_within = |distance: &f64| *distance < ray::HORIZON * scale;
    let mut distances =
        std::iter::successors(Some(0.0), further).take(MOST_SAMPLES).take_while(is_within);
    (way.is_finite() && distances.all(leads_on)).then_some(())?;
    let uphill = objective.gradient(&from).dot(&way) > 0.0;
    match uphill {
        true => (!journey.method.backtracks()).then_some(Finding::Climbs),
        false => ray::for_ever(journey.descent(), from, way),
    }
}

/// A stationary point with a singular Hessian is neared by a steady factor: on wᵏ, 1 − α/(k − 1).
pub fn flat_limit(journey: &mut Journey, _: &Model) -> Option<Finding> {
    (journey.method.rule == Rule::Newton).then(|| by_a_steady_factor(journey))?
}

fn by_a_steady_factor(journey: &Journey) -> Option<Finding> {
    let (objective, here, close) = (journey.objective, journey.here(), CLOSE * journey.length());
    let last = (0..journey.steps()).find(|&back| journey.step(back).norm() > close)?;
    let factor = |back: usize| {
        let before = journey.step(back + 1);
        journey.step(back).dot(&before) / before.dot(&before)
    };
    let is_steady =
        |back| factor(back).abs() < 1.0 - STEADY && (factor(back) - factor(last)).abs() < STEADY;
    if last == 0 || objective.has_kinks() || !(last..last + STEADY_STEPS).all(is_steady) {
        return None;
    }
    let limit = Model::zeroed(objective, &here, 1e4 * close)
        .or_else(|| Model::at(objective, here).filter(Model::is_stationary))?;
    arrival(journey, limit.at, 0.0).filter(|found| matches!(found, Finding::Settles(_)))
}

/// For a run that can take no further step, though it may still have a slope.
pub fn breakdown(journey: &Journey, has_slope: bool) -> Option<Finding> {
    let (objective, here) = (journey.objective, journey.here());
    if journey.method.is_endless()
        && let Some(found) = by_a_steady_factor(journey).or_else(|| along_a_ray(journey))
    {
        return Some(found);
    }
    // Without kinks the Hessian cannot be singular on just a stretch of a line, except by rounding.
    let outward = here - journey.start;
    let is_flat = |at: Point| objective.value(&at).is_finite() && is_faded(objective, at);
    let is_tail = |way: Point| is_flat(journey.start + way) && is_flat(journey.start + way * 3.0);
    if is_faded(objective, journey.start) || objective.has_kinks() || !is_tail(outward) {
        let is_singular = !newton_slopes(objective, &here, objective.gradient(&here)).is_finite();
        return (has_slope && is_singular)
            .then_some(Finding::Singular { step: journey.steps() + 1 });
    }
    // Between two straight walls, each step is vaster than the last.
    let is_wall =
        |way: Point| objective.gradient(&(journey.start + way)).dot(&way) > 0.0 && is_tail(way);
    let overshot = objective.gradient(&journey.back(1)).dot(&journey.step(0)) < 0.0;
    if journey.method.is_steady() && overshot && is_wall(outward) && is_wall(outward * -1.0) {
        return Some(Finding::Swings { growth: None });
    }
    has_slope.then_some(Finding::Unknown(Doubt::Plateau))
}
