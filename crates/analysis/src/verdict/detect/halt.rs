//! Schedules whose rates have a finite sum, so that a run stops whether or not it has arrived.

use super::ground::glide::{self, End, Glide};
use super::{Descent, Doubt, Finding, Journey, Model, OPENING, arrival};
use math::geometry::Point;
use optim::Schedule;

/// A run this share of its length from a stationary point has arrived.
const ARRIVED: f64 = 1e-6;
/// How well the end of a run under α/t² must be known, as a share of its length.
const ACCURACY: f64 = 2e-5;
/// After so many of its lifetimes, a velocity has forgotten the first, long steps.
const MEMORIES: f64 = 40.0;

/// For the cosine schedule, whose rate ends at 0. A run that it cuts off on an endless way
/// down, or higher than it began, has not converged in any useful sense.
pub fn at_last_step(journey: &mut Journey, here: &Model) -> Option<Finding> {
    if journey.method.decay != Schedule::Cosine || !journey.is_over() {
        return None;
    }
    let (objective, at) = (journey.objective, here.at);
    let near = here
        .polished(objective)
        .filter(|centre| (centre.at - at).norm() <= ARRIVED * journey.length());
    if let Some(found @ Finding::Settles(_)) =
        near.and_then(|centre| arrival(journey, centre.at, 0.0))
    {
        return Some(found);
    }
    let short = Descent { rate: here.short_rate(), ..journey.descent() };
    let onward = || {
        Some(Glide::begin(short, here, glide::ORDINARY)?.follow(&mut journey.leaps_left.clone()))
    };
    let has_fallen = here.value < objective.value(&journey.start);
    Some(match has_fallen && !matches!(onward(), Some(End::Escapes(_))) {
        true => halts(journey, at, true),
        false => Finding::Unknown(Doubt::RateRunsOut),
    })
}

/// For α/t². The rates after step t add up to α/(t + ½), which is t²/(t + ½) times that step's.
/// So each step predicts the end, and predictions from well apart must agree.
pub fn extrapolated(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let (objective, points, steps) = (journey.objective, &journey.points, journey.steps());
    let has_forgotten = steps as f64 * (1.0 - journey.recurrence().momentum) >= MEMORIES;
    if journey.method.decay != Schedule::Square || steps < OPENING || !has_forgotten {
        return None;
    }
    let predicted = |step: usize| {
        let t = step as f64;
        points[step] + (points[step] - points[step - 1]) * (t * t / (t + 0.5))
    };
    let (at, blur) = (predicted(steps), ACCURACY * journey.length());
    let agrees = |step: usize| (predicted(step) - at).norm() <= blur;
    let end = [steps / 2, 3 * steps / 4, steps - 1]
        .into_iter()
        .all(agrees)
        .then(|| Model::at(objective, at))??;
    // Nothing may lie in wait on the stretch that is left: no kink, and no steep ground that a
    // faint error could still be thrown off.
    let is_smooth =
        (end.gradient - here.gradient).norm() <= 0.1 * here.gradient.norm() + end.beta() * blur;
    let is_tame =
        journey.rate() * steps as f64 * end.beta() < 1.0 || journey.method.rule.is_adaptive();
    let on_slope = end.gradient.norm() > 100.0 * end.beta() * blur && !objective.has_kinks();
    (is_smooth && is_tame).then(|| halts(journey, at, on_slope))
}

fn halts(journey: &Journey, at: Point, on_slope: bool) -> Finding {
    let blur = ACCURACY * journey.length().powi(2);
    let is_beyond = |point: &Point| (*point - at).dot(&(journey.start - at)) < -blur;
    Finding::Halts { at, on_slope, overshoots: journey.points.iter().any(is_beyond) }
}
