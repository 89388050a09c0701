//! Why a method's run can take no further step.
//!
//! Overflow alone does not show divergence here: a rate that decays or adapts can bring the exact
//! run back from beyond the largest double, and so can Newton's method.

use super::capture;
use super::fate::Fate;
use super::journey::Journey;
use crate::descent::finding::Finding;
use crate::descent::rule::Rule;
use crate::descent::schedule::Schedule;
use crate::descent::walker::{Stride, Walker};
use crate::geometry::Point;

/// The latest point has this `value` and `gradient`, and `stride` led nowhere from it.
pub(super) fn explain(journey: &Journey, value: f64, gradient: &Point, stride: &Stride) -> Fate {
    let Walker { objective, method, .. } = journey.walker;
    let step = journey.trail.steps();
    let overflows = Fate::Overflows { step: step + usize::from(value.is_finite()) };
    let found = journey.trail.breakdown(journey.descent(0.0), value, gradient);
    match found {
        Finding::LeavesDomain { .. } | Finding::StartTooLarge | Finding::Saturates => {
            Fate::Common(found)
        }
        _ if method.rule == Rule::Newton => {
            let singular = value.is_finite() && gradient.is_finite() && !stride.slopes.is_finite();
            let found = capture::by_flat_point(journey).or_else(|| newton_runs_off(journey));
            found.map_or(if singular { Fate::Singular { step } } else { overflows }, Fate::Common)
        }
        _ if method.rule.is_adaptive() || method.decay == Schedule::Cosine => overflows,
        Finding::Falls | Finding::Swings { .. } => {
            let lasting = if method.is_steady() || method.backtracks() {
                objective.degree().is_some()
                    || keeps_growing(journey, 3, 2.0)
                    || keeps_growing(journey, 8, 1.0)
            } else {
                objective.degree().is_some_and(|degree| degree > 2) && outruns_decay(journey)
            };
            if lasting { Fate::Common(found) } else { overflows }
        }
        _ => overflows,
    }
}

/// The length of the step `back` steps before the latest.
fn length(journey: &Journey, back: usize) -> f64 {
    (journey.trail.back(back) - journey.trail.back(back + 1)).norm()
}

/// Whether each of the latest `steps` was at least `factor` times as long as the one before.
fn keeps_growing(journey: &Journey, steps: usize, factor: f64) -> bool {
    journey.trail.steps() > steps
        && (0..steps).all(|back| length(journey, back) >= factor * length(journey, back + 1))
}

/// Whether the factor by which the steps grow is itself growing, though the rate shrinks.
fn outruns_decay(journey: &Journey) -> bool {
    let growth = |back: usize| length(journey, back) / length(journey, back + 1);
    keeps_growing(journey, 2, 2.0) && growth(0) > 2.0 * growth(1)
}

/// For a run whose steps never shrank, until doubles could no longer hold its Hessian.
fn newton_runs_off(journey: &Journey) -> Option<Finding> {
    let Walker { objective, method, .. } = journey.walker;
    let back = |steps| journey.trail.back(steps);
    let step = |steps: usize| back(steps) - back(steps + 1);
    if method.decay != Schedule::None && !method.backtracks() {
        return None;
    }
    let turns = |steps: usize| step(steps).dot(&step(steps + 1)) < 0.0;
    if keeps_growing(journey, 3, 1.01) && (0..3).all(turns) {
        let far = back(0).max_norm() > 1e7 * (1.0 + journey.start().max_norm());
        return far.then_some(Finding::Swings { growth: None });
    }
    // The last steps have lost their digits to underflow, so the pattern is read earlier too.
    let block = journey.trail.steps() / 8;
    let marks = [5, 4, 3, 2, 1].map(|blocks| back(blocks * block));
    let onward = marks.windows(3).all(|three| {
        let (before, after) = (three[1] - three[0], three[2] - three[1]);
        after.dot(&before) > 0.99 * after.norm() * before.norm()
            && after.norm() > 0.99 * before.norm()
    });
    let [earlier, later] =
        [0, 3].map(|i| objective.value(&marks[i]) - objective.value(&marks[i + 1]));
    let faded = objective.gradient(&back(1)).max_norm()
        < 1e-100 * objective.gradient(&journey.start()).max_norm();
    if block < 8 || !(onward && faded) || earlier <= 0.0 || later < 0.0 {
        None
    } else if later > 0.99 * earlier {
        Some(Finding::Falls)
    } else {
        (later < 1e-6 * earlier).then_some(Finding::LevelsOff)
    }
}
