//! A closer look at a point where plain evaluation met a number that a double cannot hold.

use super::limit::Approach;
use super::{Tape, Wide};
use crate::op::Op;

/// Pairs of opposite directions along which a point is approached, in two or more dimensions.
const LINES: usize = 8;

/// What is special about a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    None,
    /// The formula has no value here.
    Undefined,
    /// The answers exist, but one is too large for a double.
    Overflow,
    /// The slope depends on the side from which the point is approached.
    Kink,
}

/// How hard to look for a kink.
#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    /// Only until the slopes are certain, which is all that a step of descent needs.
    ForSlopes,
    Thorough,
}

/// Working space that is kept between calls.
#[derive(Debug, Default)]
pub struct Scratch {
    wide: Vec<Wide>,
    approach: Vec<Approach>,
    limits: Vec<Limits>,
}

/// The limits of one output along the directions tried so far.
#[derive(Clone, Copy, Debug)]
struct Limits {
    low: f64,
    high: f64,
    unsettled: bool,
}

impl Limits {
    const NONE: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY, unsettled: false };

    fn include(&mut self, limit: f64) {
        self.unsettled |= limit.is_nan();
        (self.low, self.high) = (self.low.min(limit), self.high.max(limit));
    }

    /// Whether they are further apart than rounding explains.
    fn differ(&self, noise: f64) -> bool {
        self.high - self.low > noise
    }

    fn is_settled(&self) -> bool {
        self.low <= self.high && !self.unsettled
    }

    /// Halfway between the extremes: 0 at the tip of a cone or a cusp.
    fn middle(&self) -> f64 {
        if self.low == -self.high && self.low <= self.high {
            0.0
        } else {
            0.5 * (self.low + self.high)
        }
    }
}

/// The rounding to expect in derivatives of one order, from the largest of them.
fn noise(group: &[Limits]) -> f64 {
    let sizes = group.iter().map(|limits| limits.low.abs().min(limits.high.abs()));
    1e-13 * sizes.filter(|size| size.is_finite()).fold(0.0, f64::max)
}

impl Tape {
    #[cold]
    pub(super) fn evaluate_carefully(
        &self,
        point: &[f64],
        out: &mut [f64],
        search: Search,
    ) -> Trouble {
        let scratch = &mut *self.scratch.borrow_mut();
        let mut tied = false;
        self.run(&mut scratch.wide, point.iter().map(|&x| x.into()), Wide::from, |op, a, b| {
            tied |= matches!(op, Op::Sign | Op::Step) && a.is_zero();
            Wide::apply(op, a, b)
        });
        let results = || self.outputs.iter().map(|&register| scratch.wide[register]);
        if scratch.wide[self.outputs[0]].is_undefined() {
            out.fill(f64::NAN);
            return Trouble::Undefined;
        }
        out.iter_mut().zip(results()).for_each(|(slot, result)| *slot = result.rounded());
        let overflows = results().any(|it| !it.is_undefined() && !it.rounded().is_finite());
        let singular = results().any(Wide::is_undefined);
        if overflows {
            Trouble::Overflow
        } else if (tied || singular) && self.outputs.len() > 1 {
            self.take_limits(point, out, search, scratch)
        } else {
            Trouble::None
        }
    }

    /// A derivative with the same limit from every side has that value. At a kink, the usual
    /// conventions that are already in `out` stand.
    fn take_limits(
        &self,
        point: &[f64],
        out: &mut [f64],
        search: Search,
        scratch: &mut Scratch,
    ) -> Trouble {
        let Scratch { approach, limits, .. } = scratch;
        limits.clear();
        limits.resize(self.outputs.len(), Limits::NONE);
        let mut kink = false;
        for line in 0..if self.parameters == 1 { 1 } else { LINES } {
            for side in [1.0, -1.0] {
                let moving = |(axis, &x)| {
                    if axis < self.parameters {
                        Approach::moving(x, side * direction(line, axis))
                    } else {
                        Approach::constant(x)
                    }
                };
                let variables = point.iter().enumerate().map(moving);
                self.run(approach, variables, Approach::constant, Approach::apply);
                if !approach[self.outputs[0]].limit().is_nan() {
                    for (limits, &register) in limits.iter_mut().zip(&self.outputs) {
                        limits.include(approach[register].limit());
                    }
                }
            }
            let slopes = &limits[1..=self.parameters];
            kink = slopes.iter().any(|limits| limits.differ(noise(slopes)));
            // Limits that match the conventions give the same slopes, kink or no kink.
            let mut pairs = slopes.iter().zip(&out[1..]);
            let certain = pairs.all(|(limits, slope)| limits.middle() == *slope);
            if kink || certain && search == Search::ForSlopes {
                break;
            }
        }
        let (slopes, curvatures) = limits[1..].split_at(self.parameters);
        for (slot, limits) in out[1..].iter_mut().zip(slopes) {
            let replaced = if kink { slot.is_nan() } else { limits.is_settled() };
            if replaced {
                *slot = limits.middle();
            }
        }
        for (slot, limits) in out[1 + self.parameters..].iter_mut().zip(curvatures) {
            let exists = limits.is_settled() && !limits.differ(noise(curvatures));
            *slot = match (kink, exists) {
                // The tip of a cone has no curvature, as that of |x| has none.
                (true, _) if slot.is_nan() => 0.0,
                (true, _) => *slot,
                (false, true) => limits.middle(),
                (false, false) => f64::NAN,
            };
        }
        if kink { Trouble::Kink } else { Trouble::None }
    }
}

/// One coordinate of a direction. The first line is in the positive orthant, the others are spread
/// around, and none lies along an axis or a diagonal, where kinks tend to run.
fn direction(line: usize, axis: usize) -> f64 {
    let (line, axis) = (line as f64, axis as f64);
    (0.618 + 0.0731 * axis + 1.18 * line * (1.0 + 0.9 * axis) - 1.1 * axis * line.min(1.0)).cos()
}
