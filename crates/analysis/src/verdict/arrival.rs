//! The finding for a run that ends at a point with no slope: what is there, and how it gets there.

use super::finding::{Approach, Doubt, Finding, Limit, Place};
use super::{place, recurrence::Recurrence, slope::short_move};
use super::{taylor::Taylor, trajectory::Trajectory};
use crate::landscape::point_kind::PointKind;
use math::{eigen::absolute_dot, geometry::Point};
use optim::{MAX_STEPS, Method, Schedule};

/// A later step onto the limit is not worth telling.
const LATEST_LANDING: usize = 64;
/// Shares of the way from the start to the limit: what is rounded away, what is on neither side
/// of the limit, and the shortest step that lands on it by more than rounding.
const ROUNDED: f64 = 1e-12;
const ON_LIMIT: f64 = 1e-9;
const LANDING: f64 = 1e-4;
/// In several variables a flat limit is rounded by at most this share of its size, as a longer
/// move could be along a whole line of stationary points.
const ALONG_A_LINE: f64 = 1e-4;

/// For a run that ends at `end`, having leapt over `leapt` steps beyond its iterates.
pub fn arrival(run: &Trajectory, end: &Taylor, leapt: f64) -> Finding {
    let (objective, method, opening, at) = (run.objective, run.method, run.opening(), end.at);
    let length = (run.start - at).norm();
    let stays = |step: &usize| opening[*step..].iter().all(|point| *point == at);
    let landing = (0..opening.len().min(LATEST_LANDING)).find(stays);
    let mut end = end.clone().tidied(ROUNDED * length.min(1e3));
    let mut place = Place::Smooth(PointKind::at(objective, &end.at));
    let is_regular = place != Place::Smooth(PointKind::Undecided);
    if !is_regular {
        let rate = if method.is_plain() { run.rate() } else { 0.0 };
        if let Some(found) = place::plateau(&end, run.start, rate) {
            return found;
        }
        place = place::name(&end);
        if place == Place::Smooth(PointKind::Undecided) && objective.is_saturated_at(&at) {
            return Finding::Unknown(Doubt::Saturates);
        }
        // Beside a kink, distinct points can all be stationary.
        let is_isolated =
            matches!(place, Place::Smooth(_) | Place::Shelf) && !objective.has_kinks();
        if is_isolated && landing.is_none() {
            let blur = (20.0 * end.blur(0)).min(short_move(&at));
            end = end.tidied(if at.len() == 1 { blur } else { ALONG_A_LINE * at.max_norm() });
        }
    }
    // Whether a run lands exactly on a kink depends on rounding that leaps do not copy.
    let delay = run.skipped + leapt;
    if place == Place::Kink && delay > 0.0 && !objective.kink_at(&opening[opening.len() - 1]) {
        return Finding::Unknown(Doubt::Unsettled { at });
    }

    // A run that closes in step by step also ends on its limit, once rounding takes over.
    let is_abrupt = |&step: &usize| step == 0 || (opening[step - 1] - at).norm() > LANDING * length;
    let landing =
        landing.filter(|step| is_abrupt(step) || matches!(place, Place::Kink | Place::Flat));
    let recurrence = run.recurrence();
    let is_geometric = method.is_linear() && (is_regular || !method.rule.is_newton());
    // A shrinking rate tames the hops of an adaptive rule, but does not end them.
    let untamed = Recurrence::of(&Method { schedule: Schedule::None, ..method.clone() }, 0);
    let magnifies = |curvature| method.rule.is_adaptive() && untamed.repels(curvature);
    let (mut curvatures, mut overshoots) = (Vec::new(), false);
    for mode in &end.modes {
        if let Some(crosses) = crosses(run, end.at, mode.direction) {
            let will_cross = is_geometric && recurrence.overshoots(mode.curvature);
            overshoots |= crosses || will_cross && landing.is_none() && place != Place::Kink;
            overshoots |=
                method.schedule == Schedule::Sqrt && is_regular && magnifies(mode.curvature);
            curvatures.push(mode.curvature);
        }
    }
    let repels = |curvature: f64| {
        recurrence.pull(curvature) < 0.0 || method.is_linear() && recurrence.repels(curvature)
    };
    let approach = match (landing, recurrence.approach(&curvatures, false)) {
        (Some(step), _) => Approach::Lands(step),
        _ if is_regular && end.modes.iter().any(|mode| repels(mode.curvature)) => {
            Approach::OnStableLine
        }
        (_, Some(near @ Approach::Geometric { shrinkage, .. })) if is_regular && is_geometric => {
            // The speed near the limit would mislead if nearly all the time goes on getting near.
            let is_delayed = delay.is_finite() && delay > (1e3 / shrinkage).max(MAX_STEPS as f64);
            if is_delayed { Approach::Delayed(delay) } else { near }
        }
        _ => Approach::Gradual,
    };
    Finding::Settles(Limit { at: end.at, place, approach, overshoots })
}

/// Whether the first iterates overshoot `limit` along `v`. `None` if they have no error along it.
///
/// In several variables a path can cross once just by bending around its limit. So a step must
/// cross and the next turn back by more than a right angle, or one with a memory cross twice.
fn crosses(run: &Trajectory, limit: Point, v: Point) -> Option<bool> {
    let blur =
        ON_LIMIT * (run.start - limit).norm() + 16.0 * f64::EPSILON * absolute_dot(&limit, &v);
    let (points, mut side, mut crossings) = (run.opening(), 0.0, 0);
    for (step, &point) in points.iter().enumerate() {
        let offset = (point - limit).dot(&v);
        if offset.abs() > blur && std::mem::replace(&mut side, offset.signum()) == -side {
            let back = *points.get(step + 1).unwrap_or(&point) - point;
            let turns = back.dot(&v) * side < 0.0 && back.dot(&(point - points[step - 1])) < 0.0;
            crossings += 1;
            if turns || !run.method.is_plain() && crossings > usize::from(limit.len() > 1) {
                return Some(true);
            }
        }
    }
    (side != 0.0).then_some(false)
}
