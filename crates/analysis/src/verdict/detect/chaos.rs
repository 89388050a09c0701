//! Evidence that a run which has found neither a point nor a cycle stays in one region.
//!
//! Its later part is cut into blocks. A bounded run spreads about the same way in each; a
//! random walk or a slow transient does not.

use super::cycle::{ABOVE_ROUNDING, growth_of_an_error};
use crate::verdict::extent::{Extent, repeats};
use crate::verdict::finding::{Doubt, Finding, require};
use crate::verdict::recurrence::GENTLE_PULL;
use crate::verdict::{taylor::Taylor, trajectory::Trajectory};
use math::geometry::Point;

/// The longest period that is looked for by plain comparison.
const SHORT_PERIOD: usize = 32;
/// The logarithm of the growth of an error that shows chaos. Along a regular orbit an error grows
/// only in proportion to the number of steps.
const CHAOTIC_GROWTH: f64 = 20.0;
/// Shares of the whole box: a coordinate that has settled, a return that rules out chaos, a block
/// that fills it, and one that is enough if runs from outside come back.
const SETTLED: f64 = 1e-9;
const PERIODIC: f64 = 1e-4;
const FILLED: f64 = 0.85;
const VISITED: f64 = 0.3;
/// For jitter, two blocks of up to so many steps must show bursts of about the same width, which
/// is at least this share of the rate.
const JITTER_BLOCK: usize = 2048;
const SAME_WIDTH: f64 = 4.0;
const BURST: f64 = 1e-3;
/// A run within this share of its length from a minimum is followed until its squares have faded,
/// for up to so many budgets.
const NEAR: f64 = 0.01;
const MOST_BUDGETS: usize = 4;
/// So many iterates in a row within rounding of the minimum could be trapped there.
const LINGERING: usize = 16;

pub fn bounded(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let late = run.late();
    let (blocks, whole) = (Extent::of_blocks(late)?, Extent::of(late));
    let (size, length) = (whole.size.max_norm(), late.len() / blocks.len());
    let at_kink = run.objective.has_kinks() && run.rate() * here.beta() < GENTLE_PULL;
    // Across a kink an error grows only slowly.
    let sample = if at_kink { late } else { run.latest(length) };
    // A coordinate may be narrow because it has settled, but not because it creeps one way.
    let moving: Vec<usize> =
        (0..here.at.len()).filter(|&i| whole.size[i] > SETTLED * size).collect();
    let fills = |share: f64| {
        moving.iter().all(|&i| blocks.iter().all(|block| block.size[i] >= share * whole.size[i]))
    };
    let comes_back = |side: &f64| {
        let end = run.restarted(whole.middle + whole.size * *side, late.len() / 16);
        (end - whole.middle).norm() < 0.7 * whole.size.norm()
    };
    // Rare long excursions change a block's box, but not the time that it spends below a level.
    let is_even = |i: usize, level: f64| {
        let below = |block: &[Point]| block.iter().filter(|point| point[i] < level).count();
        late.chunks_exact(length)
            .all(|block| below(block).abs_diff(below(&late[..length])) < length / 12)
    };
    let spreads =
        |&i: &usize| late.iter().step_by(late.len() / 9).all(|point| is_even(i, point[i]));
    let is_bounded = fills(FILLED)
        || moving.iter().all(spreads)
        || fills(VISITED) && [3.0, -3.0].iter().all(comes_back);
    require(is_bounded && size > ABOVE_ROUNDING * run.rounding())?;
    // A cycle on a line of symmetry can have a positive exponent across that line. With a
    // velocity, chaos too often turns out to be a long transient.
    if (2..=SHORT_PERIOD).any(|period| repeats(sample, period, PERIODIC * size)) {
        None
    } else if run.method.is_plain() && growth_of_an_error(run, sample) > CHAOTIC_GROWTH {
        Some(Finding::Chaos)
    } else {
        fills(FILLED).then_some(Finding::Unknown(Doubt::Restless { at_kink }))
    }
}

/// For an adaptive rule beside a minimum that cannot hold it once its squares have faded. It is
/// thrown out again and again, unless rounding puts it where the slope is exactly 0.
pub fn jitter(run: &mut Trajectory, _: &Taylor) -> Option<Finding> {
    require(run.method.rule.is_adaptive() && run.method.is_steady() && run.is_over())?;
    let length = JITTER_BLOCK.min(run.steps() / 3);
    let (first, second) = run.latest(2 * length).split_at(length);
    let (before, after) = (Extent::of(first), Extent::of(second));
    let centre = Taylor::at(run.objective, after.middle)?.minimum_nearby()?;
    require(run.recurrence().repels(centre.stiffest()))?;
    let (minimum, widest) = (centre.at, before.size.max_norm().max(after.size.max_norm()));
    let noise = 64.0 * f64::EPSILON * minimum.max_norm();
    let is_off = |at: &Point| (*at - minimum).max_norm() > noise;
    let rises =
        |&at: &Point| run.objective.gradient(&(at * 2.0 - minimum)).dot(&(at - minimum)) >= 0.0;
    // A block must swing to both sides of the minimum, well inside its basin.
    let bursts = |block: &[Point], Extent { middle, size }: Extent| {
        let (blur, corners) = (noise + 1e-6 * widest, [middle - size * 0.5, middle + size * 0.5]);
        size.max_norm() > (BURST * run.rate()).max(widest / SAME_WIDTH)
            && (0..size.len()).all(|i| (middle[i] - minimum[i]).abs() <= 0.5 * size[i] + blur)
            && corners.iter().chain(block.iter().step_by(31)).all(rises)
            && block.chunks_exact(LINGERING).all(|few| few.iter().any(is_off))
    };
    if bursts(first, before) && bursts(second, after) {
        return Some(Finding::Jitters { minimum });
    }
    let is_near = (after.middle - minimum).norm() <= NEAR * run.length() + run.rate();
    if is_near && run.steps() < MOST_BUDGETS * run.budget {
        run.work_left = length;
    }
    None
}
