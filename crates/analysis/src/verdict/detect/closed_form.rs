//! Plain descent, momentum, Nesterov and Newton at a constant rate on a quadratic, solved exactly.
//!
//! Each eigen-direction follows its own [`Recurrence`], and one with no slope at the start never
//! gets one.

use crate::landscape::point_kind::PointKind;
use crate::verdict::finding::{Approach, Finding, Limit, Place, require};
use crate::verdict::recurrence::{PULL_ROUNDING, Recurrence};
use crate::verdict::taylor::{Mode, Taylor};
use formula::Objective;
use math::geometry::Point;
use optim::{Method, solve_newton};

pub struct Solution {
    pub finding: Finding,
    /// False if the run is bounded only for having no part in a direction that repels, where
    /// rounding may give it one.
    pub is_robust: bool,
}

/// The rates 1/β and 2/β, past which descent overshoots and diverges. They exist only for a
/// convex quadratic that has a minimum and is not constant.
pub fn thresholds(objective: &Objective) -> Option<[f64; 2]> {
    let beta = model(objective, Point::zero(objective.dimension())).filter(is_bowl)?.stiffest();
    (beta > 0.0 && (2.0 / beta).is_finite()).then_some([1.0 / beta, 2.0 / beta])
}

/// The rates past which `method` overshoots and diverges from `start`, if they are known exactly.
/// Rounding can give the run a part in a stiffer direction, unless that is along an axis.
pub fn borders(objective: &Objective, start: Point, method: &Method) -> Option<[f64; 2]> {
    let model = solvable(objective, start, method)?;
    let felt = model.sloping().last()?.curvature;
    if method.rule.is_newton() {
        return Some([1.0, 2.0]);
    }
    let is_harmless = |mode: &Mode| {
        mode.curvature <= felt
            || mode.direction.contains(&1.0) && model.gradient.dot(&mode.direction) == 0.0
    };
    let borders = Recurrence::of(method, 0).borders().map(|pull| pull / felt);
    (is_bowl(&model) && model.modes.iter().all(is_harmless) && borders[1].is_finite())
        .then_some(borders)
}

pub fn solve(objective: &Objective, start: Point, method: &Method) -> Option<Solution> {
    let (model, recurrence) = (solvable(objective, start, method)?, Recurrence::of(method, 0));
    let felt: Vec<f64> = model.sloping().map(|mode| mode.curvature).collect();
    let is_robust = model.gradient.max_norm() == 0.0
        || !model.modes.iter().any(|mode| recurrence.repels(mode.curvature));
    let mut overshoots = false;
    if let (Some(&gentlest), Some(&stiffest)) = (felt.first(), felt.last()) {
        let (slow, stiff) = (recurrence.shrinkage(gentlest), recurrence.shrinkage(stiffest));
        let slides = !method.rule.is_newton() && gentlest <= 0.0;
        let pull = recurrence.pull(stiffest);
        // Where one direction swings out and another slides down, the faster decides.
        if pull > 0.0 && recurrence.repels(stiffest) && !(slides && slow < stiff) {
            return Some(Solution { finding: Finding::Swings(Some(1.0 - stiff)), is_robust: true });
        } else if slides {
            return Some(Solution { finding: Finding::Falls, is_robust: true });
        } else if pull >= recurrence.borders()[1] * (1.0 - PULL_ROUNDING) {
            return Some(Solution { finding: Finding::Reflects, is_robust });
        }
        overshoots = recurrence.overshoots(stiffest);
    }
    let lands = |&curvature: &f64| (recurrence.pull(curvature) - 1.0).abs() <= PULL_ROUNDING;
    let approach = match recurrence.approach(&felt, true) {
        None => Approach::Lands(0),
        Some(_) if recurrence.momentum == 0.0 && felt.iter().all(lands) => Approach::Lands(1),
        Some(geometric) => geometric,
    };
    let place = match model.modes.iter().filter(|mode| mode.curvature == 0.0).count() {
        dimensions if dimensions == start.len() => Place::Flat,
        dimensions @ 1.. if is_bowl(&model) => Place::Valley { dimensions, straight: true },
        _ => Place::Smooth(PointKind::at(objective, &start)),
    };
    // One Newton step is exact but for rounding, which further steps remove.
    let nearer = |model: Taylor, _| Taylor::at(objective, model.at + model.newton_step(0.0));
    let end = (0..3).try_fold(model, nearer)?;
    let reach = 1e-12 * (end.at - start).norm();
    let limit = Limit { at: end.tidied(reach).at, place, approach, overshoots };
    Some(Solution { finding: Finding::Settles(limit), is_robust })
}

/// What becomes of a start near this one that has a part in every direction.
pub fn from_any_start(objective: &Objective, start: Point, method: &Method) -> Option<Finding> {
    let push = model(objective, start)?.combine(&|_| 0.37 * (1.0 + start.norm()));
    Some(solve(objective, start + push, method)?.finding)
}

fn solvable<'a>(objective: &'a Objective, start: Point, method: &Method) -> Option<Taylor<'a>> {
    let model = method.is_linear().then(|| model(objective, start))??;
    let mut step = model.gradient;
    if method.rule.is_newton() {
        require(model.modes.iter().all(|mode| mode.curvature != 0.0))?;
        solve_newton(objective, &start, &mut step);
    }
    step.is_finite().then_some(model)
}

fn is_bowl(model: &Taylor) -> bool {
    model
        .modes
        .iter()
        .all(|mode| mode.curvature > 0.0 || (mode.curvature, mode.slope) == (0.0, 0.0))
}

fn model(objective: &Objective, at: Point) -> Option<Taylor<'_>> {
    let mut model = objective.is_quadratic().then(|| Taylor::at(objective, at))??;
    // High on a steep wall, rounding hides the slope along the valley floor. Seen from the
    // origin, that slope is the origin's own plus λ × the distance along the floor.
    let origin = Taylor::at(objective, Point::zero(at.len()));
    for (mode, known) in model.modes.iter_mut().zip(origin.iter().flat_map(|origin| &origin.modes))
    {
        let slope = known.slope + mode.curvature * at.dot(&mode.direction);
        let noise = known.noise + 1e-6 * mode.curvature.abs() * at.norm();
        if noise < mode.noise {
            mode.slope = if slope.abs() > noise { slope } else { 0.0 };
        }
    }
    Some(model)
}
