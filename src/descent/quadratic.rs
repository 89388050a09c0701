//! Descent on a quadratic, in closed form.
//!
//! Along each eigen-direction the error obeys eₜ₊₁ = (1 − αλ)eₜ, and where λ = 0 the run moves
//! at the constant speed α × slope. A direction with no slope at the start never gets one.

use super::finding::{Approach, Finding, Limit, Place};
use super::model::{Mode, Model, PULL_ROUNDING};
use super::update::Descent;
use crate::formula::Objective;
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;

/// The rates 1/β and 2/β, past which descent overshoots and diverges. They exist only for a
/// convex quadratic that has a minimum and is not constant.
pub fn thresholds(objective: &Objective) -> Option<[f64; 2]> {
    let model = bowl(objective, Point::zero(objective.dimension()))?;
    borders(model.stiffest())
}

/// As [`thresholds`], counting only the directions in which `start` is off the minimum. For all
/// but special starts they are the same.
pub(super) fn thresholds_from(objective: &Objective, start: Point) -> Option<[f64; 2]> {
    borders(bowl(objective, start)?.sloping().last()?.curvature)
}

fn bowl(objective: &Objective, at: Point) -> Option<Model> {
    let bounded = |mode: &Mode| mode.curvature > 0.0 || (mode.curvature, mode.slope) == (0.0, 0.0);
    model(objective, at).filter(|model| model.modes.iter().all(bounded))
}

fn borders(beta: f64) -> Option<[f64; 2]> {
    (beta > 0.0 && (2.0 / beta).is_finite()).then_some([1.0 / beta, 2.0 / beta])
}

pub(super) fn model(objective: &Objective, at: Point) -> Option<Model> {
    let mut model = objective.is_quadratic().then(|| Model::at(objective, at))??;
    // High on a steep wall, rounding hides the slope along the valley floor. Seen from the
    // origin, that slope is the origin's own plus λ × the distance along the floor.
    if let Some(origin) = Model::at(objective, Point::zero(at.len())) {
        for (mode, known) in model.modes.iter_mut().zip(&origin.modes) {
            let gained = mode.curvature * at.dot(&mode.direction);
            let noise = known.noise + 1e-6 * mode.curvature.abs() * at.norm();
            if noise < mode.noise {
                let slope = known.slope + gained;
                mode.slope = if slope.abs() > noise { slope } else { 0.0 };
            }
        }
    }
    Some(model)
}

/// `None` unless the objective is a quadratic that is finite at the start.
pub(super) fn solve(descent: Descent) -> Option<Finding> {
    let model = model(descent.objective, descent.start)?;
    let lowest = model.sloping().next().map_or(1.0, |mode| mode.curvature);
    let highest = model.sloping().last().map_or(0.0, |mode| mode.curvature);
    let pull = descent.rate * highest;
    // Where one direction swings out and another slides down, the faster decides.
    Some(if pull > 2.0 + PULL_ROUNDING && pull - 2.0 >= -descent.rate * lowest {
        Finding::Swings { growth: Some(pull - 1.0) }
    } else if lowest <= 0.0 {
        Finding::Falls
    } else if pull >= 2.0 - PULL_ROUNDING {
        Finding::Reflects
    } else {
        Finding::Settles(Limit {
            at: limit(descent.objective, &model)?,
            place: place(descent.objective, &model),
            approach: approach(&model, descent.rate),
            overshoots: pull > 1.0 + PULL_ROUNDING,
        })
    })
}

/// One Newton step is exact but for rounding, which further steps remove.
pub(super) fn limit(objective: &Objective, model: &Model) -> Option<Point> {
    let step = model.newton_step(0.0);
    let mut at = model.at + step;
    for _ in 0..2 {
        at = at + Model::at(objective, at)?.newton_step(0.0);
    }
    let zeroed = Model::zeroed(objective, &at, 1e-12 * step.norm());
    Some(zeroed.map_or(at, |model| model.at))
}

pub(super) fn place(objective: &Objective, model: &Model) -> Place {
    let level = model.modes.iter().filter(|mode| mode.curvature == 0.0);
    match level.count() {
        dimensions if dimensions == model.modes.len() => Place::Flat,
        dimensions @ 1.. if model.modes[0].curvature == 0.0 => {
            Place::Valley { dimensions, straight: true }
        }
        _ => Place::Smooth(PointKind::at(objective, &model.at)),
    }
}

fn approach(model: &Model, rate: f64) -> Approach {
    let pulls = model.sloping().map(|mode| rate * mode.curvature);
    match slowest(pulls) {
        None => Approach::Lands(0),
        Some(pull) if (pull - 1.0).abs() <= PULL_ROUNDING => Approach::Lands(1),
        Some(_) if model.modes.iter().any(|mode| mode.repels(rate)) => Approach::Balanced,
        Some(pull) => Approach::Geometric { pull, exact: true },
    }
}

/// The pull that leaves most of the distance.
pub(super) fn slowest(pulls: impl Iterator<Item = f64>) -> Option<f64> {
    let margin = |pull: f64| pull.min(2.0 - pull);
    pulls.reduce(|a, b| if margin(b) < margin(a) { b } else { a })
}
