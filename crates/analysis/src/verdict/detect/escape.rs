//! Evidence that a run leaves for good, without overflowing.
//!
//! One that drifts or widens steadily is restarted much further along, to see that it keeps doing so.

use crate::verdict::finding::{Finding, require};
use crate::verdict::slope::{oblique_direction, short_move};
use crate::verdict::{
    extent::Extent,
    ray,
    taylor::Taylor,
    trajectory::{State, Trajectory},
};
use math::{eigen::identity, geometry::Point};

/// The share by which a steady drift may vary from block to block.
const UNEVEN: f64 = 0.3;
/// A widening swing is tried at so many sizes, each this many times the last.
const WIDENINGS: i32 = 64;
const WIDER: f64 = 1.7;
/// The iterates at which a slope is seen not to depend on the other coordinates.
const SAMPLES: usize = 64;

/// A coordinate whose velocity and slopes all point one way can never turn or stop. If there are
/// others, they get the whole budget to do something else, and its slope must not depend on them.
pub fn along_an_axis(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let (at, slopes) = (here.at, here.gradient);
    let is_due = run.is_over() || at.len() == 1 && run.steps().is_power_of_two();
    require(is_due && !run.method.rule.is_newton())?;
    // Another coordinate may yet leave the domain.
    require(at.len() == 1 || run.objective.is_total())?;
    let rate = if run.method.is_plain() { run.rate() } else { 0.0 };
    let found = identity(at.len()).into_iter().enumerate().filter_map(|(i, axis)| {
        let is_unaffected = |&(mut point): &Point| {
            point[i] = at[i];
            run.objective.gradient(&point)[i] == slopes[i]
        };
        // Rounding may have frozen the others, so they are moved too.
        let beside = at + oblique_direction(&at) * short_move(&at);
        let is_alone =
            at.len() == 1 || run.latest(SAMPLES).iter().chain([&beside]).all(is_unaffected);
        let is_onward = slopes[i] != 0.0 && run.state().velocity[i] * slopes[i].signum() >= 0.0;
        (is_onward && is_alone)
            .then(|| ray::along(run.objective, at, axis * -slopes[i].signum(), rate))?
    });
    // One axis that falls without end outweighs any that level off.
    found.min_by_key(|finding| !matches!(finding, Finding::Falls))
}

/// A quadratic has no floor along a direction that slopes and does not curve up. The run must
/// be making steady way down one.
pub fn down_a_quadratic(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    require(run.objective.is_quadratic() && !run.method.rule.is_newton())?;
    let marks = [3, 2, 1, 0].map(|blocks| run.back(blocks * (run.steps() / 8 * 2)));
    let falls =
        marks.windows(2).all(|two| run.objective.value(&two[1]) < run.objective.value(&two[0]));
    let slides = here.sloping().filter(|mode| mode.curvature <= 0.0).any(|mode| {
        let advance = |two: &[Point]| (two[0] - two[1]).dot(&mode.direction) * mode.slope.signum();
        marks.windows(2).all(|two| advance(two) > 1e-6 * (two[0] - two[1]).norm())
    });
    (falls && slides).then_some(Finding::Falls)
}

/// For a run whose box moves one way as a whole. In an ever wider swing, every other iterate
/// does too, but the box's middle stays.
pub fn drifts(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let blocks = Extent::of_blocks(run.late()).filter(|_| !run.method.rule.is_newton())?;
    let travels: Vec<Point> = blocks.windows(2).map(|two| two[1].middle - two[0].middle).collect();
    let (pace, steps) = (*travels.last()?, run.late().len() / blocks.len());
    let keeps_pace = |moved: Point, pace: Point| (moved - pace).norm() < UNEVEN * pace.norm();
    // A run on its way back in has yet to meet what the formula holds, and a restart would skip that.
    require(pace.dot(&here.at) >= 0.0 && travels.iter().all(|&travel| keeps_pace(travel, pace)))?;
    // A coordinate that only wobbles must not be carried off with the rest.
    let advances =
        |i: usize| travels.iter().all(|travel| (travel[i] / pace[i] - 1.0).abs() < UNEVEN);
    let pace: Point = (0..pace.len()).map(|i| if advances(i) { pace[i] } else { 0.0 }).collect();
    let furthest = (1e3 * (1.0 + here.at.norm()) / pace.norm()).max(1e6);
    let restarts = [1e1, 1e3, furthest].map(|blocks| here.at + pace * blocks);
    require(restarts.iter().all(|&far| keeps_pace(run.restarted(far, steps) - far, pace)))?;
    // Going downhill, the objective falls by about the mean slope times the distance.
    let slope = pace.norm() / (run.recurrence().gain() * steps as f64);
    let expected = 0.01 * slope * (restarts[2] - here.at).norm();
    let fall = here.value - run.objective.value(&restarts[2]);
    let is_felt = expected > run.objective.rounding(&here.at).value;
    is_felt.then_some(if fall > expected { Finding::Falls } else { Finding::LeapsValleys })
}

pub fn widens(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let sizes: Vec<f64> =
        Extent::of_blocks(run.late())?.iter().map(|block| block.size.max_norm()).collect();
    let (swing, now) = (run.step(0) * 0.5, run.state());
    // Gains that dwindle may add up to a finite size.
    let grows =
        sizes.windows(2).all(|two| two[1] - two[0] > (0.5 * (sizes[1] - sizes[0])).max(0.0));
    require(grows && swing.max_norm() >= 0.25 * sizes.last()?)?;
    let length = |state: State| (run.map(state, 1).at - state.at).norm();
    for scale in (0..WIDENINGS).map(|power| WIDER.powi(power)) {
        let wider =
            State { at: here.at + swing * (scale - 1.0), velocity: now.velocity * scale, ..now };
        let (before, after) = (length(run.map(wider, 16)), length(run.map(wider, 48)));
        if !after.is_finite() {
            return run.objective.is_total().then_some(Finding::Swings(None));
        }
        require(after >= before * (1.0 - 1e-13))?;
    }
    Some(Finding::Swings(None))
}
