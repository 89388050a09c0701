//! Schedules whose rates have a finite sum, so that a run stops whether or not it has arrived.

use crate::verdict::extrapolate::Extrapolation;
use crate::verdict::finding::{Doubt, Finding, require};
use crate::verdict::taylor::{REGULAR, Taylor};
use crate::verdict::trajectory::{OPENING, Trajectory};
use crate::verdict::{arrival::arrival, outcome::Outcome};
use math::geometry::Point;
use optim::Schedule;

/// A run this share of its length from a stationary point has arrived.
const ARRIVED: f64 = 1e-6;
/// How well the end of a run under α/t² must be known, as a share of its length.
const ACCURACY: f64 = 2e-5;
/// After so many of its lifetimes, a velocity has forgotten the first, long steps.
const MEMORIES: f64 = 40.0;

/// For a schedule that ends with the run, as the cosine does. A run that it cuts off on an endless way
/// down, or higher than it began, has not converged in any useful sense.
pub fn at_last_step(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    require(run.method.schedule.reads_length() && run.is_over())?;
    let is_reached = |end: &Taylor| (end.at - here.at).norm() <= ARRIVED * run.length();
    let reached =
        here.stationary_point(REGULAR).filter(is_reached).map(|end| arrival(run, &end, 0.0));
    if let Some(Finding::Settles(_)) = reached {
        return reached;
    }
    let onward = || Some(Extrapolation::begin(run, here, here.short_rate())?.follow()?.outcome());
    let has_settled = here.value < run.objective.value(&run.start)
        && !matches!(onward(), Some(Outcome::Diverges { .. }));
    Some(if has_settled { halts(run, here.at, true) } else { Finding::Unknown(Doubt::RateRunsOut) })
}

/// For α/t². The rates after step t add up to α/(t + ½), which is t²/(t + ½) times that step's.
/// So each step predicts the end, and predictions from well apart must agree.
pub fn predicted(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let (points, steps) = (&run.points, run.steps());
    let has_forgotten = steps as f64 * (1.0 - run.recurrence().momentum) >= MEMORIES;
    require(run.method.schedule == Schedule::Square && steps >= OPENING && has_forgotten)?;
    let predicted = |t: usize| {
        points[t] + (points[t] - points[t - 1]) * ((t as f64).powi(2) / (t as f64 + 0.5))
    };
    let (at, blur) = (predicted(steps), ACCURACY * run.length());
    let agrees = |step: &usize| (predicted(*step) - at).norm() <= blur;
    let end = [steps / 2, 3 * steps / 4, steps - 1]
        .iter()
        .all(agrees)
        .then(|| Taylor::at(run.objective, at))??;
    // Nothing may lie in wait on the stretch that is left: no kink, and no steep wall that a
    // faint error could still be thrown off.
    let is_smooth =
        (end.gradient - here.gradient).norm() <= 0.1 * here.gradient.norm() + end.beta() * blur;
    let is_tame = run.rate() * steps as f64 * end.beta() < 1.0 || run.method.rule.is_adaptive();
    let on_slope = end.gradient.norm() > 100.0 * end.beta() * blur && !run.objective.has_kinks();
    (is_smooth && is_tame).then(|| halts(run, at, on_slope))
}

fn halts(run: &Trajectory, at: Point, on_slope: bool) -> Finding {
    let blur = ACCURACY * run.length().powi(2);
    let is_beyond = |point: &Point| (*point - at).dot(&(run.start - at)) < -blur;
    Finding::Halts { at, on_slope, overshoots: run.points.iter().any(is_beyond) }
}
