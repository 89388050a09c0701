//! What became of a run within its steps. Unlike a verdict, this says nothing of later steps.

use math::geometry::Point;

/// What to record of each run besides its end.
///
/// A step is busy if it leaves a point that has not escaped and is too long to count as settled.
/// Both fates date from the last busy step, so a pause near a saddle or at the turn of a swing is
/// not taken for the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracking {
    /// A run has settled when no coordinate moves by more than this in a step.
    pub settle: f64,
    /// A run has escaped when a coordinate is further than this from 0. Finite.
    pub escape: f64,
    /// How many of the last iterates to keep, up to 1,024.
    pub tail: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// No step from this iterate on is longer than the tolerance.
    Settled { step: usize },
    /// From this iterate on it is past the bound or has overflowed, or its Hessian has faded to 0.
    Escaped { step: usize },
    /// This iterate is the first outside the objective's domain, or has a singular Hessian.
    Undefined { step: usize },
    /// Still on its way, or in a cycle, or in chaos.
    Moving,
}

impl Tracking {
    /// The fate of a run that stayed in the domain, with `busy` steps up to its last busy one.
    pub(super) fn fate(&self, end: &[f64], busy: usize, steps: usize) -> Fate {
        if !self.holds(end) {
            Fate::Escaped { step: busy }
        } else if busy < steps {
            Fate::Settled { step: busy }
        } else {
            Fate::Moving
        }
    }

    /// The steps up to the last busy one.
    pub(super) fn busy_steps(&self, iterates: &[Point]) -> usize {
        let is_busy =
            |step: &[Point]| self.holds(&step[0]) && (step[1] - step[0]).max_norm() > self.settle;
        iterates.windows(2).rposition(is_busy).map_or(0, |step| step + 1)
    }

    pub(super) fn holds(&self, point: &[f64]) -> bool {
        point.iter().all(|x| x.abs() <= self.escape)
    }
}
