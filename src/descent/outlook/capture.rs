//! Evidence that a method's run is caught by a stationary point.
//!
//! Where the slopes are small every rule is a linear recurrence with some pull. It must be stable
//! at the greatest pull that it will ever have, and the Hessian must stay within the
//! recurrence's margin over a ball that holds all the motion still to come.

use super::journey::Journey;
use super::response::Response;
use crate::descent::basin::holds_steady;
use crate::descent::finding::{Finding, Limit, Place};
use crate::descent::glide::stride;
use crate::descent::model::{Mode, Model};
use crate::descent::rule::Rule;
use crate::descent::schedule::Schedule;
use crate::descent::walker::Walker;
use crate::formula::Objective;
use crate::geometry::Point;

/// Whether the run has never had a part in `mode`, as on a line of symmetry.
fn is_untouched(journey: &Journey, mode: &Mode) -> bool {
    let across = |vector: Point| vector.dot(&mode.direction).abs() <= 1e-14 * vector.norm();
    let slope = |point: &Point| journey.walker.objective.gradient(point);
    let (start, here) = (journey.start(), journey.here());
    across(slope(&start)) && across(slope(&here)) && across(here - start)
}

/// Whether the slope jumps just beside `centre`, which is then stationary from one side at most.
fn touches_kink(objective: &Objective, centre: &Model) -> bool {
    let reach = 1e-6 * stride(&centre.at);
    let jumps = |shift: Point| {
        objective.gradient(&(centre.at + shift)).norm() > 2.0 * centre.beta() * reach
    };
    objective.has_kinks()
        && centre
            .modes
            .iter()
            .any(|mode| jumps(mode.direction * reach) || jumps(mode.direction * -reach))
}

pub(super) fn by_regular_point(journey: &Journey, here: &Model) -> Option<Finding> {
    let Walker { objective, method, .. } = journey.walker;
    let centre = here.polished(objective).filter(|centre| !touches_kink(objective, centre))?;
    let response = Response::near(journey, &centre)?;
    let any_sign = method.rule == Rule::Newton && !method.backtracks();
    let mut modes = centre.modes.clone();
    modes.retain(|mode| {
        !is_untouched(journey, mode) || response.margin(mode) > 0.0 && mode.curvature > 0.0
    });
    if modes.is_empty() || !modes.iter().all(|mode| mode.curvature > 0.0 || any_sign) {
        return None;
    }
    // The run may go anywhere that is no higher than here, and further on its velocity.
    let offset = here.at - centre.at;
    let least = modes.iter().map(|mode| mode.curvature.abs()).fold(f64::INFINITY, f64::min);
    let stretched =
        |mode: &Mode| offset.dot(&mode.direction) * (mode.curvature.abs() / least).sqrt();
    let shrinkage = |mode: &Mode| response.recurrence.shrinkage(response.pull(mode));
    let slowest = modes.iter().map(shrinkage).fold(1.0, f64::min);
    let mut radius = modes.iter().map(stretched).collect::<Point>().norm() + journey.longest_try;
    let caught = if modes.iter().all(|mode| response.margin(mode) > 0.0) {
        radius += response.coast / slowest;
        // Adam is linear only where ε outweighs every slope.
        let linear = match method.rule {
            Rule::Adam { eps, .. } => centre.beta() * radius < 0.01 * eps,
            _ => true,
        };
        linear && holds(journey, &centre, &modes, radius, &|mode| response.margin(mode))
    } else {
        // Steps with a bound that shrinks to nothing close in on the point all the same.
        radius += journey.spread(centre.at, journey.trail.steps() / 2) + longest_step(journey)?;
        method.decay == Schedule::Sqrt
            && holds(journey, &centre, &modes, radius, &|mode| mode.curvature)
    };
    caught.then(|| journey.arrival(centre.at))
}

/// The longest step that RMSProp or Adam can take at the present rate, by Cauchy–Schwarz.
fn longest_step(journey: &Journey) -> Option<f64> {
    let (first, second) = match journey.walker.method.rule {
        Rule::RmsProp { decay, .. } => (0.0, decay),
        Rule::Adam { beta1, beta2, .. } => (beta1, beta2),
        _ => return None,
    };
    let room = (1.0 - second) * (1.0 - first * first / second);
    (room > 0.0).then(|| journey.rate() * (1.0 - first) / room.sqrt())
}

fn holds(
    journey: &Journey,
    centre: &Model,
    modes: &[Mode],
    radius: f64,
    margin: &dyn Fn(&Mode) -> f64,
) -> bool {
    let offset = journey.here() - centre.at;
    let heading = if offset.norm() > 1e-300 { offset } else { modes[0].direction };
    let reach = heading * (radius / heading.norm());
    journey.walker.objective.is_quadratic()
        || radius <= 2.0 * stride(&centre.at)
            && holds_steady(journey.descent(0.0), centre, modes, reach, margin)
}

/// For a run that has stopped on flat ground or in a valley of minima.
pub(super) fn at_rest(journey: &Journey, here: &Model) -> Option<Finding> {
    let blur = 1e-13 * here.at.norm().max(journey.length());
    let newton = journey.walker.method.rule == Rule::Newton;
    // Rounding stops a run with short steps a little before the floor.
    let on_floor = here.sloping().all(|mode| mode.slope.abs() <= 1e3 * blur * mode.curvature);
    if newton || !on_floor || journey.spread(here.at, 16) > blur {
        return None;
    }
    let response = Response::near(journey, here)?;
    let holds = |mode: &Mode| {
        mode.curvature >= -1e-9 * here.beta()
            && response.pull(mode) < response.recurrence.borders()[1]
    };
    let spent = response.coast <= blur * (1.0 - response.recurrence.momentum);
    let floor = here.at + here.newton_step(0.0);
    let found = (spent && here.modes.iter().all(holds)).then(|| journey.arrival(floor))?;
    // At a kink the least motion brings back a full step.
    let on_kink = matches!(found, Finding::Settles(Limit { place: Place::Kink, .. }));
    (!on_kink || response.coast == 0.0 && here.gradient.max_norm() == 0.0).then_some(found)
}

/// For Newton's method at a stationary point with a singular Hessian, which it nears by a steady
/// factor: on wᵏ, 1 − α/(k − 1).
pub(super) fn by_flat_point(journey: &Journey) -> Option<Finding> {
    let Walker { objective, method, .. } = journey.walker;
    if method.rule != Rule::Newton || objective.has_kinks() {
        return None;
    }
    let (points, close) = (&journey.trail.points, 1e-10 * journey.length());
    let step = |from: usize| points[from + 1] - points[from];
    let last = (0..journey.trail.steps()).rfind(|&from| step(from).norm() > close)?;
    let factor = |from: usize| step(from).dot(&step(from - 1)) / step(from - 1).norm().powi(2);
    let steady =
        |from: usize| factor(from).abs() < 0.999 && (factor(from) - factor(last)).abs() < 1e-3;
    if last < 8 || last + 1 == journey.trail.steps() || !(last - 7..=last).all(steady) {
        return None;
    }
    let here = journey.here();
    let limit = Model::zeroed(objective, &here, 1e4 * close)
        .or_else(|| Model::at(objective, here).filter(Model::is_stationary))?;
    Some(journey.arrival(limit.at)).filter(|found| matches!(found, Finding::Settles(_)))
}
