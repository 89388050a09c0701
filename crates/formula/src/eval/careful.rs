//! A closer look at a point where plain evaluation met a number that a double cannot hold.

use super::limit::Approach;
use super::tape::{Instruction, MOST_OUTPUTS, Tape};
use crate::op::Op;
use crate::wide::Wide;

/// Pairs of opposite directions along which a point is approached, in two or more dimensions.
const LINES: usize = 8;

/// What is special about a point, mildest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    None,
    /// The slope depends on the side from which the point is approached.
    Kink,
    /// The answers exist, but one is too large for a double.
    Overflow,
    /// The formula has no value here.
    Undefined,
}

/// How hard to look for a kink.
#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    /// Only until the slopes are certain, which is all that a step of descent needs.
    ForSlopes,
    Thorough,
}

/// The limits of one output along the directions tried so far.
#[derive(Clone, Copy)]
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
    pub fn evaluate_carefully(&self, point: &[f64], out: &mut [f64], search: Search) -> Trouble {
        let registers: &mut Vec<Wide> = &mut self.wides.borrow_mut();
        self.run(registers, &|axis| point[axis].into());
        if registers[self.outputs[0]].is_undefined() {
            out.fill(f64::NAN);
            return Trouble::Undefined;
        }
        let (mut singular, mut overflows) = (false, false);
        for (slot, &output) in out.iter_mut().zip(&self.outputs) {
            *slot = registers[output].rounded();
            singular |= registers[output].is_undefined();
            overflows |= !registers[output].is_undefined() && !slot.is_finite();
        }
        let is_tie =
            |it: &Instruction| matches!(it.op, Op::Sign | Op::Step) && registers[it.a].is_zero();
        if overflows {
            Trouble::Overflow
        } else if self.outputs.len() > 1 && (singular || self.instructions.iter().any(is_tie)) {
            self.take_limits(point, out, search)
        } else {
            Trouble::None
        }
    }

    /// A derivative with the same limit from every side has that value. At a kink, the usual
    /// conventions that are already in `out` stand.
    fn take_limits(&self, point: &[f64], out: &mut [f64], search: Search) -> Trouble {
        let limits = &mut [Limits::NONE; MOST_OUTPUTS][..self.outputs.len()];
        let mut approach = Vec::new();
        let mut kink = false;
        for line in 0..if self.parameters == 1 { 1 } else { LINES } {
            for side in [1.0, -1.0] {
                self.run(&mut approach, &|axis| match axis < self.parameters {
                    true => Approach::moving(point[axis], side * direction(line, axis)),
                    false => point[axis].into(),
                });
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
