//! Naming the stationary point where a run ends, and how it gets there.

use super::finding::{Approach, Doubt, Finding, Limit, Place};
use super::ground::model::{Mode, Model};
use super::ground::{place, plateau};
use super::journey::Journey;
use crate::landscape::point_kind::PointKind;
use math::eigen::absolute_dot;
use math::geometry::Point;
use optim::MAX_STEPS;
use optim::Rule;

/// A later step onto the limit is not worth telling.
const LATEST_LANDING: usize = 64;
/// Shares of the way from the start to the limit: what is taken for 0, what is on neither side of
/// the limit, and the shortest step that lands on it by more than rounding.
const ZERO: f64 = 1e-12;
const ON_LIMIT: f64 = 1e-9;
const LANDING: f64 = 1e-4;

/// The finding for a run that ends at `at`, having leapt over `leapt` steps beyond its iterates.
pub fn arrival(journey: &Journey, at: Point, leapt: f64) -> Option<Finding> {
    let (objective, opening) = (journey.objective, journey.opening());
    let length = (journey.start - at).norm();
    let stays = |step: &usize| opening[*step..].iter().all(|point| *point == at);
    let landing = (0..opening.len().min(LATEST_LANDING)).find(stays);
    let tidied = Model::zeroed(objective, &at, ZERO * length);
    let mut model = tidied.or_else(|| Model::at(objective, at))?;
    let mut place = Place::Smooth(PointKind::at(objective, &model.at));
    let is_regular = place != Place::Smooth(PointKind::Undecided);
    if !is_regular {
        if let Some(found) = plateau::examine(journey.descent(), &model) {
            return Some(found);
        }
        place = place::undecided_place(objective, &model);
        if place == Place::Smooth(PointKind::Undecided) && objective.is_saturated_at(&at) {
            return Some(Finding::Unknown(Doubt::Saturates));
        }
        // Beside a kink, distinct points can all be stationary.
        let is_isolated =
            !objective.has_kinks() && matches!(place, Place::Smooth(_) | Place::Shelf);
        if landing.is_none() && is_isolated {
            model = place::rounded(objective, &model).unwrap_or(model);
        }
    }
    // Whether a run lands exactly on a kink depends on rounding that leaps do not copy.
    let delay = journey.skipped + leapt;
    if place == Place::Kink && delay > 0.0 && !objective.kink_at(&opening[opening.len() - 1]) {
        return Some(Finding::Unknown(Doubt::Unsettled { at }));
    }

    // A run that closes in step by step also ends on its limit, once rounding takes over.
    let landing = landing.filter(|&step| {
        step == 0
            || (opening[step - 1] - at).norm() > LANDING * length
            || matches!(place, Place::Kink | Place::Flat)
    });
    let (method, recurrence) = (journey.method, journey.recurrence());
    let is_newton = method.rule == Rule::Newton;
    let pull = |mode: &Mode| journey.rate() * if is_newton { 1.0 } else { mode.curvature };
    let sides = Sides { opening, limit: model.at, length };
    let involved = || model.modes.iter().filter(|mode| sides.along(mode).any(|side| side != 0.0));
    let repels =
        |mode: &Mode| pull(mode) < 0.0 || method.is_linear() && recurrence.repels(pull(mode));
    let approach = match (landing, recurrence.approach(involved().map(pull), false)) {
        (Some(step), _) => Approach::Lands(step),
        _ if is_regular && model.modes.iter().any(repels) => Approach::Balanced,
        (_, Some(geometric @ Approach::Geometric { shrinkage, .. }))
            if is_regular && method.is_linear() =>
        {
            // The speed near the limit would mislead if nearly all the time goes on getting near.
            let is_delayed = delay.is_finite() && delay > (1e3 / shrinkage).max(MAX_STEPS as f64);
            if is_delayed { Approach::Delayed(delay) } else { geometric }
        }
        _ => Approach::Gradual,
    };
    let is_linear = method.is_linear() && landing.is_none() && place != Place::Kink;
    let overshoots = involved().any(|mode| {
        is_linear && (is_regular || !is_newton) && recurrence.overshoots(pull(mode))
            || sides.turns_back(mode)
            // In several variables a path can cross once just by bending around its limit.
            || !method.is_plain() && sides.crossings(mode) > usize::from(at.len() > 1)
    });
    Some(Finding::Settles(Limit { at: model.at, place, approach, overshoots }))
}

/// Where a run's first iterates lie about its limit.
struct Sides<'a> {
    opening: &'a [Point],
    limit: Point,
    length: f64,
}

impl Sides<'_> {
    /// For each iterate −1, 1, or 0 if it is too close to tell.
    fn along(&self, mode: &Mode) -> impl Iterator<Item = f64> {
        let v = mode.direction;
        let blur = ON_LIMIT * self.length + 16.0 * f64::EPSILON * absolute_dot(&self.limit, &v);
        let offsets = self.opening.iter().map(move |point| (*point - self.limit).dot(&v));
        offsets.map(move |offset| if offset.abs() > blur { offset.signum() } else { 0.0 })
    }

    /// Up to two.
    fn crossings(&self, mode: &Mode) -> usize {
        let mut last = 0.0;
        let sides = self.along(mode).filter(|&side| side != 0.0);
        sides.filter(|&side| side == -std::mem::replace(&mut last, side)).take(2).count()
    }

    /// Whether some step crosses the limit and the next turns back, by more than a right angle.
    fn turns_back(&self, mode: &Mode) -> bool {
        let mut from = 0.0;
        let before = self.along(mode).map(|side| (std::mem::replace(&mut from, side), side));
        before.skip(1).zip(self.opening.windows(3)).any(|((from, to), points)| {
            from * to < 0.0 && {
                let (there, back) = (points[1] - points[0], points[2] - points[1]);
                back.dot(&mode.direction) * to < 0.0 && back.dot(&there) < 0.0
            }
        })
    }
}
