//! RMSProp and Adam beside a minimum that cannot hold them, and when any run begins to hop.
//!
//! They divide the slope by √s + ε, and s fades near a minimum. So their last pull is about αλ/ε,
//! which at the usual ε is far too great, however near the run has come. It is thrown out again
//! and again, unless rounding puts it where the slope is exactly 0.

use super::{Bounds, Finding, Journey, Model, Onset, Response};
use crate::verdict::finding::Prelude;
use math::geometry::Point;
use optim::Method;
use optim::Rule;

/// Two blocks, each of up to so many steps, must show bursts of about the same width.
const BLOCK: usize = 2048;
const SAME_WIDTH: f64 = 4.0;
/// A burst grows until its steps are at least this share of the rate.
const BURST: f64 = 1e-3;
/// A run within this share of its length from the minimum is followed until s has faded, for up
/// to so many budgets.
const NEAR: f64 = 0.01;
const MOST_BUDGETS: usize = 4;
/// So many iterates in a row within rounding of the minimum could be trapped there.
const LINGERING: usize = 16;
/// Hopping has begun when it reaches this share of its final size.
const NOTICEABLE: f64 = 0.02;
/// An earlier swing counts from this share of the hops' size, or of the first step if that is less.
const VISIBLE: f64 = 0.1;

/// Whether √s fades near a minimum while the rate does not.
pub fn has_fading_divisor(method: &Method) -> bool {
    matches!(method.rule, Rule::RmsProp { .. } | Rule::Adam { .. }) && method.is_steady()
}

pub fn bursts(journey: &mut Journey, _: &Model) -> Option<Finding> {
    if !(has_fading_divisor(journey.method) && journey.is_over()) {
        return None;
    }
    let length = BLOCK.min(journey.steps() / 3);
    let (first, second) = journey.latest(2 * length).split_at(length);
    let middle = Model::at(journey.objective, Bounds::of(second).middle())?;
    let centre = middle.minimum_nearby(journey.objective)?;
    let response = Response::near(journey, &centre)?;
    centre.modes.iter().find(|mode| response.margin(mode) < 0.0)?;
    let [before, after] = [first, second].map(|block| Bounds::of(block).size().max_norm());
    if before.min(after) > (BURST * journey.rate()).max(before.max(after) / SAME_WIDTH)
        && [first, second].iter().all(|block| circles(journey, block, centre.at))
    {
        return Some(Finding::Jitters { minimum: centre.at });
    }
    let is_near = (middle.at - centre.at).norm() <= NEAR * journey.length() + journey.rate();
    if is_near && journey.steps() < MOST_BUDGETS * journey.budget {
        journey.steps_left = length;
    }
    None
}

/// Whether `block` swings to both sides of `minimum`, well inside its basin, and never lingers so
/// near that rounding could trap it.
fn circles(journey: &Journey, block: &[Point], minimum: Point) -> bool {
    let Bounds { low, high } = Bounds::of(block);
    let blur = 64.0 * f64::EPSILON * minimum.max_norm() + 1e-6 * (high - low).max_norm();
    let surrounds = |i: usize| (low[i] - blur..=high[i] + blur).contains(&minimum[i]);
    let rises = |point: &Point| {
        let offset = *point - minimum;
        journey.objective.gradient(&(*point + offset)).dot(&offset) >= 0.0
    };
    let is_off =
        |point: &Point| (*point - minimum).max_norm() > 64.0 * f64::EPSILON * minimum.max_norm();
    (0..minimum.len()).all(surrounds)
        && [low, high].iter().chain(block.iter().step_by(31)).all(rises)
        && block.chunks_exact(LINGERING).all(|few| few.iter().any(is_off))
}

/// For a run that ends up with some coordinate turning back at every step.
pub fn onset(journey: &Journey) -> Option<Onset> {
    // The middle one of three steps that alternate and do not die out.
    let hop = |points: &[Point]| {
        let size = |i: usize| {
            let [a, b, c] = [0, 1, 2].map(|step| points[step + 1][i] - points[step][i]);
            if a * b < 0.0 && b * c < 0.0 && c.abs() > 0.99 * a.abs() { b.abs() } else { 0.0 }
        };
        (0..points[0].len()).map(size).fold(0.0, f64::max)
    };
    let late = journey.latest((journey.steps() / 4).clamp(4, BLOCK));
    let longest = late.windows(4).map(hop).fold(0.0, f64::max);
    (longest > 1e-9 * journey.here().max_norm()).then_some(())?;
    let step = journey.points.windows(4).position(|points| hop(points) > NOTICEABLE * longest)?;
    let (number, size) = (journey.skipped + (step + 1) as f64, 0.5 * longest);
    let (opening, earlier) = (journey.opening(), &journey.points[..=step]);
    let visible = VISIBLE * size.min((*opening.get(1)? - opening[0]).norm());
    let swings = |points: &[Point]| widest_swing(points) > visible;
    let half = ((0.5 * number - journey.skipped) as usize).min(step);
    let before = if swings(&earlier[half..]) {
        Prelude::Swings
    } else if swings(earlier) || journey.skipped > 0.0 && swings(opening) {
        Prelude::Lull
    } else {
        Prelude::Glide
    };
    Some(Onset { step: number, size, before })
}

/// The most by which some coordinate both rises and falls.
fn widest_swing(points: &[Point]) -> f64 {
    let swing = |i: usize| {
        let (mut low, mut high, mut rise, mut fall) = (points[0][i], points[0][i], 0_f64, 0_f64);
        for x in points.iter().map(|point| point[i]) {
            (low, high) = (low.min(x), high.max(x));
            (rise, fall) = ((x - low).max(rise), (high - x).max(fall));
        }
        rise.min(fall)
    };
    (0..points[0].len()).map(swing).fold(0.0, f64::max)
}
