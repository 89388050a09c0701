//! Evidence that a run which has found neither a point nor a cycle stays in one region.
//!
//! Its later part is cut into blocks. A bounded run fills the same box in each; a random walk or
//! a slow transient does not. It is chaotic if its Lyapunov exponent, the mean of ln‖G′u‖ over a
//! carried unit vector u, is positive.

use super::cycle::ABOVE_ROUNDING;
use super::{Bounds, Doubt, Finding, Journey, Model, Phase, repeats};
use math::geometry::Point;

pub const BLOCKS: usize = 6;
const SHORTEST_BLOCK: usize = 32;
/// The longest period that is looked for by plain comparison.
const SHORT_PERIOD: usize = 32;
/// The logarithm of the growth of a nudge that shows chaos. Along a regular orbit a nudge grows
/// only in proportion to the number of steps.
const CHAOTIC_GROWTH: f64 = 20.0;
/// Shares of the box's size: a coordinate that has settled, and returns that are true, that rule
/// out chaos, and that hint at a period.
const SETTLED: f64 = 1e-9;
const RETURN: f64 = 1e-7;
const REGULAR: f64 = 1e-4;
const NEAR_RETURN: f64 = 0.02;

/// The last three quarters of a run, in blocks of this `length`.
pub struct Late<'a> {
    pub points: &'a [Point],
    pub length: usize,
    pub boxes: Vec<Bounds>,
}

impl<'a> Late<'a> {
    pub fn of(journey: &'a Journey) -> Option<Self> {
        let length =
            Some(journey.steps() / (BLOCKS + 2)).filter(|&length| length >= SHORTEST_BLOCK)?;
        let points = journey.latest(BLOCKS * length);
        Some(Self { points, length, boxes: points.chunks(length).map(Bounds::of).collect() })
    }
}

pub fn stays(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let (phase, late) = (Phase::of(journey)?, Late::of(journey)?);
    let whole = Bounds::of(late.points).size();
    let size = whole.max_norm();
    // A coordinate may be narrow because it has settled, but not because it creeps one way.
    let fills = |share: f64| {
        let fills = |i: usize| late.boxes.iter().all(|block| block.size()[i] >= share * whole[i]);
        (0..whole.len()).all(|i| whole[i] <= SETTLED * size || fills(i))
    };
    let is_bounded = || {
        fills(0.85)
            || evenly_spread(late.points, &whole)
            || fills(0.3) && draws_back(journey, late.points)
    };
    if size <= ABOVE_ROUNDING * journey.rounding() || !is_bounded() {
        return None;
    }
    let sample = journey.latest(late.length);
    let period =
        |within: f64| (2..=SHORT_PERIOD).find(|&period| repeats(sample, period, within * size));
    // A cycle on a line of symmetry can have a positive exponent across that line. With a
    // velocity, chaos too often turns out to be a long transient.
    if journey.method.is_plain() && period(REGULAR).is_none() && is_chaotic(&phase, sample) {
        return Some(Finding::Chaos);
    }
    // A swing that dies out too slowly to see also fills its box, and has αλ near 2 at its ends.
    // On gentle ground it is a cycle that barely attracts.
    let through = [here.at, journey.back(1)];
    let is_gentle = |end: &Point| {
        Model::at(journey.objective, *end).is_some_and(|model| journey.rate() * model.beta() < 0.1)
    };
    let period = match period(NEAR_RETURN) {
        None => return fills(0.95).then_some(Finding::Unknown(Doubt::Restless { at_kink: false })),
        Some(2) => (fills(0.99) && through.iter().all(is_gentle)).then_some(2)?,
        Some(_) => period(RETURN)?,
    };
    Some(Finding::Cycles { period, through })
}

/// Whether runs restarted well outside the box come back to it.
fn draws_back(journey: &Journey, late: &[Point]) -> bool {
    let bounds = Bounds::of(late);
    [3.0, -3.0].into_iter().all(|reach| {
        let end = journey.moved_to(bounds.middle() + bounds.size() * reach).go_on(late.len() / 16);
        (end - bounds.middle()).norm() < 0.7 * bounds.size().norm()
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
    let mut moving = (0..size.len()).filter(|&i| size[i] > SETTLED * size.max_norm());
    moving.all(|i| late.iter().step_by(late.len() / 9).all(|point| even(i, point[i])))
}

/// Whether the Lyapunov exponent along `points` is clearly positive.
pub fn is_chaotic(phase: &Phase, points: &[Point]) -> bool {
    let mut nudge = [(1..=phase.state.len()).map(|i| (i as f64).sqrt()).collect::<Point>()];
    let mut total = 0.0;
    for point in points {
        phase.carry(point, &mut nudge);
        let stretch = nudge[0].norm();
        total += stretch.ln();
        nudge[0] = nudge[0] * stretch.recip();
    }
    total > CHAOTIC_GROWTH
}
