//! Sorts the runs of a fate map by how they end.
//!
//! A run whose steps have become tiny may only be crossing a plateau. So the first run to stop at
//! each place gets a full verdict, which then speaks for the others that stop there.

use crate::descent::{Method, Outcome, Verdict};
use crate::geometry::Point;
use crate::kernel::{Fate, Job, Tile};
use crate::landscape::ascending;

/// Places that get a verdict. A line of minima has no end of them.
const MOST_PLACES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// An index into the limits.
    At(usize),
    Unsettled,
    Diverges,
    Undefined,
    Cycles,
    /// At a place past the limit on verdicts.
    Elsewhere,
}

pub struct Census {
    /// Points this close count as one.
    radius: f64,
    /// Where runs stopped, and what becomes of them.
    places: Vec<(Point, Ending)>,
    pub limits: Vec<Point>,
}

impl Census {
    /// `limits` are those already known, which keep their numbers and so their colours.
    pub fn new(radius: f64, limits: Vec<Point>) -> Self {
        Self { radius, places: Vec::new(), limits }
    }

    /// Numbers the limits from left to right, so that their letters do not depend on which run
    /// found each first. Runs that were judged before must be judged again.
    pub fn sort_limits(&mut self) {
        let across: Vec<f64> = self.limits.iter().map(|at| at[0] + 1e-6 * at[1]).collect();
        let order = ascending((0..across.len()).collect(), &across);
        self.limits = order.iter().map(|&old| self.limits[old]).collect();
        for (_, ending) in &mut self.places {
            if let Ending::At(limit) = ending {
                *limit = order.iter().position(|old| old == limit).unwrap_or(*limit);
            }
        }
    }

    /// The ending of the tile's run number `index`, and the steps that it took.
    pub fn judge(&mut self, job: &Job, tile: &Tile, index: usize) -> (Ending, usize) {
        let end = [tile.ends[2 * index], tile.ends[2 * index + 1]];
        match tile.fates[index] {
            Fate::Escaped { step } => (Ending::Diverges, step),
            Fate::Undefined { step } => (Ending::Undefined, step),
            Fate::Settled { step } => (self.settle(job, tile.runs.start + index, end), step),
            Fate::Moving => {
                let tail = &tile.tails[2 * job.tail() * index..][..2 * job.tail()];
                let apart =
                    |earlier: &[f64]| (earlier[0] - end[0]).abs().max((earlier[1] - end[1]).abs());
                let mut earlier = tail.chunks(2).rev().skip(1).map(apart);
                // A slowly fading zigzag nearly repeats too, but not to this many digits.
                let stride = earlier.next().unwrap_or(0.0);
                (
                    if earlier.any(|gap| gap < 1e-6 * stride) {
                        Ending::Cycles
                    } else {
                        Ending::Unsettled
                    },
                    0,
                )
            }
        }
    }

    fn settle(&mut self, job: &Job, run: usize, end: [f64; 2]) -> Ending {
        let radius = self.radius;
        let is_near = |at: &Point, to: &[f64]| {
            (at[0] - to[0]).abs() < radius && (at[1] - to[1]).abs() < radius
        };
        if let Some(&(_, ending)) = self.places.iter().find(|place| is_near(&place.0, &end)) {
            return ending;
        }
        if self.places.len() == MOST_PLACES {
            return Ending::Elsewhere;
        }
        let ending = match Verdict::under(
            &job.objective,
            job.start(run),
            &Method { rate: job.rate(run), ..job.method },
        )
        .outcome
        {
            Outcome::Converges { at, .. } => Ending::At(
                self.limits.iter().position(|limit| is_near(limit, &at)).unwrap_or_else(|| {
                    self.limits.push(at);
                    self.limits.len() - 1
                }),
            ),
            Outcome::Diverges { .. } => Ending::Diverges,
            Outcome::Undefined { .. } => Ending::Undefined,
            Outcome::Oscillates { period: Some(_) } => Ending::Cycles,
            Outcome::Oscillates { .. } | Outcome::Unknown => Ending::Unsettled,
        };
        self.places.push((Point::new(&end), ending));
        ending
    }
}
