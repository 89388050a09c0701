//! Runs that hop back and forth across a kink.
//!
//! The slope does not fade near a kink, so the steps keep their length however small the rate.
//! On average the run slides along the kink, and that path does not depend on the rate: a larger
//! one follows it sooner, in a wider zigzag.

use super::wander::{Late, is_chaotic};
use super::{Bounds, Doubt, Finding, Journey, Model, Phase, repeats, stride};
use math::geometry::Point;
use optim::Method;
use optim::Rate;

/// Steps between looks at the travel. It is a multiple of the commonest periods.
const BLOCK: usize = 60;
/// Ground with a smaller pull curves too little to change a step by this share of its length.
const GENTLE_PULL: f64 = 0.1;
const ABRUPT: f64 = 0.2;
const FEWEST_JUMPS: usize = 4;
/// A share of a hop that is no travel, and no miss of a return.
const NEGLIGIBLE: f64 = 1e-4;
/// A slide to so many times the size of its start has no end.
const FAR: f64 = 1e7;

/// Whether the latest steps of plain descent change abruptly, on ground that does not explain it.
pub fn is_chattering(journey: &Journey, here: &Model) -> bool {
    journey.objective.has_kinks()
        && journey.method.is_plain()
        && journey.steps() > 4 * BLOCK
        && journey.rate() * here.beta() < GENTLE_PULL
        && jumps(journey) >= FEWEST_JUMPS
}

/// How many of the latest steps differ abruptly from the one before.
fn jumps(journey: &Journey) -> usize {
    let change = |back: usize| (journey.step(back) - journey.step(back + 1)).norm();
    (0..3 * BLOCK).filter(|&back| change(back) > ABRUPT * journey.step(back).norm()).count()
}

/// Follows the average path at a larger rate, and returns by stages to the true one once the
/// travel stops. The journey goes on from there.
pub fn slide(journey: &mut Journey, from: &Model) -> Option<Finding> {
    // Single steps are exact, so they get the first quarter of the budget.
    let is_early = 3 * journey.steps() < journey.steps_left && journey.skipped == 0.0;
    if is_early || journey.leaps_left == 0 || from.at.len() == 1 || !is_chattering(journey, from) {
        return None;
    }
    let (objective, own_rate) = (journey.objective, journey.rate());
    let (mut here, mut heading, mut steps) = (from.clone(), None::<Point>, 0.0);
    let (mut steepest, mut ceiling) = (journey.longest_step(4 * BLOCK) / own_rate, f64::INFINITY);
    let reserve = journey.steps_left / 2;
    while journey.steps_left > reserve + BLOCK {
        let rate = (0.1 * stride(&here.at) / steepest).min(0.25 / here.beta()).min(ceiling);
        let Some(faster) = Rate::new(rate).ok().filter(|_| rate >= 2.0 * own_rate) else { break };
        journey.steps_left -= BLOCK;
        let method = Method::plain(faster);
        let mut block = Journey::new(objective, here.at, &method);
        let is_whole = block.extend(BLOCK) && !block.is_stuck();
        let longest = block.longest_step(BLOCK);
        // Where a run stops or leaves the domain depends on the length of its steps.
        let is_faithful = is_whole && longest <= 0.3 * stride(&here.at);
        let Some(next) = Model::at(objective, block.here()).filter(|_| is_faithful) else {
            ceiling = 0.25 * rate;
            continue;
        };
        let travel = next.at - here.at;
        let is_onward = heading.is_none_or(|heading| travel.dot(&heading) > 0.0);
        heading = (is_onward && travel.norm() > NEGLIGIBLE * longest).then_some(travel);
        if heading.is_none() {
            ceiling = 0.25 * rate;
        }
        let is_far = next.at.max_norm() > FAR * (1.0 + from.at.max_norm());
        if is_far && here.value - next.value > 0.01 * (from.value - here.value).abs() {
            return Some(Finding::Falls);
        }
        steps += BLOCK as f64 * rate / own_rate;
        (here, steepest) = (next, longest / rate);
    }
    if steps > 0.0 {
        journey.leap_to(here.at, steps);
        journey.leaps_left = 0;
    }
    None
}

/// For a run that has hopped about one place all through its last part.
///
/// A coordinate that takes no part in the hops may still creep. Then the run is restarted a
/// little further on, where it must creep back, with hops of the same size.
pub fn hovers(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let all = is_chattering(journey, here).then(|| Late::of(journey))??.points;
    let (late, hop) = (&all[all.len() / 2..], journey.longest_step(4 * BLOCK));
    let unsettled = Finding::Unknown(Doubt::Unsettled { at: here.at });
    let (first, second) = late.split_at(late.len() / 2);
    let [before, after] = [first, second].map(Bounds::of);
    let hops = |i: usize| {
        let moves =
            |way: f64| second.windows(2).any(|two| (two[1][i] - two[0][i]) * way > 1e-9 * hop);
        moves(1.0) && moves(-1.0)
    };
    let stays = |i: usize| {
        let creep = 2.0 * (after.middle()[i] - before.middle()[i]);
        let returns = |strides: f64| {
            let mut beyond = here.at;
            beyond[i] += creep.signum() * strides * stride(&here.at);
            let mut probe = Journey::new(journey.objective, beyond, journey.method);
            probe.extend(4 * BLOCK)
                && (probe.here()[i] - beyond[i]) * creep.signum() < 0.0
                && (0.7..1.4).contains(&(probe.longest_step(BLOCK) / hop))
                && jumps(&probe) > 0
        };
        let allowed = if here.at.len() == 1 { 0.3 } else { 0.005 } * after.size()[i];
        if hops(i) { creep.abs() <= allowed } else { creep == 0.0 || returns(1.0) && returns(2.0) }
    };
    // Hops in several coordinates could hide a creep along a slanting kink. There is none in a
    // bowl, and among flat faces it would be too steady to miss.
    let may_slant = here.beta() > 0.0 && here.modes[0].curvature <= 0.0;
    let axes = || 0..here.at.len();
    if !axes().all(stays) || may_slant && axes().filter(|&i| hops(i)).count() > 1 {
        return Some(unsettled);
    }
    Some(match (1..late.len() / 8).find(|&period| repeats(late, period, NEGLIGIBLE * hop)) {
        Some(1) => unsettled,
        Some(period) => Finding::Chatters { period },
        None if is_chaotic(&Phase::of(journey)?, all) => Finding::Chaos,
        None => Finding::Unknown(Doubt::Restless { at_kink: true }),
    })
}
