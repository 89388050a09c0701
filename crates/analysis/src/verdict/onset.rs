//! When a run that never settles begins to go back and forth, and by how much.

use super::finding::{Finding, require};
use super::{outcome::Outcome, trajectory::Trajectory};
use math::geometry::Point;

/// The hops' final size is read from at most so many of the latest steps.
const LATEST: usize = 2048;
/// Hopping has begun when it reaches this share of its final size.
const NOTICEABLE: f64 = 0.02;
/// An earlier swing counts from this share of the hops' size, or of the first step if that is less.
const VISIBLE: f64 = 0.1;
/// Fewer iterates than this cannot show that a run has stopped swinging.
const SHORTEST_LULL: usize = 5;

#[derive(Clone, Copy)]
pub struct Onset {
    pub step: f64,
    /// How far to each side the run ends up going.
    pub size: f64,
    pub before: Prelude,
}

/// What a run does before its steady hops.
#[derive(Clone, Copy, PartialEq)]
pub enum Prelude {
    /// It never turns back.
    Calm,
    /// It swings at first, but not in the second half of that time.
    Lull,
    /// It swings all along, so the hops have no start to tell.
    Swings,
}

impl Onset {
    /// For a run that ends up with some coordinate turning back at every step.
    pub fn of(run: &Trajectory, finding: &Finding) -> Option<Self> {
        require(matches!(finding.outcome(), Outcome::Oscillates { .. } | Outcome::Unknown))?;
        // The middle one of three steps that alternate and do not die out.
        let hop = |points: &[Point]| {
            let size = |i: usize| {
                let [a, b, c] = [0, 1, 2].map(|step| points[step + 1][i] - points[step][i]);
                if a * b < 0.0 && b * c < 0.0 && c.abs() > 0.99 * a.abs() { b.abs() } else { 0.0 }
            };
            (0..points[0].len()).map(size).fold(0.0, f64::max)
        };
        let late = run.latest((run.steps() / 4).clamp(4, LATEST));
        let longest = late.windows(4).map(hop).fold(0.0, f64::max);
        require(longest > 1e-9 * run.here().max_norm())?;
        let first_hop =
            |points: &[Point]| points.windows(4).position(|four| hop(four) > NOTICEABLE * longest);
        let opening = run.opening();
        let (earlier, skipped) = match first_hop(opening) {
            Some(step) if run.objective.has_kinks() || run.skipped == 0.0 => {
                (&opening[..=step], 0.0)
            }
            _ => (&run.points[..=first_hop(&run.points)?], run.skipped),
        };
        // A cycle can be found before the run's hops have come to its size.
        let size = 0.5
            * match *finding {
                Finding::Cycles { period: 2, through: [a, b] } if a != b => (a - b).max_norm(),
                _ => longest,
            };
        let step = skipped + earlier.len() as f64;
        let visible = VISIBLE * size.min((*opening.get(1)? - opening[0]).norm());
        let swings = |points: &[Point]| widest_swing(points) > visible;
        let half = ((0.5 * step - skipped) as usize).min(earlier.len() - 1);
        let is_brief = earlier.len() - half < SHORTEST_LULL;
        let before = if swings(&earlier[if is_brief { 0 } else { half }..]) {
            Prelude::Swings
        } else if swings(earlier) || skipped > 0.0 && swings(opening) {
            Prelude::Lull
        } else {
            Prelude::Calm
        };
        Some(Self { step, size, before })
    }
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
