//! Newton's method where the Hessian fades: towards a flat stationary point, or far out.
//!
//! Its step H⁻¹∇J is then a ratio of two vanishing numbers, and rounding takes it over long before
//! the run has shown its end. So it is read only where the curvature is well above its rounding.

use crate::verdict::finding::{Doubt, Finding, require};
use crate::verdict::slope::{UNDERFLOW, short_move, unit};
use crate::verdict::taylor::{FLAT, Taylor};
use crate::verdict::{arrival::arrival, ray, trajectory::Trajectory};
use formula::Objective;
use math::geometry::Point;
use optim::solve_newton;

/// Further out than this, a Hessian that is not finite has overflowed.
const VAST: f64 = 1e50;
/// A curvature is believed if it is this many times its rounding.
const TRUSTED: f64 = 1e3;
/// The cosine within which two steps go the same way.
const PARALLEL: f64 = 0.99;
/// A step under this share of the whole way is near enough to a flat limit to go by its factor.
const CLOSE: f64 = 1e-7;
/// The steps over which that factor must be steady, and by how much it may vary.
const STEADY_STEPS: usize = 8;
const STEADY: f64 = 1e-3;

/// −H⁻¹∇J, which is not finite where H is singular.
fn full_step(objective: &Objective, at: &Point) -> Point {
    let mut step = objective.gradient(at) * -1.0;
    solve_newton(objective, at, &mut step);
    step
}

/// Whether rounding or underflow hides a curvature at `point`, or it cannot be computed at all.
fn is_faded(objective: &Objective, point: Point) -> bool {
    let least = TRUSTED * objective.rounding(&point).hessian + UNDERFLOW;
    let hessian = objective.hessian(&point);
    let is_lost = |row: &Point| row.max_norm() <= least || !row.is_finite();
    hessian.iter().any(is_lost) || !full_step(objective, &point).is_finite()
}

pub fn fades(run: &mut Trajectory, _: &Taylor) -> Option<Finding> {
    require(run.method.rule.is_newton())?;
    let is_due = run.steps().is_power_of_two() || run.is_over();
    is_due.then(|| runs_off(run)).flatten().or_else(|| slows_steadily(run))
}

/// For a run whose steps all lead one way along a ray, from its last trusted iterate on.
fn runs_off(run: &Trajectory) -> Option<Finding> {
    let objective = run.objective;
    let trusted = run.points.partition_point(|point| !is_faded(objective, *point));
    let from = run.points[trusted.checked_sub(1)?];
    let (way, scale) = (unit(full_step(objective, &from)), 1.0 + from.max_norm());
    let mut distance = 0.0;
    for _ in 0..ray::MOST_SAMPLES {
        let (point, is_far) = (from + way * distance, distance > ray::FADED * scale);
        // On a straight stretch beside a kink the curvature has not faded, but is truly 0.
        let may_fade = || (is_far || !objective.has_kinks()) && !objective.value(&point).is_nan();
        let leads_on = unit(full_step(objective, &point)).dot(&way) > PARALLEL;
        require(leads_on || may_fade() && is_faded(objective, point))?;
        distance = if is_far { 30.0 * distance } else { distance + short_move(&point) };
        if distance > ray::HORIZON * scale {
            break;
        }
    }
    match objective.gradient(&from).dot(&way) > 0.0 {
        true => (!run.method.searches()).then_some(Finding::Climbs),
        false => ray::near(objective, from, way, 0.0),
    }
}

/// A stationary point with a singular Hessian is neared by a steady factor: on wᵏ, 1 − α/(k − 1).
fn slows_steadily(run: &Trajectory) -> Option<Finding> {
    let length = run.length();
    let last = (0..run.steps()).find(|&back| run.step(back).max_norm() > CLOSE * length)?;
    let factor =
        |back: usize| unit(run.step(back + 1)).dot(&run.step(back)) / run.step(back + 1).norm();
    // Earlier on the factor is still settling, and later rounding upsets it.
    let is_steady = |from: usize| {
        let holds = |back: usize| (factor(back) - factor(from)).abs() < STEADY;
        factor(from).abs() < 1.0 - STEADY && (from..from + STEADY_STEPS).all(holds)
    };
    require(!run.objective.has_kinks() && (1..=last).rev().take(4 * STEADY_STEPS).any(is_steady))?;
    let here = Taylor::at(run.objective, run.here())?;
    let end = here.stationary_point(FLAT).or_else(|| here.rounded(10.0 * CLOSE * length))?;
    Some(arrival(run, &end, 0.0)).filter(|found| matches!(found, Finding::Settles(_)))
}

/// For a run that can take no further step, though it may still have a slope.
pub fn breakdown(run: &Trajectory, has_slope: bool) -> Option<Finding> {
    let (objective, here) = (run.objective, run.here());
    if run.method.is_endless()
        && let Some(found) = slows_steadily(run).or_else(|| runs_off(run))
    {
        return Some(found);
    }
    if here.max_norm() > VAST && !objective.hessian(&here).iter().all(Point::is_finite) {
        return None;
    }
    // Without kinks the Hessian cannot be singular on just a stretch of a line, except by rounding.
    let outward = here - run.start;
    let is_flat = |at: Point| objective.value(&at).is_finite() && is_faded(objective, at);
    let is_tail = |way: Point| is_flat(run.start + way) && is_flat(run.start + way * 3.0);
    if is_faded(objective, run.start) || objective.has_kinks() || !is_tail(outward) {
        let is_singular = !full_step(objective, &here).is_finite();
        return (has_slope && is_singular).then_some(Finding::Singular { step: run.steps() + 1 });
    }
    // Between two straight walls, each step is vaster than the last.
    let is_wall =
        |way: Point| objective.gradient(&(run.start + way)).dot(&way) > 0.0 && is_tail(way);
    // A step from a faded Hessian has rounding's sign, so the last one before that counts.
    let back = (0..run.steps()).find(|&back| !is_faded(objective, run.back(back + 1))).unwrap_or(0);
    let overshot = objective.gradient(&run.back(back + 1)).dot(&run.step(back)) < 0.0;
    if run.method.is_steady() && overshot && is_wall(outward) && is_wall(outward * -1.0) {
        return Some(Finding::Swings(None));
    }
    has_slope.then_some(Finding::Unknown(Doubt::Plateau))
}
