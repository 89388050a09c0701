//! RMSProp and Adam beside a minimum that cannot hold them.
//!
//! They divide the slope by √s + ε, and s fades near a minimum. So their last pull is about αλ/ε,
//! which at the usual ε is far too great, however near the run has come. It is thrown out again,
//! unless rounding has put it where the slope is exactly 0.

use super::fate::Fate;
use super::journey::Journey;
use super::nudge::Nudged;
use super::response::Response;
use crate::descent::bounds::{Bounds, is_regular};
use crate::descent::finding::Finding;
use crate::descent::model::Model;
use crate::descent::rule::Rule;
use crate::descent::walker::Walker;
use crate::descent::wander::CHAOTIC_GROWTH;
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;

/// A block is this share of the steps that were followed.
const BLOCK_SHARE: usize = 8;
/// A nudge is carried through at most this many further blocks.
const TRIAL_BLOCKS: usize = 6;

/// For a run that is exactly on the minimum, and has too little velocity left ever to move.
pub(super) fn stuck(journey: &Journey, here: &Model) -> Option<Fate> {
    if here.gradient.max_norm() != 0.0 {
        return None;
    }
    // With no slope the velocity only shrinks, and the divisor is at least ε.
    let push = repelling(journey, here)?.push;
    let mut parts = here.at.iter().zip(journey.walker.state.velocity.iter());
    if !parts.all(|(at, velocity)| at - 2.0 * push * velocity == *at) {
        return None;
    }
    let step = 1 + journey.trail.points.iter().rposition(|point| *point != here.at)?;
    match journey.arrival(here.at) {
        Finding::Settles(limit) => Some(Fate::Sticks { limit, step }),
        _ => None,
    }
}

/// For a run that has neither stuck nor found a cycle by the end of the budget.
pub(super) fn at_end(journey: &Journey) -> Option<Fate> {
    let objective = journey.walker.objective;
    // From the wall of a curved valley, Newton's method needs a step or two to become brisk.
    let nearer = |model: &Model| Model::at(objective, model.at + model.newton_step(0.0));
    let models = std::iter::successors(Model::at(objective, journey.here()), nearer);
    let centre = models.take(4).find_map(|model| model.polished(objective))?;
    repelling(journey, &centre)?;
    let minimum = centre.at;
    if is_chaotic(journey, minimum) {
        return Some(Fate::Bursts { minimum });
    }
    let within = journey.spread(minimum, journey.trail.steps() / BLOCK_SHARE);
    (within < 0.25 * (minimum - journey.start()).norm()).then_some(Fate::Hovers { minimum, within })
}

/// The rule's response at `centre`, if that is a minimum at which it ends up unstable.
fn repelling(journey: &Journey, centre: &Model) -> Option<Response> {
    let Walker { objective, method, .. } = journey.walker;
    let applies = matches!(method.rule, Rule::RmsProp { .. } | Rule::Adam { .. })
        && method.is_steady()
        && PointKind::at(objective, &centre.at) == PointKind::Minimum;
    let response = applies.then(|| Response::near(journey, centre))??;
    centre.modes.iter().any(|mode| response.margin(mode) < 0.0).then_some(response)
}

/// Whether the run swings around `minimum` about as widely in block after block, while a nudge
/// grows exponentially. The nudge waxes and wanes with each burst, so its peaks are compared.
fn is_chaotic(journey: &Journey, minimum: Point) -> bool {
    let length = journey.trail.steps() / BLOCK_SHARE;
    let swing = Bounds::of(&journey.trail.points[journey.trail.steps() - length..]).size();
    // A burst grows until its steps are about as long as the rate.
    if length < 64 || swing.max_norm() < 1e-3 * journey.rate() {
        return false;
    }
    let mut run = Nudged::new(journey.walker, &swing);
    let mut first: Option<(f64, f64)> = None;
    for _ in 0..TRIAL_BLOCKS {
        let Some((block, peak)) = run.follow(length) else { return false };
        let width = Bounds::of(&block).size().max_norm();
        let (first_width, first_peak) = *first.get_or_insert((width, peak));
        if !(0.25..4.0).contains(&(width / first_width)) || !circles(journey, &block, minimum) {
            return false;
        }
        if peak - first_peak > CHAOTIC_GROWTH {
            return !is_regular(&block, width);
        }
    }
    false
}

/// Whether `block` swings to both sides of `minimum`, well inside its basin, and never lingers so
/// near that rounding could trap it.
fn circles(journey: &Journey, block: &[Point], minimum: Point) -> bool {
    let Bounds { low, high } = Bounds::of(block);
    let blur = 64.0 * f64::EPSILON * minimum.max_norm();
    let surrounds =
        (0..minimum.len()).all(|i| (low[i] - blur..=high[i] + blur).contains(&minimum[i]));
    let rises = |point: &Point| {
        let offset = *point - minimum;
        journey.walker.objective.gradient(&(*point + offset)).dot(&offset) > 0.0
    };
    surrounds
        && [low, high].iter().chain(block.iter().step_by(31)).all(rises)
        && block
            .chunks_exact(16)
            .all(|few| few.iter().any(|point| (*point - minimum).max_norm() > blur))
}
