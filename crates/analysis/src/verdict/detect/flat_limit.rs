//! Looking ahead of a run that is too slow to be followed step by step, as it is towards a flat
//! limit, down a tail or along a kink. Once the slope changes little within its memory, a run follows the
//! gradient flow, as plain descent does with short steps.

use crate::verdict::extrapolate::{Extrapolation, PRECISE};
use crate::verdict::finding::{Finding, Limit, Place, require};
use crate::verdict::recurrence::GENTLE_PULL;
use crate::verdict::taylor::{REGULAR, Taylor};
use crate::verdict::{slope::short_move, trajectory::Trajectory};
use math::geometry::Point;
use optim::{Method, Rate, Rule};

/// The share of the slope by which a velocity may lag behind it.
const LAG: f64 = 0.02;
/// The steps after a leap before the next is tried.
const PAUSE: usize = 32;
/// Steps along a kink between looks at the travel. It is a multiple of the commonest periods.
const BLOCK: usize = 60;
/// Shares of a step: an abrupt change, and a block's travel that is none.
const ABRUPT: f64 = 0.2;
const NEGLIGIBLE: f64 = 1e-4;

pub fn extrapolated(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    require(run.steps() >= run.next_leap || run.is_over())?;
    if run.method.is_plain() && run.rate() * here.beta() < GENTLE_PULL && zigzags(run) {
        slide(run);
        return None;
    }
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

/// Whether the steps keep changing abruptly, as they do across a kink.
fn zigzags(run: &Trajectory) -> bool {
    let change = |back: usize| (run.step(back) - run.step(back + 1)).norm();
    let jumps = (0..run.steps().min(3 * BLOCK))
        .filter(|&back| change(back) > ABRUPT * run.step(back).norm());
    run.objective.has_kinks() && jumps.count() > 3
}

/// A run that zigzags across a kink slides along it, and a larger rate slides sooner. So the rate
/// is raised, and lowered by stages once the travel stops.
fn slide(run: &mut Trajectory) -> Option<()> {
    // Single steps are exact, so they get the first quarter of the budget.
    require(run.leaps_left > 0 && run.start.len() > 1 && 4 * run.work_left < 3 * run.budget)?;
    let (mut at, mut heading, mut steps, mut ceiling) = (run.here(), Point::zero(0), 0.0, f64::MAX);
    for _ in 0..run.work_left / (2 * BLOCK) {
        let rate = Taylor::at(run.objective, at)?.short_rate().min(ceiling);
        if rate < 2.0 * run.rate() {
            break;
        }
        let method = Method::plain(Rate::new(rate).ok()?);
        let mut block = Trajectory::new(run.objective, at, &method);
        // Where a run leaves the kink or the domain depends on the length of its steps.
        let is_whole = block.extend(BLOCK);
        let is_short = |back| block.step(back).norm() < 0.3 * short_move(&block.back(back));
        let is_faithful = is_whole && zigzags(&block) && (0..BLOCK).all(is_short);
        let travel = block.here() - at;
        if is_faithful {
            (at, steps) = (block.here(), steps + BLOCK as f64 * rate / run.rate());
        }
        if !is_faithful
            || travel.dot(&heading) < 0.0
            || travel.norm() < NEGLIGIBLE * block.step(0).norm()
        {
            ceiling = 0.25 * rate;
        }
        (heading, run.work_left) = (travel, run.work_left - BLOCK);
    }
    run.leaps_left = 0;
    (steps > 0.0).then(|| run.leap_to(at, steps))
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
    require(!run.method.rule.is_newton() && !run.method.rule.is_adaptive() && !run.has_halved)?;
    Some(2.0 * run.rate() / recurrence.borders()[1])
}

/// AdaGrad bends the flow, which cannot change its end on a line or in a bowl.
fn is_bent(run: &Trajectory) -> bool {
    run.method.rule.is_adaptive() && run.start.len() > 1
}
