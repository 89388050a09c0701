//! Momentum, Nesterov and Newton at a constant rate on a quadratic, solved exactly.
//!
//! Each eigen-direction follows its own [`Recurrence`]. Newton's method divides out the
//! curvature, so its pull is α in every direction, whichever way the objective curves.

use super::fate::Fate;
use super::recurrence::Recurrence;
use crate::descent::finding::{Approach, Finding, Limit};
use crate::descent::method::Method;
use crate::descent::model::{Mode, Model, PULL_ROUNDING};
use crate::descent::quadratic;
use crate::descent::rule::Rule;
use crate::descent::walker::newton_slopes;
use crate::formula::Objective;
use crate::geometry::Point;

/// The rates past which `method` overshoots and diverges, given those of plain descent.
pub(in crate::descent) fn borders(
    objective: &Objective,
    method: &Method,
    plain: Option<[f64; 2]>,
) -> Option<[f64; 2]> {
    if !method.is_linear() {
        return None;
    }
    let unit_pull = match method.rule {
        Rule::Newton => {
            let model = quadratic::model(objective, Point::zero(objective.dimension()))?;
            is_regular(objective, &model).then_some(1.0)?
        }
        _ => plain?[0],
    };
    Some(Recurrence::of(method.rule).borders().map(|pull| pull * unit_pull))
}

fn is_regular(objective: &Objective, model: &Model) -> bool {
    model.modes.iter().all(|mode| mode.curvature != 0.0)
        && newton_slopes(objective, &model.at, model.gradient).is_finite()
}

/// `None` unless the closed form applies.
pub(super) fn solve(objective: &Objective, start: Point, method: &Method) -> Option<Fate> {
    let model = method.is_linear().then(|| quadratic::model(objective, start))??;
    let (rate, newton) = (method.rate.get(), method.rule == Rule::Newton);
    if newton && !is_regular(objective, &model) {
        return None;
    }
    let recurrence = Recurrence::of(method.rule);
    let [overshooting, unstable] = recurrence.borders();
    let pull = |mode: &Mode| if newton { rate } else { rate * mode.curvature };
    let gentlest = model.sloping().next().map_or(1.0, pull);
    let stiffest = model.sloping().last().map_or(0.0, pull);
    let [slow, stiff] = [gentlest, stiffest].map(|pull| recurrence.shrinkage(pull));
    let slides = !newton && model.sloping().any(|mode| mode.curvature <= 0.0);
    let excess = stiffest / unstable - 1.0;
    // Where one direction swings out and another slides down, the faster decides.
    let finding = if excess > PULL_ROUNDING && !(slides && slow < stiff) {
        Finding::Swings { growth: Some(1.0 - stiff) }
    } else if slides {
        Finding::Falls
    } else if excess >= -PULL_ROUNDING {
        Finding::Reflects
    } else {
        let repels = |mode: &Mode| pull(mode) < 0.0 || pull(mode) > unstable;
        let approach = if model.is_stationary() {
            Approach::Lands(0)
        } else if newton && rate == 1.0 {
            Approach::Lands(1)
        } else if model.modes.iter().any(repels) {
            Approach::Balanced
        } else {
            Approach::Geometric { pull: slow.min(stiff), exact: true }
        };
        Finding::Settles(Limit {
            at: quadratic::limit(objective, &model)?,
            place: quadratic::place(objective, &model),
            approach,
            overshoots: stiffest > overshooting * (1.0 + PULL_ROUNDING),
        })
    };
    Some(Fate::Common(finding))
}
