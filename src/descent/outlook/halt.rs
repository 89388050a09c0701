//! Schedules whose rates have a finite sum, so that a run stops whether or not it has arrived.

use super::fate::Fate;
use super::journey::Journey;
use super::recurrence::Recurrence;
use crate::descent::finding::Finding;
use crate::descent::model::Model;
use crate::geometry::Point;

/// A run this share of its length from a stationary point has arrived.
const ARRIVED: f64 = 1e-6;

/// How well the end of a run under α/t² must be known, as a share of its length.
const ACCURACY: f64 = 2e-5;

/// For the cosine schedule, whose rate is 0 from here on.
pub(super) fn at_last_step(journey: &Journey) -> Fate {
    let (objective, at) = (journey.walker.objective, journey.here());
    let centre = Model::at(objective, at).and_then(|here| here.polished(objective));
    let near = centre.filter(|centre| (centre.at - at).norm() <= ARRIVED * journey.length());
    match near.map(|centre| journey.arrival(centre.at)) {
        Some(found @ Finding::Settles(_)) => Fate::Common(found),
        _ => Fate::RateRunsOut { step: journey.trail.steps(), at },
    }
}

/// For α/t². The rates after step t add up to α/(t + ½), which is t²/(t + ½) times that step's.
/// So each step predicts the end, and predictions from well apart must agree.
pub(super) fn under_finite_sum(journey: &Journey) -> Option<Fate> {
    let (objective, points) = (journey.walker.objective, &journey.trail.points);
    let predicted = |step: usize| {
        let t = step as f64;
        points[step] + (points[step] - points[step - 1]) * (t * t / (t + 0.5))
    };
    // The velocity must have had time to forget the first, long steps.
    let memory = (1.0 - Recurrence::of(journey.walker.method.rule).momentum).recip();
    let steps =
        Some(journey.trail.steps()).filter(|&steps| steps as f64 >= (40.0 * memory).max(512.0))?;
    let (at, blur) = (predicted(steps), ACCURACY * journey.length());
    let agrees = |step: usize| (predicted(step) - at).norm() <= blur;
    let end = Model::at(objective, at)
        .filter(|_| [steps / 2, 3 * steps / 4, steps - 1].into_iter().all(agrees))?;
    // Nothing may lie in wait on the stretch that is left: no kink, and no steep ground that a
    // faint error could still be thrown off.
    let slope = objective.gradient(&journey.here());
    let smooth = (end.gradient - slope).norm() <= 0.1 * slope.norm() + end.beta() * blur;
    let remaining = journey.rate() * steps as f64;
    let tame = remaining * end.beta() < 1.0 || journey.walker.method.rule.is_adaptive();
    let on_slope = end.gradient.norm() > 100.0 * end.beta() * blur && !objective.has_kinks();
    let beyond =
        |point: &Point| (*point - at).dot(&(journey.start() - at)) < -blur * journey.length();
    (smooth && tame).then(|| Fate::Halts { at, on_slope, overshoots: points.iter().any(beyond) })
}
