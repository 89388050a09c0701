//! Naming a stationary point at which the Hessian test is undecided, by feeling the ground nearby.

use super::model::Model;
use super::slope::{arm, felt_slope};
use crate::landscape::point_kind::PointKind;
use crate::verdict::finding::Place;
use formula::Objective;
use math::geometry::Point;

pub fn undecided_place(objective: &Objective, model: &Model) -> Place {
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
pub fn rounded(objective: &Objective, model: &Model) -> Option<Model> {
    let stationary = |at| Model::at(objective, at).filter(Model::is_stationary);
    [1e1, 1e2, 1e3, 1e4, 1e6, 1e9].into_iter().find_map(|grid| {
        let at: Point = model.at.iter().map(|x| (x * grid).round() / grid + 0.0).collect();
        let close = (at - model.at).max_norm() < 1e-4 * model.at.max_norm();
        // In several variables a longer move could be along a whole line of stationary points.
        let blurred = || at.len() == 1 && stationary((at + model.at) * 0.5).is_some();
        (close || blurred()).then(|| stationary(at))?
    })
}
