//! Evidence that a run is caught by a nearby stationary point.
//!
//! If every Hessian in a ball about a stationary point has its eigenvalues between 0 and 2/α,
//! descent contracts that ball onto the point. The Hessian is sampled across the ball that
//! reaches the current iterate, and must use under half of its margin.
//!
//! Near αλ = 2 there is no margin, and the next terms decide. A swing of size a along the
//! eigenvector v grows each step by the factor αλ − 1 − αSa²/6, where S = 3TᵀH⁻¹T − J⁗[v, v, v, v]
//! and T = J‴[v, v]. With S > 0 it dies out up to αλ = 2, and just beyond it settles at the size
//! that makes the factor 1: a cycle of period 2.

use super::finding::Finding;
use super::glide::stride;
use super::model::{Mode, Model, PULL_ROUNDING};
use super::update::Descent;
use crate::geometry::Point;
use crate::landscape::curvature::apply;

/// Pulls within this of 2 are judged by the next terms.
const NEAR_THRESHOLD: f64 = 0.004;

pub(super) enum Capture {
    Point(Point),
    Cycle(Finding),
}

pub(super) fn capture(descent: Descent, here: &Model) -> Option<Capture> {
    let centre = here.polished(descent.objective)?;
    let offset = here.at - centre.at;
    // A few samples say little about a larger ball.
    if offset.norm() > 2.0 * stride(&centre.at) {
        return None;
    }
    // A direction that repels is harmless only if the run has no part in it.
    let mut active = centre.modes.clone();
    active.retain(|mode| !(mode.repels(descent.rate) && here.has_no_part_in(mode)));
    if active.iter().any(|mode| mode.curvature <= 0.0) {
        return None;
    }
    let margin = |mode: &Mode| mode.curvature.min(2.0 / descent.rate - mode.curvature);
    if active.iter().all(|mode| margin(mode) > 0.0)
        && holds_steady(descent, &centre, &active, offset, &margin)
    {
        return Some(Capture::Point(centre.at));
    }
    at_threshold(descent, &centre, &active, offset)
}

/// Whether the objective keeps to its model at `centre`, to within half of each direction's
/// `margin` of curvature, over the ball that reaches `offset`.
pub(super) fn holds_steady(
    descent: Descent,
    centre: &Model,
    modes: &[Mode],
    offset: Point,
    margin: &dyn Fn(&Mode) -> f64,
) -> bool {
    let radius = offset.norm();
    let holds_at = |shift: Point| {
        let probe = centre.at + shift;
        let (value, gradient) = descent.objective.value_and_gradient(&probe);
        let hessian = descent.objective.hessian(&probe);
        let row_holds = |mode: &Mode| {
            let v = mode.direction;
            let change = apply(&hessian, &v) - v * mode.curvature;
            let share = |other: &Mode| {
                change.dot(&other.direction).abs() / (margin(mode).sqrt() * margin(other).sqrt())
            };
            // The Hessian does not show a kink, but the gradient does.
            let jump = (gradient.dot(&v) - mode.curvature * shift.dot(&v)).abs();
            modes.iter().map(share).sum::<f64>() <= 0.5
                && jump <= 0.5 * margin(mode) * radius + 4.0 * mode.noise
        };
        value.is_finite() && modes.iter().all(row_holds)
    };
    // The uneven fractions keep a periodic objective from looking the same at every probe.
    let line_holds =
        |reach: Point| [1.0, -1.0, 0.618, -0.382, 0.146].iter().all(|&t| holds_at(reach * t));
    line_holds(offset) && modes.iter().all(|mode| line_holds(mode.direction * radius))
}

fn at_threshold(
    descent: Descent,
    centre: &Model,
    modes: &[Mode],
    offset: Point,
) -> Option<Capture> {
    let excess = |mode: &Mode| descent.rate * mode.curvature - 2.0;
    let critical = |mode: &Mode| excess(mode).abs() < NEAR_THRESHOLD;
    if !modes.iter().any(critical) || modes.iter().any(|mode| excess(mode) >= NEAR_THRESHOLD) {
        return None;
    }
    let mut swing = Point::zero(offset.len());
    for mode in modes.iter().filter(|mode| critical(mode)) {
        let size = offset.dot(&mode.direction).abs();
        if size == 0.0 {
            continue;
        }
        let damping = descent.rate * stiffening(descent, centre, mode, size) / 6.0;
        if damping.abs() > 4.0 * NEAR_THRESHOLD || damping.is_nan() {
            return None;
        }
        let damped = damping > 1e-13;
        if excess(mode) > PULL_ROUNDING && damped {
            swing = swing + mode.direction * (size * (excess(mode) / damping).sqrt());
        } else if !damped && excess(mode) - 2.0 * damping >= -PULL_ROUNDING {
            return None;
        }
    }
    // Each direction's own curvature must hold steady over both the present and the final swing.
    let steady = |mode: &Mode| {
        let holds = |reach: Point| {
            let along = mode.direction * reach.dot(&mode.direction);
            holds_steady(descent, centre, &[*mode], along, &|mode| 0.5 * mode.curvature)
        };
        holds(offset) && holds(swing)
    };
    // What the other directions have left to travel must not shift the critical curvature much.
    let rest = modes.iter().filter(|mode| !critical(mode));
    let drift = rest.fold(centre.at, |at, mode| at + mode.direction * offset.dot(&mode.direction));
    let shifted = Model::at(descent.objective, drift)?.stiffest() - centre.stiffest();
    if !modes.iter().all(steady) || (descent.rate * shifted).abs() > 4.0 * NEAR_THRESHOLD {
        return None;
    }
    Some(if swing.max_norm() == 0.0 {
        Capture::Point(centre.at)
    } else {
        // The swing is known to first order only, so the message gives no points.
        Capture::Cycle(Finding::Cycles { period: 2, through: [centre.at; 2] })
    })
}

/// Sa² for a swing of size a along `mode`, from the Hessians at its two ends.
fn stiffening(descent: Descent, centre: &Model, mode: &Mode, size: f64) -> f64 {
    let v = mode.direction;
    let [ahead, behind] =
        [size, -size].map(|a| apply(&descent.objective.hessian(&(centre.at + v * a)), &v));
    let third = (ahead - behind) * 0.5;
    let fourth = (ahead + behind).dot(&v) - 2.0 * mode.curvature;
    let coupling = |other: &Mode| {
        let part = third.dot(&other.direction);
        part * (part / other.curvature)
    };
    3.0 * centre.modes.iter().map(coupling).sum::<f64>() - fourth
}
