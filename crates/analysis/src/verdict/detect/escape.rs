//! Evidence that a run leaves for good, without overflowing.
//!
//! One that drifts or widens steadily is restarted much further along, to see that it keeps doing so.

use super::wander::{BLOCKS, Late};
use super::{Bounds, Finding, Journey, Model, Phase, arm, ray};
use math::eigen::identity;
use math::geometry::Point;
use optim::Rule;

/// The share by which a steady drift may vary from block to block.
const UNEVEN: f64 = 0.3;
/// A widening swing is tried at so many sizes, each this many times the last.
const WIDENINGS: usize = 64;
const WIDER: f64 = 1.7;
/// The iterates at which a slope is seen not to depend on the other coordinates.
const SAMPLES: usize = 64;

/// In one variable, a run whose velocity and slopes all point one way can never turn or stop.
pub fn along_the_line(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let [slope] = *here.gradient else { return None };
    let is_onward = slope != 0.0 && journey.walker.state.velocity[0] * slope.signum() >= 0.0;
    let is_due = journey.steps().is_power_of_two() || journey.is_over();
    (is_onward && is_due && journey.method.rule != Rule::Newton)
        .then(|| ray::along_ray(journey.descent(), here.at, Point::new(&[-slope.signum()])))?
}

/// A quadratic has no floor along a direction that slopes and does not curve up. The run must
/// be making steady way down one.
pub fn down_a_quadratic(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let objective = journey.objective;
    if !objective.is_quadratic() || journey.method.rule == Rule::Newton {
        return None;
    }
    let marks = [3, 2, 1, 0].map(|blocks| journey.back(blocks * (journey.steps() / 8 * 2)));
    let falls = marks.windows(2).all(|two| objective.value(&two[1]) < objective.value(&two[0]));
    let slides = here.sloping().filter(|mode| mode.curvature <= 0.0 && !mode.absent).any(|mode| {
        let advance = |two: &[Point]| (two[0] - two[1]).dot(&mode.direction) * mode.slope.signum();
        marks.windows(2).all(|two| advance(two) > 1e-6 * (two[0] - two[1]).norm())
    });
    (falls && slides).then_some(Finding::Falls)
}

/// For a run whose box moves one way as a whole. In an ever wider swing, every other iterate
/// does too, but the box's middle stays.
pub fn drifts(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let Late { boxes, length, .. } = Phase::of(journey).and_then(|_| Late::of(journey))?;
    let travels: Vec<Point> =
        boxes.windows(2).map(|two| two[1].middle() - two[0].middle()).collect();
    let pace = travels[BLOCKS - 2];
    let keeps_pace = |moved: Point, pace: Point| (moved - pace).norm() < UNEVEN * pace.norm();
    // A run on its way back in has yet to meet what the formula holds, and a restart would skip that.
    if pace.dot(&here.at) < 0.0 || !travels.iter().all(|&travel| keeps_pace(travel, pace)) {
        return None;
    }
    // A coordinate that only wobbles must not be carried off with the rest.
    let advances =
        |i: usize| travels.iter().all(|travel| (travel[i] / pace[i] - 1.0).abs() < UNEVEN);
    let pace: Point = (0..pace.len()).map(|i| if advances(i) { pace[i] } else { 0.0 }).collect();
    let furthest = (1e3 * (1.0 + here.at.norm()) / pace.norm()).max(1e6);
    let restarts = [1e1, 1e3, furthest].map(|blocks| here.at + pace * blocks);
    if !restarts.iter().all(|&far| keeps_pace(journey.moved_to(far).go_on(length) - far, pace)) {
        return None;
    }
    // Going downhill, the objective falls by about the mean slope times the distance.
    let slope =
        pace.norm() * (1.0 - journey.recurrence().momentum) / (journey.rate() * length as f64);
    let expected = 0.01 * slope * (restarts[2] - here.at).norm();
    let fall = here.value - journey.objective.value(&restarts[2]);
    let is_felt = expected > journey.objective.rounding(&here.at).value;
    is_felt.then_some(if fall > expected { Finding::Falls } else { Finding::Hops })
}

pub fn widens(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let Late { boxes, .. } = Phase::of(journey).and_then(|_| Late::of(journey))?;
    let size = |block: &Bounds| block.size().max_norm();
    let gain = |block: usize| size(&boxes[block + 1]) - size(&boxes[block]);
    let swing = journey.step(0) * 0.5;
    // Gains that dwindle may add up to a finite size.
    let grows = (0..BLOCKS - 1).all(|block| gain(block) > (0.5 * gain(0)).max(0.0));
    if !grows || swing.max_norm() < 0.25 * size(boxes.last()?) {
        return None;
    }
    for scale in std::iter::successors(Some(1.0), |scale| Some(WIDER * scale)).take(WIDENINGS) {
        let mut wider = journey.moved_to(here.at + swing * (scale - 1.0));
        wider.state.velocity = wider.state.velocity * scale;
        let [before, after] = [16, 31].map(|steps| (wider.go_on(steps) - wider.go_on(1)).norm());
        if !wider.go_on(1).is_finite() {
            return journey.objective.is_total().then_some(Finding::Swings { growth: None });
        } else if after < before * (1.0 - 1e-13) {
            return None;
        }
    }
    Some(Finding::Swings { growth: None })
}

/// For one coordinate that goes downhill for ever, whatever the others are doing.
pub fn creeps_off(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let (late, at) = (journey.latest(3 * journey.steps() / 4), here.at);
    let applies = at.len() > 1
        && late.len() > SAMPLES
        && journey.method.is_endless()
        && journey.method.rule != Rule::Newton;
    identity(at.len()).into_iter().enumerate().filter(|_| applies).find_map(|(i, axis)| {
        let way = (at[i] - late[0][i]).signum();
        let is_onward = late.windows(2).all(|two| (two[1][i] - two[0][i]) * way > 0.0);
        // Its slope must be the same wherever the other coordinates have been.
        let is_unaffected = |&(mut point): &Point| {
            point[i] = at[i];
            journey.objective.gradient(&point)[i] == here.gradient[i]
        };
        // Rounding may have frozen them, so they are moved too.
        let beside: Point = at.iter().map(|x| x + arm(&at)).collect();
        let is_alone = is_onward && late[..SAMPLES].iter().chain([&beside]).all(is_unaffected);
        is_alone.then(|| ray::along_ray(journey.descent(), at, axis * way))?
    })
}
