//! Evidence that a method's run is caught by a cycle: the point and the memory both come round,
//! and a nudge does not grow.

use super::journey::Journey;
use crate::descent::cycle::describe;
use crate::descent::finding::Finding;
use crate::descent::model::Model;
use crate::descent::walker::{State, Walker};
use crate::geometry::Point;

const LONGEST_PERIOD: usize = 256;

/// Shares of the cycle's size: what counts as a return, and the nudge that tests stability.
const RETURN: f64 = 1e-9;
const NUDGE: f64 = 1e-7;

/// A return must last this many steps, so that a swing that slowly dies out is not taken for one.
const TRIAL: usize = 512;

pub(super) fn cycle(journey: &Journey, here: &Model) -> Option<Finding> {
    let (walker, trail) = (journey.walker, &journey.trail);
    let corrected = walker.method.pace(walker.step).corrections.iter().all(|c| c - 1.0 < RETURN);
    if !(walker.method.is_steady() && corrected) || here.is_stationary() {
        return None;
    }
    let mut size: f64 = 0.0;
    let period = (1..=LONGEST_PERIOD.min(trail.steps() / 2)).find(|&period| {
        let gap = (here.at - trail.back(period)).max_norm();
        size = size.max(gap);
        let returns =
            |back| (trail.back(back) - trail.back(back + period)).max_norm() < RETURN * size;
        gap < RETURN * size && (1..=period).all(returns)
    })?;
    if size < 1e-8 * here.at.max_norm().max(journey.length()) {
        return None;
    }
    let (mut later, mut nudged) = (walker, walker);
    let orbit = &trail.points[trail.points.len() - period..];
    // A coordinate with no velocity and a slope of exactly 0 stays put, however its squares fade.
    let is_frozen = |i: usize| {
        walker.state.velocity[i] == 0.0
            && orbit.iter().all(|point| walker.objective.gradient(point)[i] == 0.0)
    };
    let moving: Vec<usize> = (0..here.at.len()).filter(|&i| !is_frozen(i)).collect();
    for &i in &moving {
        nudged.state.at[i] += NUDGE * size / (i as f64 + 1.0).sqrt();
    }
    // The widest gap between the two runs in each half of the trial.
    let mut gaps = [0.0_f64; 2];
    let steps = TRIAL.next_multiple_of(period);
    for step in 0..steps {
        let gap = (go_on(&mut later) - go_on(&mut nudged)).norm();
        let widest = &mut gaps[2 * step / steps];
        *widest = widest.max(gap);
    }
    let stable = gaps[1] <= 1.001 * gaps[0] && gaps[0] < 1e-3 * size && nudged.state.at.is_finite();
    let lasts = later.state == walker.state
        || stable && is_same(&later.state, &walker.state, &moving, size);
    lasts.then(|| describe(orbit))?
}

fn go_on(walker: &mut Walker) -> Point {
    let (value, gradient) = walker.objective.value_and_gradient(&walker.state.at);
    walker.advance(value, &gradient);
    walker.state.at
}

/// The velocity follows from the points, but squares that still fade or grow will change the steps.
fn is_same(a: &State, b: &State, moving: &[usize], size: f64) -> bool {
    (a.at - b.at).max_norm() < 10.0 * RETURN * size
        && moving.iter().all(|&i| (a.squares[i] - b.squares[i]).abs() <= 1e-6 * a.squares[i])
}
