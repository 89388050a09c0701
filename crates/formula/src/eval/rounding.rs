//! Running error analysis: a bound on the rounding error travels beside each value.
//! See Higham, Accuracy and Stability of Numerical Algorithms, section 3.3.

use super::careful::Search;
use super::tape::Tape;
use crate::derivative::partials;
use crate::op::{Op, Scalar};
use crate::wide::Wide;

/// The spacing of the doubles nearest to 0, which bounds the error of an underflow.
pub const SMALLEST: f64 = 5e-324;

impl Tape {
    /// A bound for each output.
    pub fn rounding(&self, point: &[f64]) -> Vec<f64> {
        let plain = self.estimates::<f64>(point);
        if plain[self.inputs..].iter().all(|it| it.value.is_finite() && it.error.is_finite()) {
            return self.outputs.iter().map(|&output| plain[output].error + SMALLEST).collect();
        }
        let wide = self.estimates::<Wide>(point);
        let mut bounds = vec![0.0; self.outputs.len()];
        self.evaluate(point, &mut bounds, Search::ForSlopes);
        for (slot, &output) in bounds.iter_mut().zip(&self.outputs) {
            let bound = wide[output].error.rounded() + SMALLEST;
            // A derivative that is found as a limit has no running bound, and takes a few roundings.
            let of_limit = (16.0 * f64::EPSILON * slot.abs()).max(SMALLEST);
            *slot = if bound.is_nan() { of_limit } else { bound };
        }
        bounds
    }

    /// For a gradient's tape, whether the slope along `direction` is positive by far more than its
    /// rounding, even if it is too small for a double.
    pub fn surely_rises(&self, point: &[f64], direction: &[f64]) -> bool {
        let registers = self.estimates::<Wide>(point);
        let mut least = Wide::from(0.0);
        for (&register, &share) in self.outputs[1..].iter().zip(direction) {
            let rise = Wide::from(share).mul(registers[register].value);
            let doubt = Wide::from(-16.0 * share.abs()).mul(registers[register].error);
            least = least.add(rise.add(doubt));
        }
        least.is_positive()
    }

    /// One for each register. The point counts as exact.
    fn estimates<S: Scalar + From<f64> + Into<f64>>(&self, point: &[f64]) -> Vec<Estimate<S>> {
        let mut registers = Vec::new();
        self.run(&mut registers, &|axis| Estimate { value: point[axis].into(), error: 0.0.into() });
        registers
    }
}

#[derive(Clone, Copy)]
struct Estimate<S> {
    value: S,
    error: S,
}

/// A constant such as 0.1 is rounded. Short binary fractions, such as 3 and 0.25, are exact.
impl<S: From<f64>> From<f64> for Estimate<S> {
    fn from(constant: f64) -> Self {
        let is_exact = constant.to_bits().trailing_zeros() >= 20;
        let error = if is_exact { 0.0 } else { f64::EPSILON * constant.abs() };
        Self { value: constant.into(), error: error.into() }
    }
}

impl<S: Scalar + From<f64> + Into<f64>> Scalar for Estimate<S> {
    fn apply(op: Op, a: Self, b: Self) -> Self {
        use Op::*;
        let value = S::apply(op, a.value, b.value);
        let ulps = match op {
            Neg | Abs | Relu | Min | Max | Sign | Step => 0.0,
            Add | Sub | Mul | Div | Square | Sqrt => 1.0,
            _ => 4.0,
        };
        let mut error = S::from(ulps * f64::EPSILON).mul(value.map(Abs));
        let mut inherit = |share: S| error = error.add(share.map(Abs));
        let in_doubt = || a.error.into() > 0.0 && a.value.div(a.error).into().abs() <= 1.0;
        match op {
            // Near 0 these are far from linear, and the slope says nothing.
            Sqrt | Cbrt | Abs | Relu if in_doubt() => inherit(S::from(2.0).mul(a.error).map(op)),
            Sign | Step if in_doubt() => inherit(S::from(2.0)),
            Min | Max => {
                let (gap, both) = (a.value.sub(b.value).into(), a.error.add(b.error));
                let chosen = if (gap > 0.0) == (op == Max) { a.error } else { b.error };
                inherit(if gap.abs() > both.into() { chosen } else { both });
            }
            _ => {
                // An exact operand passes nothing on, even through an infinite slope.
                let [by_a, by_b] = partials(op, a.value, b.value, value, S::from);
                if !by_a.into().is_nan() {
                    inherit(by_a.mul(a.error));
                }
                if op.is_binary() && !by_b.into().is_nan() {
                    inherit(by_b.mul(b.error));
                }
                if matches!(op, Mul | Square) {
                    inherit(a.error.mul(b.error));
                }
            }
        }
        Self { value, error }
    }
}
