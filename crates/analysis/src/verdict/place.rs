//! Naming a point with no slope at which the Hessian test is undecided, from the slopes around it.

use super::finding::{Doubt, Finding, Place};
use super::slope::{felt_slope, oblique_direction, slope_noise, unit};
use super::{ray, taylor::Taylor};
use crate::landscape::point_kind::PointKind;
use formula::Objective;
use math::{eigen::absolute_dot, geometry::Point};

/// A tail is examined from where it has this slope, which leaves a long stretch before underflow.
const CLEAR_SLOPE: f64 = 1e-150;
/// A slope that ends at less than this has faded, and has not met a kink.
const FAINT_SLOPE: f64 = 1e-200;

/// How far from a point its surroundings are read.
fn radius(at: &Point) -> f64 {
    0.05 * at.max_norm().max(1.0)
}

/// The slopes away from `at`, on its two sides along `v`.
fn rises(objective: &Objective, at: Point, v: Point) -> [f64; 2] {
    [v, v * -1.0].map(|way| felt_slope(objective, &(at + way * radius(&at)), &way))
}

pub fn name(model: &Taylor) -> Place {
    let Taylor { objective, at, .. } = *model;
    if objective.kink_at(&at) {
        return Place::Kink;
    }
    // Where the Hessian vanishes altogether, its directions show only beside the point.
    let beside = || Taylor::at(objective, at + oblique_direction(&at) * (1e-7 * radius(&at)));
    let beside = (model.stiffest() == 0.0).then(beside).flatten();
    let modes = &beside.as_ref().unwrap_or(model).modes;
    let (mut dimensions, mut walls, mut straight, mut is_level) = (0, 0, true, true);
    for v in modes.iter().map(|mode| mode.direction) {
        let rises = rises(objective, at, v);
        let continues = |side: &f64| floor_continues(objective, at, v * (side * radius(&at)));
        is_level &= rises == [0.0; 2];
        if modes.len() > 1 && [1.0, -1.0].iter().all(continues) {
            dimensions += 1;
            straight &= rises == [0.0; 2];
        } else if rises[0] > 0.0 && rises[1] > 0.0 {
            walls += 1;
        } else if modes.len() == 1 && rises[1] != 0.0 && rises[0] * rises[1].signum() < 0.0 {
            return Place::Shelf;
        }
    }
    let is_level = is_level && model.beta() <= 8.0 * objective.rounding(&at).hessian;
    if is_level || objective.has_kinks() && modes.iter().all(|mode| mode.curvature == 0.0) {
        Place::Flat
    } else if dimensions > 0 && walls > 0 && dimensions + walls == modes.len() {
        Place::Valley { dimensions, straight }
    } else {
        Place::Smooth(PointKind::Undecided)
    }
}

/// Whether there is another stationary point about `shift` away from `at`.
fn floor_continues(objective: &Objective, at: Point, shift: Point) -> bool {
    let down_the_wall = |model: &Taylor| {
        Taylor::at(objective, model.at + model.newton_step(0.1 * model.stiffest().abs()))
    };
    let mut models =
        std::iter::successors(Taylor::at(objective, at + shift), down_the_wall).take(8);
    let floor = models.find(Taylor::is_stationary);
    floor.is_some_and(|floor| (floor.at - at - shift).norm() < 0.5 * shift.norm())
}

/// The finding if the slope has only faded from sight, and `None` if `model` is truly stationary.
///
/// Far along eʷ the slope has underflowed, and the exact run moves on. Far along −exp(−w²) it has
/// too, and the exact run comes back. The two are told apart where it can last be computed.
pub fn plateau(model: &Taylor, start: Point, rate: f64) -> Option<Finding> {
    let Taylor { objective, at, .. } = *model;
    let onward = (at != start).then(|| unit(at - start));
    let noise = slope_noise(objective, &at, &model.gradient);
    let (mut has_faded, mut is_level) = (false, true);
    for v in onward.into_iter().chain(model.modes.iter().map(|mode| mode.direction)) {
        if !rises(objective, at, v).contains(&0.0) {
            is_level = false;
            continue;
        }
        let noise = absolute_dot(&noise, &v).min(1e-6 * objective.gradient(&start).norm());
        for way in [v, v * -1.0] {
            // A formula without kinks is analytic, so it cannot be level on just a stretch of a line.
            let fades = |edge: Point| {
                !objective.has_kinks()
                    || felt_slope(objective, &edge, &way).abs() < FAINT_SLOPE + 8.0 * noise
            };
            if edge(model, start, way, 0.0).is_some_and(fades) {
                has_faded = true;
                let tail = edge(model, start, way, CLEAR_SLOPE.max(1e12 * noise));
                if let Some(found) =
                    tail.and_then(|tail| ray::near(objective, tail, way * -1.0, rate))
                {
                    return Some(found);
                }
            }
        }
    }
    // The slope of a constant such as sin²w + cos²w cancels; that of a far tail underflows.
    let cancels =
        objective.rounding(&(at + oblique_direction(&at) * radius(&at))).gradient.max_norm()
            > 1e-290;
    let is_unexplained = is_level && !objective.has_kinks() && !cancels;
    (has_faded || is_unexplained).then_some(Finding::Unknown(Doubt::Plateau))
}

/// Where the slope comes to exceed `least` on the way from `model` along `way`.
fn edge(model: &Taylor, start: Point, way: Point, least: f64) -> Option<Point> {
    let Taylor { objective, at, .. } = *model;
    let is_felt = |point: &Point| felt_slope(objective, point, &way).abs() > least;
    let ladder = (0..40).map(|rung| at + way * (radius(&at) * 1.3_f64.powi(rung)));
    // From far away the ladder can step over all there is, which is near the start or the origin.
    let landmarks = [start, Point::zero(at.len())].into_iter().flat_map(|landmark| {
        let offset = at - landmark;
        let across = offset - way * offset.dot(&way);
        let is_real = |i: usize| across[i].abs() > 16.0 * f64::EPSILON * offset[i].abs();
        let nearest = landmark + (0..at.len()).map(|i| across[i] * f64::from(is_real(i))).collect();
        [nearest - way, nearest]
    });
    let sloping =
        ladder.chain(landmarks).filter(|point| (*point - at).dot(&way) > 0.0).find(is_felt)?;
    // The bisection is of the distance's logarithm, as `at` can be any power of ten away.
    let mut far = (at - sloping).norm();
    let mut near = 1e-9 * far.min(radius(&sloping));
    for _ in 0..30 {
        let middle = near.sqrt() * far.sqrt();
        *(if is_felt(&(sloping - way * middle)) { &mut near } else { &mut far }) = middle;
    }
    Some(sloping - way * near)
}
