//! Plain descent at a minimum where αλ is so near 2 that the next derivatives decide.
//!
//! A swing of size a along the eigenvector v grows each step by the factor αλ − 1 − αSa²/6, where
//! S = 3TᵀH⁻¹T − J⁗[v, v, v, v] and T = J‴[v, v]. With S > 0 it dies out up to αλ = 2, and just
//! beyond it settles at the size that makes the factor 1: a cycle of period 2.

use super::fixed_point::WIDEST_BALL;
use super::{Descent, Finding, Journey, Mode, Model, PULL_ROUNDING, arrival, stride};
use math::eigen::apply;
use math::geometry::Point;

/// Pulls within this of 2 are judged here.
const NEAR_THRESHOLD: f64 = 0.004;
/// Where no pull is within this of 2, none at a point nearby will be.
const WORTH_A_LOOK: f64 = 0.6;
/// A smaller αSa²/6 is rounding.
const LEAST_DAMPING: f64 = 1e-13;

pub fn swing(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let descent = journey.descent();
    let excess = |mode: &Mode| descent.rate * mode.curvature - 2.0;
    let critical = |mode: &Mode| excess(mode).abs() < NEAR_THRESHOLD;
    let centre = &here
        .modes
        .iter()
        .any(|mode| excess(mode).abs() < WORTH_A_LOOK)
        .then(|| here.polished(descent.objective))??;
    let offset = here.at - centre.at;
    let holds = |mode: &Mode| mode.curvature > 0.0 && excess(mode) < NEAR_THRESHOLD;
    let mut modes = centre.modes.clone();
    modes.retain(|mode| holds(mode) && !critical(mode) || !journey.keeps_out(&mode.direction));
    let is_near = offset.norm() <= WIDEST_BALL * stride(&centre.at);
    if !(is_near && modes.iter().any(critical) && modes.iter().all(holds)) {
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
        let damped = damping > LEAST_DAMPING;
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
            centre.holds_steady(descent.objective, &[*mode], along, &|mode| 0.5 * mode.curvature)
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
    if swing.max_norm() == 0.0 {
        return arrival(journey, centre.at, 0.0);
    }
    // The swing is known to first order only, so the message gives no points.
    Some(Finding::Cycles { period: 2, through: [centre.at; 2] })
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
