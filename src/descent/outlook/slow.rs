//! Looking ahead of a run that is too slow, or goes too far, to be followed step by step.

use super::journey::Journey;
use super::recurrence::Recurrence;
use super::response::Response;
use crate::descent::escape;
use crate::descent::finding::{Finding, Limit, Place};
use crate::descent::glide::{self, End, Glide, stride};
use crate::descent::model::Model;
use crate::descent::rule::Rule;
use crate::descent::walker::Walker;
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;

/// In one variable, a run whose velocity and slopes all point one way can never turn or stop.
pub(super) fn downhill_for_ever(journey: &Journey, here: &Model) -> Option<Finding> {
    let Walker { method, state, step, .. } = journey.walker;
    let [slope] = *here.gradient else { return None };
    let onward = slope != 0.0 && state.velocity[0] * slope.signum() >= 0.0;
    (onward && method.rule != Rule::Newton && step.is_power_of_two())
        .then(|| escape::along_ray(journey.descent(0.0), here.at, Point::new(&[-slope.signum()])))?
}

/// A quadratic has no floor along a direction that slopes and does not curve up. The run must
/// be making steady way down one.
pub(super) fn down_a_quadratic(journey: &Journey, here: &Model) -> Option<Finding> {
    let Walker { objective, method, .. } = journey.walker;
    if !objective.is_quadratic() || method.rule == Rule::Newton {
        return None;
    }
    let marks =
        [3, 2, 1, 0].map(|blocks| journey.trail.back(blocks * (journey.trail.steps() / 8 * 2)));
    let falls = marks.windows(2).all(|two| objective.value(&two[1]) < objective.value(&two[0]));
    let slides = here.sloping().filter(|mode| mode.curvature <= 0.0 && !mode.absent).any(|mode| {
        let advance = |two: &[Point]| (two[0] - two[1]).dot(&mode.direction) * mode.slope.signum();
        marks.windows(2).all(|two| advance(two) > 1e-6 * (two[0] - two[1]).norm())
    });
    (falls && slides).then_some(Finding::Falls)
}

/// Once the slope changes little within the rule's memory, the run follows the gradient flow,
/// as plain descent does with short steps, and the same leaps show where it ends.
pub(super) fn by_leaps(journey: &Journey, here: &Model, leaps_left: &mut usize) -> Option<Finding> {
    let Walker { objective, method, state, .. } = journey.walker;
    let recurrence = Recurrence::of(method.rule);
    let (forgetting, rate) = (1.0 - recurrence.momentum, journey.rate());
    // AdaGrad bends the flow, which cannot change its end on a line or in a convex bowl.
    let bent = matches!(method.rule, Rule::AdaGrad { .. }) && here.at.len() > 1;
    let convex = objective.is_convex_by_rules();
    let rate = match method.rule {
        Rule::Gd if !journey.halved => rate,
        Rule::Momentum { .. } | Rule::Nesterov { .. } => {
            let lag = (state.velocity * forgetting - here.gradient).norm();
            (lag <= 0.02 * here.gradient.norm()).then_some(rate)?
        }
        Rule::AdaGrad { eps }
            if !bent || convex || objective.is_quadratic() || closes_in(journey, here) =>
        {
            rate / (state.squares.max_norm().sqrt() + eps)
        }
        _ => return None,
    };
    // Plain descent at this rate loses stability at the same curvature as the rule does.
    let descent = journey.descent(2.0 * rate / recurrence.borders()[1]);
    let mut glide = Glide::begin(descent, here, glide::ORDINARY)?;
    glide.keep_longer_than(4.0 * rate / (forgetting * forgetting));
    match glide.follow(leaps_left) {
        End::Escapes(found) if !bent => Some(found),
        End::Arrives => {
            // A later glide would only arrive at the same place.
            *leaps_left = 0;
            let found = journey.arrival(glide.here.at);
            // Elsewhere the exact end depends on details that leaps do not copy.
            match found {
                Finding::Settles(Limit { place: Place::Smooth(PointKind::Minimum), .. }) => {
                    Some(found)
                }
                Finding::Settles(Limit { place: Place::Smooth(_), .. }) if convex => Some(found),
                Finding::Settles(Limit { place: Place::Smooth(_) | Place::Shelf, .. })
                | Finding::LevelsOff => (!bent).then_some(found),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether the run is in the bowl of a minimum, near enough for Newton's method to be brisk, and
/// is stable there. AdaGrad's rates only shrink, so it will stay stable and go on downhill.
fn closes_in(journey: &Journey, here: &Model) -> bool {
    let Some(centre) = here.polished(journey.walker.objective) else { return false };
    let is_stable = |model: &Model| {
        Response::near(journey, model).is_some_and(|response| {
            model.modes.iter().all(|mode| mode.curvature > 0.0 && response.margin(mode) > 0.0)
        })
    };
    (centre.at - here.at).norm() <= stride(&centre.at) && is_stable(here) && is_stable(&centre)
}
