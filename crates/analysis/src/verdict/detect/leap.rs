//! Looking ahead of a run that is too slow to be followed step by step.
//!
//! Once the slope changes little within the rule's memory, any run follows the gradient flow, as
//! plain descent does with short steps, and the same leaps show where it ends.

use super::ground::glide::{self, End, Glide};
use super::kink::is_chattering;
use super::{Descent, Finding, Journey, Limit, Mode, Model, Place, Response, arrival, stride};
use crate::landscape::point_kind::PointKind;
use optim::Rule;

/// The share of the slope by which a velocity may lag behind it.
const LAG: f64 = 0.02;
/// The ground must hold steady for so many times the span that a rule remembers.
const MEMORIES: f64 = 4.0;
/// The steps after a leap before the next is tried.
const PAUSE: usize = 32;

pub fn ahead(journey: &mut Journey, here: &Model) -> Option<Finding> {
    if journey.steps() < journey.next_leap && !journey.is_over() || is_chattering(journey, here) {
        return None;
    }
    let (rate, recurrence) = (flow_rate(journey, here)?, journey.recurrence());
    // Plain descent at this rate loses stability at the same curvature as the rule does.
    let descent = Descent { rate: 2.0 * rate / recurrence.borders()[1], ..journey.descent() };
    let mut leaps_left = journey.leaps_left;
    let mut follow = |tolerance| {
        let mut glide = Glide::begin(descent, here, tolerance)?;
        glide.keep_longer_than(MEMORIES * rate / (1.0 - recurrence.momentum).powi(2));
        Some((glide.follow(&mut leaps_left), glide))
    };
    let (end, glide) = follow(glide::ORDINARY)?;
    let is_plain = journey.method.is_plain();
    match end {
        End::Escapes(found) if !is_bent(journey) => return Some(found),
        End::Arrives => {
            let mut found = landing(journey, &glide);
            if let Some(Finding::Settles(Limit { place: Place::Valley { .. }, .. })) = found
                && let Some((End::Arrives, precise)) = follow(glide::PRECISE)
            {
                found = landing(journey, &precise);
            }
            // A later glide would only arrive at the same place.
            journey.leaps_left = 0;
            return found;
        }
        // Single steps are exact, so they are preferred where they can get as far.
        End::Quickens
            if is_plain
                && glide.steps < (journey.steps_left / 2).max(journey.steps() / 4) as f64 =>
        {
            journey.next_leap = journey.steps() + glide.steps as usize;
        }
        End::Quickens if is_plain && glide.steps > 0.0 => {
            journey.leap_to(glide.here.at, glide.steps);
            journey.next_leap = PAUSE;
        }
        _ => {}
    }
    journey.leaps_left = leaps_left;
    None
}

/// The rate of the plain descent that the run now follows, if there is one.
fn flow_rate(journey: &Journey, here: &Model) -> Option<f64> {
    let (objective, state, rate) = (journey.objective, journey.walker.state, journey.rate());
    match journey.method.rule {
        _ if journey.method.is_plain() => Some(rate),
        Rule::Gd => (!journey.search.halved).then_some(rate),
        Rule::Momentum { momentum } | Rule::Nesterov { momentum } => {
            let lag = (state.velocity * (1.0 - momentum) - here.gradient).norm();
            (lag <= LAG * here.gradient.norm()).then_some(rate)
        }
        Rule::AdaGrad { eps } => {
            let has_one_end = objective.is_convex_by_rules() || objective.is_quadratic();
            (!is_bent(journey) || has_one_end || closes_in(journey, here))
                .then(|| rate / (state.squares.max_norm().sqrt() + eps))
        }
        _ => None,
    }
}

/// AdaGrad bends the flow, which cannot change its end on a line or in a convex bowl.
fn is_bent(journey: &Journey) -> bool {
    journey.method.rule.is_adaptive() && journey.start.len() > 1
}

/// The finding where `glide` has arrived, unless it depends on details that leaps do not copy.
fn landing(journey: &Journey, glide: &Glide) -> Option<Finding> {
    let is_plain = journey.method.is_plain();
    let found = arrival(journey, glide.here.at, if is_plain { glide.visible_steps } else { 0.0 })?;
    let repels = |mode: &Mode| {
        journey.method.is_linear() && journey.recurrence().repels(journey.rate() * mode.curvature)
    };
    let holds =
        |mode: &Mode| mode.curvature > 0.0 && !repels(mode) || journey.keeps_out(&mode.direction);
    let is_sure = match found {
        Finding::Settles(Limit { place, .. }) => match place {
            Place::Smooth(kind) if kind != PointKind::Undecided => {
                glide.here.modes.iter().all(holds)
            }
            Place::Smooth(_) if journey.objective.is_convex_by_rules() => true,
            Place::Smooth(_) | Place::Shelf => !is_bent(journey),
            _ => is_plain,
        },
        Finding::LevelsOff => !is_bent(journey),
        _ => is_plain,
    };
    is_sure.then_some(found)
}

/// Whether the run is in the bowl of a minimum, near enough for Newton's method to be brisk, and
/// is stable there. AdaGrad's rates only shrink, so it will stay stable and go on downhill.
fn closes_in(journey: &Journey, here: &Model) -> bool {
    let Some(centre) = here.polished(journey.objective) else { return false };
    let is_stable = |model: &Model| {
        Response::near(journey, model).is_some_and(|response| {
            model.modes.iter().all(|mode| mode.curvature > 0.0 && response.margin(mode) > 0.0)
        })
    };
    (centre.at - here.at).norm() <= stride(&centre.at) && is_stable(here) && is_stable(&centre)
}
