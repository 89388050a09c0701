//! Runs that hop back and forth across a kink.
//!
//! The slope does not fade near a kink, so the steps keep their length however small the rate.
//! On average the run slides along the kink, and that path does not depend on the rate: a larger
//! one follows it sooner, in a wider zigzag.

use super::bounds::{Bounds, repeats};
use super::finding::Finding;
use super::glide::stride;
use super::model::Model;
use super::trail::Trail;
use super::update::Descent;
use crate::geometry::Point;

/// Steps between looks at the travel. It is a multiple of the commonest periods.
const BLOCK: usize = 60;

pub(super) enum Slide {
    /// The run gets here in about this many steps.
    Reaches(Point, f64),
    Falls,
}

/// Whether the latest steps change abruptly, on ground that curves too little to explain it.
pub(super) fn is_chattering(descent: Descent, trail: &Trail, here: &Model) -> bool {
    descent.objective.has_kinks()
        && trail.steps() > 4 * BLOCK
        && descent.rate * here.beta() < 0.1
        && jumps(trail) >= 4
}

/// How many of the latest steps differ abruptly from the one before.
fn jumps(trail: &Trail) -> usize {
    let step = |back| trail.back(back) - trail.back(back + 1);
    let abrupt = |back: &usize| (step(*back) - step(back + 1)).norm() > 0.2 * step(*back).norm();
    (0..3 * BLOCK).filter(abrupt).count()
}

/// Follows the average path at a larger rate, and returns by stages to the true one once the
/// travel stops. Takes its steps from `budget`. `None` if the rate is large already.
pub(super) fn slide(
    descent: Descent,
    trail: &Trail,
    from: &Model,
    budget: &mut usize,
) -> Option<Slide> {
    let objective = descent.objective;
    let mut here = from.clone();
    let mut steepest = trail.longest_step(4 * BLOCK) / descent.rate;
    let mut ceiling = f64::INFINITY;
    let mut heading: Option<Point> = None;
    let mut steps = 0.0;
    let reserve = *budget / 2;
    while here.at.len() > 1 && *budget > reserve + BLOCK {
        let rate = (0.1 * stride(&here.at) / steepest).min(0.25 / here.beta()).min(ceiling);
        if rate < 2.0 * descent.rate {
            break;
        }
        *budget -= BLOCK;
        let mut block = Trail::new(here.at, 0.0);
        let breaks = block.extend(Descent { rate, ..descent }, BLOCK).is_some() || block.is_stuck();
        let longest = block.longest_step(BLOCK);
        // Where a run stops or leaves the domain depends on the length of its steps.
        let faithful = !breaks && longest <= 0.3 * stride(&here.at);
        let Some(next) = Model::at(objective, block.back(0)).filter(|_| faithful) else {
            ceiling = 0.25 * rate;
            continue;
        };
        let travel = next.at - here.at;
        let onward = heading.is_none_or(|heading| travel.dot(&heading) > 0.0);
        heading = (onward && travel.norm() > 1e-4 * longest).then_some(travel);
        if heading.is_none() {
            ceiling = 0.25 * rate;
        }
        let fall = here.value - next.value;
        let far = next.at.max_norm() > 1e7 * (1.0 + from.at.max_norm());
        if far && fall > 0.01 * (from.value - here.value).abs() {
            return Some(Slide::Falls);
        }
        steps += BLOCK as f64 * rate / descent.rate;
        (here, steepest) = (next, longest / rate);
    }
    (steps > 0.0).then_some(Slide::Reaches(here.at, steps))
}

/// The finding for a run that has hopped about one place all through `late`.
///
/// A coordinate that takes no part in the hops may still creep. Then the run is restarted a
/// little further on, where it must creep back, with hops of the same size.
pub(super) fn hovers(
    descent: Descent,
    trail: &Trail,
    here: &Model,
    late: &[Point],
) -> Option<Finding> {
    let hop = trail.longest_step(4 * BLOCK);
    let (first, second) = late.split_at(late.len() / 2);
    let [before, after] = [first, second].map(Bounds::of);
    let mut hopping = 0;
    for i in 0..here.at.len() {
        let creep = (after.low[i] - before.low[i]) + (after.high[i] - before.high[i]);
        let moves =
            |way: f64| second.windows(2).any(|two| (two[1][i] - two[0][i]) * way > 1e-9 * hop);
        if moves(1.0) && moves(-1.0) {
            hopping += 1;
            let allowed = if here.at.len() == 1 { 0.3 } else { 0.005 };
            (creep.abs() <= allowed * after.size()[i]).then_some(())?;
        } else if creep != 0.0 {
            let returns = |strides: f64| {
                let mut beyond = here.at;
                beyond[i] += creep.signum() * strides * stride(&here.at);
                let mut probe = Trail::new(beyond, 0.0);
                probe.extend(descent, 4 * BLOCK).is_none()
                    && (probe.back(0)[i] - beyond[i]) * creep.signum() < 0.0
                    && (0.7..1.4).contains(&(probe.longest_step(BLOCK) / hop))
                    && jumps(&probe) > 0
            };
            (returns(1.0) && returns(2.0)).then_some(())?;
        }
    }
    // Hops in several coordinates could hide a creep along a slanting kink. There is none in a
    // bowl, and among flat faces it would be too steady to miss.
    if hopping > 1 && here.beta() > 0.0 && here.modes[0].curvature <= 0.0 {
        return None;
    }
    match (1..late.len() / 8).find(|&period| repeats(late, period, 1e-4 * hop)) {
        Some(1) => None,
        period => Some(Finding::Chatters { period }),
    }
}
