//! Plain descent, momentum, Nesterov and Newton at a constant rate on a quadratic, solved exactly.
//!
//! Each eigen-direction follows its own [`Recurrence`], and one with no slope at the start never
//! gets one. Newton's method divides out the curvature, so its pull is α in every direction.

use super::{Approach, Finding, Journey, Limit, Mode, Model, PULL_ROUNDING, Place, Recurrence};
use crate::landscape::point_kind::PointKind;
use formula::Objective;
use math::geometry::Point;
use optim::Method;
use optim::Rate;
use optim::Rule;
use optim::newton_slopes;

/// The steps that show whether rounding keeps a symmetry.
const TRIAL: usize = 32;

#[derive(Clone, Copy)]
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
pub fn borders(objective: &Objective, start: Point, method: &Method) -> Option<[f64; 2]> {
    let model = solvable(objective, start, method)?;
    let felt = model.sloping().last()?.curvature;
    if method.rule == Rule::Newton {
        return Some([1.0, 2.0]);
    }
    if felt < model.stiffest() {
        let gentle = Method { rate: Rate::new(0.3 / model.stiffest()).ok()?, ..*method };
        let mut trial = Journey::new(objective, start, &gentle);
        let mut stiffer = model.modes.iter().filter(|mode| mode.curvature > felt);
        (trial.extend(TRIAL) && stiffer.all(|mode| trial.keeps_out(&mode.direction)))
            .then_some(())?;
    }
    let borders = Recurrence::of(method.rule).borders().map(|pull| pull / felt);
    (is_bowl(&model) && borders[1].is_finite()).then_some(borders)
}

pub fn solve(objective: &Objective, start: Point, method: &Method) -> Option<Solution> {
    let model = solvable(objective, start, method)?;
    let (rate, is_newton) = (method.rate.get(), method.rule == Rule::Newton);
    let recurrence = Recurrence::of(method.rule);
    let pull = |mode: &Mode| if is_newton { rate } else { rate * mode.curvature };
    let pulls = || model.sloping().map(pull);
    let (gentlest, stiffest) = (pulls().next().unwrap_or(1.0), pulls().last().unwrap_or(0.0));
    let [slow, stiff] = [gentlest, stiffest].map(|pull| recurrence.shrinkage(pull));
    let slides = !is_newton && model.sloping().any(|mode| mode.curvature <= 0.0);
    // Where one direction swings out and another slides down, the faster decides.
    if stiffest > 0.0 && recurrence.repels(stiffest) && !(slides && slow < stiff) {
        let finding = Finding::Swings { growth: Some(1.0 - stiff) };
        return Some(Solution { finding, is_robust: true });
    } else if slides {
        return Some(Solution { finding: Finding::Falls, is_robust: true });
    }
    let is_robust = model.gradient.max_norm() == 0.0
        || !model.modes.iter().any(|mode| recurrence.repels(pull(mode)));
    if stiffest >= recurrence.borders()[1] * (1.0 - PULL_ROUNDING) {
        return Some(Solution { finding: Finding::Reflects, is_robust });
    }
    let lands =
        recurrence.momentum == 0.0 && pulls().all(|pull| (pull - 1.0).abs() <= PULL_ROUNDING);
    let approach = match recurrence.approach(pulls(), true) {
        None => Approach::Lands(0),
        Some(_) if lands => Approach::Lands(1),
        Some(geometric) => geometric,
    };
    let (at, place) = (limit(objective, &model)?, place(objective, &model));
    let limit = Limit { at, place, approach, overshoots: recurrence.overshoots(stiffest) };
    Some(Solution { finding: Finding::Settles(limit), is_robust })
}

fn solvable(objective: &Objective, start: Point, method: &Method) -> Option<Model> {
    let is_regular = |model: &Model| {
        model.modes.iter().all(|mode| mode.curvature != 0.0)
            && newton_slopes(objective, &start, model.gradient).is_finite()
    };
    let model = method.is_linear().then(|| model(objective, start))??;
    (method.rule != Rule::Newton || is_regular(&model)).then_some(model)
}

fn is_bowl(model: &Model) -> bool {
    model
        .modes
        .iter()
        .all(|mode| mode.curvature > 0.0 || (mode.curvature, mode.slope) == (0.0, 0.0))
}

fn model(objective: &Objective, at: Point) -> Option<Model> {
    let mut model = objective.is_quadratic().then(|| Model::at(objective, at))??;
    // High on a steep wall, rounding hides the slope along the valley floor. Seen from the
    // origin, that slope is the origin's own plus λ × the distance along the floor.
    if let Some(origin) = Model::at(objective, Point::zero(at.len())) {
        for (mode, known) in model.modes.iter_mut().zip(&origin.modes) {
            let gained = mode.curvature * at.dot(&mode.direction);
            let noise = known.noise + 1e-6 * mode.curvature.abs() * at.norm();
            if noise < mode.noise {
                let slope = known.slope + gained;
                mode.slope = if slope.abs() > noise { slope } else { 0.0 };
            }
        }
    }
    Some(model)
}

/// One Newton step is exact but for rounding, which further steps remove.
fn limit(objective: &Objective, model: &Model) -> Option<Point> {
    let step = model.newton_step(0.0);
    let mut at = model.at + step;
    for _ in 0..2 {
        at = at + Model::at(objective, at)?.newton_step(0.0);
    }
    let zeroed = Model::zeroed(objective, &at, 1e-12 * step.norm());
    Some(zeroed.map_or(at, |model| model.at))
}

fn place(objective: &Objective, model: &Model) -> Place {
    let level = model.modes.iter().filter(|mode| mode.curvature == 0.0);
    match level.count() {
        dimensions if dimensions == model.modes.len() => Place::Flat,
        dimensions @ 1.. if model.modes[0].curvature == 0.0 => {
            Place::Valley { dimensions, straight: true }
        }
        _ => Place::Smooth(PointKind::at(objective, &model.at)),
    }
}
