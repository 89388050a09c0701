//! Evidence that a run is at rest, or caught by a stationary point.
//!
//! Where the slopes are small every rule is a linear recurrence with some pull. It must be stable
//! at the greatest pull that it will ever have, and the Hessian must stay within the
//! recurrence's margin over a ball that holds all the motion still to come.

use super::ground::hidden::hides_a_feature;
use super::{
    Approach, Bounds, Finding, Journey, Limit, Mode, Model, OPENING, Place, Response, arrival,
    jitter, stride,
};
use crate::landscape::point_kind::PointKind;
use formula::Objective;
use math::geometry::Point;
use optim::Rule;
use optim::Schedule;

/// A run is at rest if so many iterates lie within this share of its size.
const RESTING_STEPS: usize = 16;
const AT_REST: f64 = 1e-13;
/// Rounding stops short steps up to so many times as far from the floor.
const SHORT_OF_FLOOR: f64 = 1e3;
/// A downward curvature under this share of the largest is rounding.
const LEVEL: f64 = 1e-9;
/// Samples say little about a ball wider than so many strides.
pub const WIDEST_BALL: f64 = 2.0;
/// Adam is linear where every slope is under this share of ε.
const UNDER_EPSILON: f64 = 0.01;

/// For a run on a stationary point, of any kind, that neither slope nor velocity can ever move.
pub fn frozen(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let has_stopped = journey.step(0).max_norm() == 0.0 || journey.search.blocked.is_some();
    if !(has_stopped && here.is_stationary()) {
        return None;
    }
    let response = Response::near(journey, here)?;
    let driven = here.gradient * (response.gain / (1.0 - response.recurrence.momentum));
    let most = (journey.walker.state.velocity * response.push + driven) * 2.0;
    let mut found = (journey.is_stuck() || here.at - most == here.at)
        .then(|| arrival(journey, here.at, 0.0))??;
    if let Finding::Settles(limit) = &mut found
        && limit.place == Place::Smooth(PointKind::Minimum)
        && jitter::has_fading_divisor(journey.method)
        && here.modes.iter().any(|mode| response.margin(mode) < 0.0)
        && let Some(last_off) = journey.points.iter().rposition(|point| *point != here.at)
    {
        limit.approach = Approach::Sticks(last_off + 1);
    }
    Some(found)
}

/// For a run that only rounding still moves, on flat ground or in a valley of minima.
pub fn at_rest(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let extent = Bounds::of(journey.latest(RESTING_STEPS)).size().max_norm();
    if journey.method.rule == Rule::Newton || extent > 1e-9 * (1.0 + here.at.norm()) {
        return None;
    }
    // Near the highest stable rate, rounding errors pile up.
    let margin = (2.0 - journey.descent().rate * here.stiffest()).clamp(1e-3, 1.0);
    let blur =
        (AT_REST * here.at.norm().max(journey.length())).max(8.0 * journey.rounding() / margin);
    let on_floor = |mode: &Mode| mode.slope.abs() <= SHORT_OF_FLOOR * blur * mode.curvature;
    let response = (extent <= blur && here.sloping().all(on_floor))
        .then(|| Response::near(journey, here))??;
    let holds = |mode: &Mode| {
        mode.curvature >= -LEVEL * here.beta()
            && response.pull(mode) < response.recurrence.borders()[1]
    };
    let is_spent = response.coast <= blur * (1.0 - response.recurrence.momentum);
    let floor = here.at + here.newton_step(0.0);
    let found =
        (is_spent && here.modes.iter().all(holds)).then(|| arrival(journey, floor, 0.0))??;
    // At a kink the least motion brings back a full step.
    (!matches!(found, Finding::Settles(Limit { place: Place::Kink, .. }))).then_some(found)
}

/// For a run in the bowl of a point with a regular Hessian.
pub fn captured(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let (objective, method) = (journey.objective, journey.method);
    // Without a recurrence, only the steps themselves show whether the run overshoots.
    if !method.is_linear() && journey.steps() < OPENING && !journey.is_over() {
        return None;
    }
    let centre = here.polished(objective).filter(|centre| !touches_kink(objective, centre))?;
    let response = Response::near(journey, &centre)?;
    let any_sign = method.rule == Rule::Newton && !method.backtracks();
    let attracts = |mode: &Mode| mode.curvature > 0.0 || any_sign;
    let is_stable = |mode: &Mode| attracts(mode) && response.margin(mode) > 0.0;
    let mut modes = centre.modes.clone();
    modes.retain(|mode| is_stable(mode) || !journey.keeps_out(&mode.direction));
    if modes.is_empty() || !modes.iter().all(attracts) {
        return None;
    }
    // Plain descent comes nearer at each step. Another run may go anywhere that is no higher than
    // here, and further on its velocity.
    let offset = here.at - centre.at;
    let least = modes.iter().map(|mode| mode.curvature.abs()).fold(f64::INFINITY, f64::min);
    let stretch =
        |mode: &Mode| if method.is_plain() { 1.0 } else { (mode.curvature.abs() / least).sqrt() };
    let reach: Point =
        modes.iter().map(|mode| offset.dot(&mode.direction) * stretch(mode)).collect();
    let radius = reach.norm() + journey.search.longest_try;
    let holds = |radius: f64, margin: &dyn Fn(&Mode) -> f64| {
        let heading = if offset.norm() > 1e-300 { offset } else { modes[0].direction };
        objective.is_quadratic()
            || radius <= WIDEST_BALL * stride(&centre.at)
                && centre.holds_steady(
                    objective,
                    &modes,
                    heading * (radius / heading.norm()),
                    margin,
                )
                && !hides_a_feature(objective, here.at, centre.at)
    };
    let is_caught = if modes.iter().all(is_stable) {
        let shrinkage = |mode: &Mode| response.recurrence.shrinkage(response.pull(mode));
        let radius = radius + response.coast / modes.iter().map(shrinkage).fold(1.0, f64::min);
        let is_linear = match method.rule {
            Rule::Adam { eps, .. } => centre.beta() * radius < UNDER_EPSILON * eps,
            _ => true,
        };
        is_linear && holds(radius, &|mode| response.margin(mode))
    } else {
        // Steps with a bound that shrinks to nothing close in on the point all the same.
        let bound = longest_step(journey).filter(|_| method.decay == Schedule::Sqrt)?;
        let swing = journey.spread(centre.at, journey.steps() / 2);
        holds(radius + swing + bound, &|mode| mode.curvature)
    };
    is_caught.then(|| arrival(journey, centre.at, 0.0))?
}

/// Whether the slope jumps just beside `centre`, which is then stationary from one side at most.
fn touches_kink(objective: &Objective, centre: &Model) -> bool {
    let reach = 1e-6 * stride(&centre.at);
    let jumps = |shift: Point| {
        objective.gradient(&(centre.at + shift)).norm() > 2.0 * centre.beta() * reach
    };
    let mut axes = centre.modes.iter().map(|mode| mode.direction * reach);
    objective.has_kinks() && axes.any(|shift| jumps(shift) || jumps(shift * -1.0))
}

/// The longest step that RMSProp or Adam can take at the present rate, by Cauchy–Schwarz.
fn longest_step(journey: &Journey) -> Option<f64> {
    let (first, second) = match journey.method.rule {
        Rule::RmsProp { decay, .. } => (0.0, decay),
        Rule::Adam { beta1, beta2, .. } => (beta1, beta2),
        _ => return None,
    };
    let room = (1.0 - second) * (1.0 - first * first / second);
    (room > 0.0).then(|| journey.rate() * (1.0 - first) / room.sqrt())
}
