//! Why a run can take no further step.
//!
//! Overflow alone does not show divergence. A rate that decays or adapts can bring the exact run
//! back from beyond the largest double, and so can Newton's method, or a gentle slope out there.

use super::{newton, watched};
use crate::verdict::finding::{Doubt, Finding};
use crate::verdict::{ray, slope::unit, trajectory::Trajectory};
use formula::Objective;
use math::geometry::Point;
use optim::{Run, Schedule, Stop};

/// A value this large has overflowed by its own size, and not by that of a part of its formula.
const HUGE_VALUE: f64 = 1e200;
/// A run that has swung out to so many times the size of its start is not coming back.
const FAR: f64 = 1e30;
/// Where a step that overflows is taken to land.
const BEYOND: f64 = 1e150;

pub fn explain(run: &Trajectory) -> Finding {
    let (objective, method, here) = (run.objective, run.method, run.here());
    let (value, gradient) = objective.value_and_gradient(&here);
    let has_slope = value.is_finite() && gradient.is_finite();
    if !has_slope && !objective.overflows_at(&here) {
        if objective.is_saturated_at(&here) {
            return Finding::Unknown(Doubt::Saturates);
        }
        let step = run.skipped + (run.steps() + usize::from(value.is_finite())) as f64;
        return Finding::LeavesDomain { step, counted: run.skipped == 0.0 };
    }
    if run.steps() == 0 && !value.is_finite() {
        return Finding::Unknown(Doubt::StartTooLarge);
    }
    let found = if method.is_exact() && run.stop == Some(Stop::NoMinimum) {
        let way = unit(*run.stepper().slopes()) * -1.0;
        Some(
            ray::along(objective, here, way, 0.0)
                .unwrap_or(Finding::Unknown(Doubt::NoMinimumOnLine)),
        )
    } else if method.is_opaque() {
        watched::breakdown(run)
    } else if method.rule.is_newton() {
        newton::breakdown(run, has_slope)
    } else {
        let lasts = match method.schedule {
            Schedule::Sqrt | Schedule::Square => outruns_decay(run),
            Schedule::Cosine => false,
            _ => true,
        };
        (lasts && !method.rule.is_adaptive()).then(|| escapes(run, value, &gradient)).flatten()
    };
    found.unwrap_or(Finding::Unknown(Doubt::Overflows))
}

fn escapes(run: &Trajectory, value: f64, gradient: &Point) -> Option<Finding> {
    let value_at = |steps| run.objective.value(&run.back(steps));
    let size = |steps| run.back(steps).max_norm();
    // A formula can overflow inside while its value is modest, as ln(1 + eˣ) does.
    let speeds_away = run.steps() < 3 || size(0) > 1.5 * size(3);
    let is_huge = value_at(1).abs() > HUGE_VALUE || value.abs() > HUGE_VALUE && value.is_finite();
    let falls = if value.is_nan() { value_at(1) < value_at(2) } else { value < value_at(1) };
    let swings = || size(2) > FAR * (1.0 + run.start.max_norm()) || is_thrown_back(run, gradient);
    match (speeds_away || is_huge, falls) {
        (false, _) => None,
        (true, true) => Some(Finding::Falls),
        (true, false) => swings().then_some(Finding::Swings(None)),
    }
}

/// Whether the vast step from a wall with this `gradient` meets another wall, which throws the run
/// back across. On (eʷ − 5)² it meets a plateau instead, and the swings end.
fn is_thrown_back(run: &Trajectory, gradient: &Point) -> bool {
    let steepest = gradient.max_norm();
    let share = |&slope: &f64| if slope.is_infinite() { slope.signum() } else { slope / steepest };
    let way = gradient.iter().map(share).collect::<Point>() * -1.0;
    let distance = (4.0 * run.here().max_norm()).max(BEYOND);
    let there = run.objective.gradient(&(run.here() + way * distance));
    let parts = there.iter().zip(way.iter()).filter(|(_, way)| **way != 0.0);
    let rise: f64 = parts.map(|(slope, way)| slope * way).sum();
    run.objective.degree().is_some() || run.rate() * rise > distance
}

/// Whether the factor by which the steps grow is itself growing, though the rate shrinks.
fn outruns_decay(run: &Trajectory) -> bool {
    let growth = |back: usize| run.step(back).norm() / run.step(back + 1).norm();
    run.objective.degree().is_some_and(|degree| degree > 2)
        && run.steps() > 2
        && growth(1) > 2.0
        && growth(0) > 2.0 * growth(1)
}

/// For a noisy run that has ended early.
pub fn of_noisy(objective: &Objective, run: &Run) -> Finding {
    let step = run.iterates.len();
    match run.stepper.as_ref().map(|stepper| stepper.state.at) {
        Some(at) if !objective.overflows_at(&at) => {
            Finding::LeavesDomain { step: step as f64, counted: true }
        }
        Some(at) if at.iter().any(|x| x.is_nan()) => Finding::NoStep { step },
        _ => Finding::Unknown(Doubt::Overflows),
    }
}
