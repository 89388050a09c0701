//! Looking ahead of a run that is too slow to be followed step by step, as it is towards a flat
//! limit or down a tail. Once the slope changes little within its memory, a run follows the
//! gradient flow, as plain descent does with short steps.

use crate::verdict::extrapolate::{Extrapolation, PRECISE};
use crate::verdict::finding::{Finding, Limit, Place, require};
use crate::verdict::taylor::{REGULAR, Taylor};
use crate::verdict::{slope::short_move, trajectory::Trajectory};
use optim::Rule;

/// The share of the slope by which a velocity may lag behind it.
const LAG: f64 = 0.02;
/// The steps after a leap before the next is tried.
const PAUSE: usize = 32;

pub fn extrapolated(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    require(run.steps() >= run.next_leap || run.is_over())?;
    let (rate, is_plain) = (plain_rate(run, here)?, run.method.is_plain());
    let mut ahead = Extrapolation::begin(run, here, rate)?;
    let Some(found) = ahead.follow() else {
        let Extrapolation { here: Taylor { at, .. }, steps, leaps_left, .. } = ahead;
        run.leaps_left = leaps_left;
        // Single steps are exact, so they are preferred where they can get as far.
        if is_plain && steps > (run.work_left / 2).max(run.steps() / 4) as f64 {
            run.leap_to(at, steps);
            run.next_leap = PAUSE;
        } else if is_plain {
            run.next_leap = run.steps() + steps as usize;
        }
        return None;
    };
    let found = match found {
        Finding::Settles(Limit { place: Place::Smooth(_) | Place::Shelf, .. }) => Some(found),
        Finding::Falls | Finding::LevelsOff if !is_bent(run) => Some(found),
        // Any other end depends on details that leaps copy only for plain descent.
        _ if !is_plain => None,
        Finding::Settles(Limit { place: Place::Valley { .. }, .. }) => {
            let mut ahead = Extrapolation::begin(run, here, rate)?;
            ahead.tolerance = PRECISE;
            ahead.follow().or(Some(found))
        }
        _ => Some(found),
    };
    // A later extrapolation would only come to the same end.
    run.leaps_left = 0;
    found
}

/// The rate of the plain descent that the run now follows, and that loses stability at the same
/// curvature. `None` if there is none.
fn plain_rate(run: &Trajectory, here: &Taylor) -> Option<f64> {
    let (state, recurrence, objective) = (run.state(), run.recurrence(), run.objective);
    if let Rule::AdaGrad { eps } = run.method.rule {
        let is_near = |end: Taylor| (end.at - here.at).norm() <= short_move(&end.at);
        let has_one_end = !is_bent(run)
            || objective.is_convex_by_rules()
            || objective.is_quadratic()
            || here.modes[0].curvature > 0.0 && here.stationary_point(REGULAR).is_some_and(is_near);
        return has_one_end.then(|| run.rate() / (state.squares.max_norm().sqrt() + eps));
    }
    let lag = (state.velocity * (1.0 - recurrence.momentum) - here.gradient).norm();
    require(recurrence.momentum == 0.0 || lag <= LAG * here.gradient.norm())?;
    require(run.method.rule != Rule::Newton && !run.method.rule.is_adaptive() && !run.has_halved)?;
    Some(2.0 * run.rate() / recurrence.borders()[1])
}

/// AdaGrad bends the flow, which cannot change its end on a line or in a bowl.
fn is_bent(run: &Trajectory) -> bool {
    run.method.rule.is_adaptive() && run.start.len() > 1
}
