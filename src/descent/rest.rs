//! Naming the place where a run comes to rest, and how it got there.
//!
//! Where the Hessian test is undecided, the ground nearby is felt out.

use super::finding::{Approach, Finding, Limit, Place};
use super::model::{Mode, Model, PULL_ROUNDING};
use super::plateau;
use super::quadratic::slowest;
use super::slope::{arm, felt_slope};
use super::update::Descent;
use crate::formula::Objective;
use crate::geometry::Point;
use crate::landscape::curvature::{PointKind, absolute_dot};

/// The finding for a run that began with the iterates `opening` and ends at `at`.
pub(super) fn examine(descent: Descent, opening: &[Point], at: Point) -> Finding {
    let objective = descent.objective;
    let landing = opening.iter().take(64).position(|point| *point == at);
    let journey = (descent.start - at).norm();
    let tidied = Model::zeroed(objective, &at, 1e-12 * journey);
    let Some(mut model) = tidied.or_else(|| Model::at(objective, at)) else {
        return Finding::Settles(Limit {
            at,
            place: if objective.kink_at(&at) {
                Place::Kink
            } else {
                Place::Smooth(PointKind::Undecided)
            },
            approach: landing.map_or(Approach::Gradual, Approach::Lands),
            overshoots: false,
        });
    };
    let mut place = Place::Smooth(PointKind::at(objective, &model.at));
    if place == Place::Smooth(PointKind::Undecided) {
        if let Some(found) = plateau::examine(descent, &model) {
            return found;
        }
        place = undecided_place(objective, &model);
        // Beside a kink, distinct points can all be stationary.
        if landing.is_none()
            && !objective.has_kinks()
            && matches!(place, Place::Smooth(_) | Place::Shelf)
        {
            model = rounded(objective, &model).unwrap_or(model);
        }
    }

    // A run that closes in step by step also ends on its limit, once rounding takes over.
    let landing = landing.filter(|&step| {
        step == 0
            || (opening[step - 1] - at).norm() > 1e-4 * journey
            || matches!(place, Place::Kink | Place::Flat)
    });
    let regular = place == Place::Smooth(PointKind::Minimum);
    let involved =
        |mode: &&Mode| opening.iter().any(|point| side(point, &model, mode, journey) != 0.0);
    let pulls = || model.modes.iter().filter(involved).map(|mode| descent.rate * mode.curvature);
    let decided = matches!(place, Place::Smooth(kind) if kind != PointKind::Undecided);
    let approach = match (landing, slowest(pulls())) {
        (Some(step), _) => Approach::Lands(step),
        _ if decided && model.modes.iter().any(|mode| mode.repels(descent.rate)) => {
            Approach::Balanced
        }
        (_, Some(pull)) if regular => Approach::Geometric { pull, exact: false },
        _ => Approach::Gradual,
    };
    let alternates =
        landing.is_none() && place != Place::Kink && pulls().any(|pull| pull > 1.0 + PULL_ROUNDING);
    Finding::Settles(Limit {
        at: model.at,
        place,
        approach,
        overshoots: alternates || crosses(opening, &model, journey),
    })
}

/// Which side of the limit `point` is on along `mode`: −1, 1, or 0 if too close to tell.
pub(super) fn side(point: &Point, limit: &Model, mode: &Mode, journey: f64) -> f64 {
    let offset = (*point - limit.at).dot(&mode.direction);
    let blur = 1e-9 * journey + 16.0 * f64::EPSILON * absolute_dot(&limit.at, &mode.direction);
    if offset.abs() > blur { offset.signum() } else { 0.0 }
}

/// Whether some step crosses the limit along an eigen-direction and the next turns back, by
/// more than a right angle. Without the turn, a path that merely bends around the limit would count, however short its steps.
fn crosses(opening: &[Point], limit: &Model, journey: f64) -> bool {
    limit.modes.iter().any(|mode| {
        opening.windows(3).any(|steps| {
            let [from, to] = [0, 1].map(|i| side(&steps[i], limit, mode, journey));
            let (there, back) = (steps[1] - steps[0], steps[2] - steps[1]);
            from * to < 0.0 && back.dot(&mode.direction) * to < 0.0 && back.dot(&there) < 0.0
        })
    })
}

fn undecided_place(objective: &Objective, model: &Model) -> Place {
    if objective.kink_at(&model.at) {
        return Place::Kink;
    }
    let reach = arm(&model.at);
    // Where the Hessian vanishes altogether, its directions show only beside the point.
    let nudge: Point = (1..=model.at.len()).map(|i| 1e-7 * reach / i as f64).collect();
    let beside = (model.stiffest() == 0.0).then(|| Model::at(objective, model.at + nudge));
    let modes = beside.flatten().map_or_else(|| model.modes.clone(), |model| model.modes);
    let (mut dimensions, mut walls, mut straight, mut level) = (0, 0, true, true);
    for mode in &modes {
        let ways = [mode.direction, mode.direction * -1.0];
        let rises = ways.map(|way| felt_slope(objective, &(model.at + way * reach), &way));
        level &= rises == [0.0; 2];
        if modes.len() > 1
            && ways.iter().all(|way| floor_continues(objective, model.at, *way * reach))
        {
            dimensions += 1;
            straight &= rises == [0.0; 2];
        } else if rises.iter().all(|&rise| rise > 0.0) {
            walls += 1;
        } else if modes.len() == 1 && rises[0] * rises[1].signum() < 0.0 && !rises.contains(&0.0) {
            return Place::Shelf;
        }
    }
    let level = level && model.beta() <= 8.0 * objective.rounding(&model.at).hessian;
    if level || objective.has_kinks() && modes.iter().all(|mode| mode.curvature == 0.0) {
        Place::Flat
    } else if dimensions > 0 && walls > 0 && dimensions + walls == modes.len() {
        Place::Valley { dimensions, straight }
    } else {
        Place::Smooth(PointKind::Undecided)
    }
}

/// Whether there is another stationary point about `shift` away from `at`.
fn floor_continues(objective: &Objective, at: Point, shift: Point) -> bool {
    let mut point = at + shift;
    for _ in 0..8 {
        let Some(model) = Model::at(objective, point) else {
            return false;
        };
        if model.is_stationary() {
            return (point - at - shift).norm() < 0.5 * shift.norm();
        }
        point = point + model.newton_step(0.1 * model.stiffest().abs());
    }
    false
}

/// The roundest point that rounding cannot tell from `model`'s. Around a flat stationary point
/// the gradient is lost in noise well before the point itself is reached.
fn rounded(objective: &Objective, model: &Model) -> Option<Model> {
    let stationary = |at| Model::at(objective, at).filter(Model::is_stationary);
    [1e1, 1e2, 1e3, 1e4, 1e6, 1e9].into_iter().find_map(|grid| {
        let at: Point = model.at.iter().map(|x| (x * grid).round() / grid + 0.0).collect();
        let close = (at - model.at).max_norm() < 1e-4 * model.at.max_norm();
        // In several variables a longer move could be along a whole line of stationary points.
        let blurred = || at.len() == 1 && stationary((at + model.at) * 0.5).is_some();
        (close || blurred()).then(|| stationary(at))?
    })
}
