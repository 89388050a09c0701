//! Judging a run that has found neither a point nor a cycle by the end of the budget.
//!
//! The later part of the trail is cut into blocks. A bounded run fills the same box in each; a
//! random walk or a slow transient does not. It is chaotic if its Lyapunov exponent, the mean of
//! ln‖(I − αH)u‖ over a carried unit vector u, is positive. A run that drifts or widens steadily
//! is restarted much further along, to see that it keeps doing so.

use super::bounds::{Bounds, SHORT_PERIOD, is_regular, repeats};
use super::finding::Finding;
use super::model::Model;
use super::slope::arm;
use super::trail::Trail;
use super::update::Descent;
use super::{chatter, escape};
use crate::geometry::Point;
use crate::landscape::curvature::identity;

const BLOCKS: usize = 6;

/// The logarithm of the growth of a nudge that shows chaos. Along a regular orbit a nudge grows
/// only in proportion to the number of steps.
pub(super) const CHAOTIC_GROWTH: f64 = 20.0;

pub(super) fn judge(descent: Descent, trail: &Trail) -> Option<Finding> {
    let length = trail.steps() / (BLOCKS + 2);
    if length < 32 {
        return None;
    }
    let late = &trail.points[trail.points.len() - BLOCKS * length..];
    let boxes: Vec<Bounds> = late.chunks(length).map(Bounds::of).collect();
    drifts(descent, trail, length)
        .or_else(|| widens(descent, trail, &boxes))
        .or_else(|| creeps_off(descent, late))
        .or_else(|| {
            let here = Model::at(descent.objective, trail.back(0))?;
            if chatter::is_chattering(descent, trail, &here) {
                match chatter::hovers(descent, trail, &here, &late[late.len() / 2..])? {
                    Finding::Chatters { period: None } if is_chaotic(descent, late) => {
                        Some(Finding::Chaos)
                    }
                    found => Some(found),
                }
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
    let bounded =
        || fill(0.85) || evenly_spread(late, &whole) || fill(0.3) && draws_back(descent, late);
    if size <= 1e3 * descent.jitter(&late[0]) || !bounded() {
        return None;
    }
    let sample = &late[late.len() - late.len() / BLOCKS..];
    if !is_regular(sample, size) && is_chaotic(descent, sample) {
        return Some(Finding::Chaos);
    }
    // A swing that dies out too slowly to see would also fill its box, but repeats every two steps.
    let through = [late[late.len() - 1], late[late.len() - 2]];
    match (2..=SHORT_PERIOD).find(|&period| repeats(sample, period, 0.02 * size)) {
        None => return fill(0.95).then_some(Finding::Restless),
        Some(2) => {}
        Some(near) => {
            let period =
                (near..=SHORT_PERIOD).find(|&period| repeats(sample, period, 1e-7 * size))?;
            return Some(Finding::Cycles { period, through });
        }
    }
    // A dying swing has αλ near 2 at its ends. On gentle ground it is a cycle that barely attracts.
    let gentle = |end: &Point| {
        Model::at(descent.objective, *end).is_some_and(|model| descent.rate * model.beta() < 0.1)
    };
    (fill(0.99) && through.iter().all(gentle)).then_some(Finding::Cycles { period: 2, through })
}

/// Whether runs restarted well outside the box come back to it.
fn draws_back(descent: Descent, late: &[Point]) -> bool {
    let Bounds { low, high } = Bounds::of(late);
    let (middle, size) = ((low + high) * 0.5, high - low);
    [3.0, -3.0].into_iter().all(|reach| {
        let end = descent.after(late.len() / 16, middle + size * reach);
        (end - middle).norm() < 0.7 * size.norm()
    })
}

/// Whether each block spends the same share of its time below each of a few levels. Rare long
/// excursions change a block's box, but not these shares.
fn evenly_spread(late: &[Point], size: &Point) -> bool {
    let length = late.len() / BLOCKS;
    let even = |i: usize, level: f64| {
        let below = |block: &[Point]| block.iter().filter(|point| point[i] < level).count();
        let first = below(&late[..length]);
        late.chunks(length).skip(1).all(|block| below(block).abs_diff(first) < length / 12)
    };
    let mut moving = (0..size.len()).filter(|&i| size[i] > 1e-9 * size.max_norm());
    moving.all(|i| late.iter().step_by(late.len() / 9).all(|point| even(i, point[i])))
}

/// Whether the Lyapunov exponent along `points` is clearly positive.
fn is_chaotic(descent: Descent, points: &[Point]) -> bool {
    let mut tangent = [(1..=points[0].len()).map(|i| (i as f64).sqrt()).collect::<Point>()];
    let mut total = 0.0;
    for point in points {
        descent.carry(point, &mut tangent);
        let stretch = tangent[0].norm();
        total += stretch.ln();
        tangent[0] = tangent[0] * stretch.recip();
    }
    total > CHAOTIC_GROWTH
}

fn drifts(descent: Descent, trail: &Trail, length: usize) -> Option<Finding> {
    let here = trail.back(0);
    let travel = |block: usize| trail.back(block * length) - trail.back((block + 1) * length);
    let pace = travel(0);
    let keeps_pace = |moved: Point, pace: Point| (moved - pace).norm() < 0.3 * pace.norm();
    if !(1..BLOCKS).all(|block| keeps_pace(travel(block), pace)) {
        return None;
    }
    // A coordinate that only wobbles must not be carried off with the rest.
    let advances =
        |i: usize| (1..BLOCKS).all(|block| (travel(block)[i] / pace[i] - 1.0).abs() < 0.3);
    let pace: Point = (0..pace.len()).map(|i| if advances(i) { pace[i] } else { 0.0 }).collect();
    let furthest = (1e3 * (1.0 + here.norm()) / pace.norm()).max(1e6);
    let mut far = here;
    for blocks in [1e1, 1e3, furthest] {
        far = here + pace * blocks;
        if !keeps_pace(descent.after(length, far) - far, pace) {
            return None;
        }
    }
    // Going downhill, the objective falls by about the mean slope times the distance.
    let slope = pace.norm() / (descent.rate * length as f64);
    let fall = descent.objective.value(&here) - descent.objective.value(&far);
    let lost = descent.objective.rounding(&here).value;
    let expected = 0.01 * slope * (far - here).norm();
    (expected > lost).then_some(if fall > expected { Finding::Falls } else { Finding::Hops })
}

/// The finding if one coordinate goes downhill for ever, whatever the others are doing.
fn creeps_off(descent: Descent, late: &[Point]) -> Option<Finding> {
    let here = late[late.len() - 1];
    identity(here.len()).into_iter().enumerate().find_map(|(i, axis)| {
        let way = (here[i] - late[0][i]).signum();
        let onward = late.windows(2).all(|two| (two[1][i] - two[0][i]) * way > 0.0);
        let slope = descent.objective.gradient(&here)[i];
        // Its slope must be the same wherever the other coordinates have been.
        let unaffected = |&(mut point): &Point| {
            point[i] = here[i];
            descent.objective.gradient(&point)[i] == slope
        };
        // Rounding may have frozen them, so they are moved too.
        let beside: Point = here.iter().map(|x| x + arm(&here)).collect();
        let alone = here.len() > 1 && onward && late[..64].iter().chain([&beside]).all(unaffected);
        alone.then(|| escape::along_ray(descent, here, axis * way))?
    })
}

fn widens(descent: Descent, trail: &Trail, boxes: &[Bounds]) -> Option<Finding> {
    let size = |block: &Bounds| block.size().max_norm();
    let gain = |block: usize| size(&boxes[block + 1]) - size(&boxes[block]);
    // Gains that dwindle may add up to a finite size.
    if !(0..BLOCKS - 1).all(|block| gain(block) > (0.5 * gain(0)).max(0.0)) {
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
