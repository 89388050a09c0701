//! Judging a run that has found neither a point nor a cycle by the end of the budget.
//!
//! The later part of the trail is cut into blocks. A bounded run fills the same box in each; a
//! random walk or a slow transient does not. It is chaotic if its Lyapunov exponent, the mean of
//! ln‖(I − αH)u‖ over a carried unit vector u, is positive. A run that drifts or widens steadily
//! is restarted much further along, to see that it keeps doing so.

use super::chatter;
use super::finding::Finding;
use super::model::Model;
use super::trail::{Bounds, Trail};
use super::update::Descent;
use crate::geometry::Point;

const BLOCKS: usize = 6;

pub(super) fn judge(descent: Descent, trail: &Trail) -> Option<Finding> {
    let length = trail.steps() / (BLOCKS + 2);
    if length < 32 {
        return None;
    }
    let late = &trail.points[trail.points.len() - BLOCKS * length..];
    let boxes: Vec<Bounds> = late.chunks(length).map(Bounds::of).collect();
    drifts(descent, trail, length).or_else(|| widens(descent, trail, &boxes)).or_else(|| {
        let here = Model::at(descent.objective, trail.back(0))?;
        if chatter::is_chattering(descent, trail, &here) {
            chatter::hovers(descent, trail, late)
        } else {
            stays(descent, late, &boxes)
        }
    })
}

fn stays(descent: Descent, late: &[Point], boxes: &[Bounds]) -> Option<Finding> {
    let whole = Bounds::of(late).size();
    let size = whole.max_norm();
    // A coordinate may be narrow because it has settled, but not because it creeps one way.
    let fill = |share: f64| {
        (0..whole.len()).all(|i| {
            whole[i] <= 1e-9 * size || boxes.iter().all(|block| block.size()[i] >= share * whole[i])
        })
    };
    if size <= 1e3 * descent.jitter(&late[0]) || !fill(0.6) {
        return None;
    }
    let sample = &late[late.len() - late.len() / BLOCKS..];
    if lyapunov_exponent(descent, sample) > 20.0 / sample.len() as f64 {
        return Some(Finding::Chaos);
    }
    // A swing that dies out too slowly to see would also fill its box, but repeats every two steps.
    let irregular = sample.windows(3).any(|steps| (steps[2] - steps[0]).max_norm() > 0.02 * size);
    (irregular && fill(0.95)).then_some(Finding::Restless)
}

fn lyapunov_exponent(descent: Descent, points: &[Point]) -> f64 {
    let mut tangent = [(1..=points[0].len()).map(|i| (i as f64).sqrt()).collect::<Point>()];
    let mut total = 0.0;
    for point in points {
        descent.carry(point, &mut tangent);
        let stretch = tangent[0].norm();
        total += stretch.ln();
        tangent[0] = tangent[0] * stretch.recip();
    }
    total / points.len() as f64
}

fn drifts(descent: Descent, trail: &Trail, length: usize) -> Option<Finding> {
    let here = trail.back(0);
    let travel = |block: usize| trail.back(block * length) - trail.back((block + 1) * length);
    let pace = travel(0);
    let keeps_pace = |moved: Point, pace: Point| (moved - pace).norm() < 0.3 * pace.norm();
    if !(1..BLOCKS).all(|block| keeps_pace(travel(block), pace)) {
        return None;
    }
    let mut far = here;
    for blocks in [1e1, 1e3, 1e6] {
        far = here + pace * blocks;
        if !keeps_pace(descent.after(length, far) - far, pace) {
            return None;
        }
    }
    let heights =
        || (0..length).step_by(length / 16).map(|back| descent.objective.value(&trail.back(back)));
    let (low, high) =
        heights().fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
    let falls = descent.objective.value(&far) < low - 1e3 * (high - low);
    let far_lower = descent.objective.value(&far) < descent.objective.value(&(here + pace * 1e3));
    let steady = high - low > 0.0 && far_lower && falls;
    Some(if steady { Finding::Falls } else { Finding::Hops })
}

fn widens(descent: Descent, trail: &Trail, boxes: &[Bounds]) -> Option<Finding> {
    let size = |block: &Bounds| block.size().max_norm();
    if !boxes.windows(2).all(|pair| size(&pair[1]) > size(&pair[0])) {
        return None;
    }
    let middle = (trail.back(0) + trail.back(1)) * 0.5;
    let swing = trail.back(0) - middle;
    if swing.max_norm() < 0.25 * size(boxes.last()?) {
        return None;
    }
    let mut scale = 1.0;
    for _ in 0..64 {
        let from = descent.after(16, middle + swing * scale);
        let width = |point: Point| (descent.after(1, point) - point).norm();
        let later = descent.after(32, from);
        if !later.is_finite() {
            return descent.objective.is_total().then_some(Finding::Swings { growth: None });
        }
        if width(later) <= width(from) {
            return None;
        }
        scale *= 1.7;
    }
    Some(Finding::Swings { growth: None })
}
