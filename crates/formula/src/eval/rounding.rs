//! Running error analysis: a bound on the rounding error travels beside each value.
//! See Higham, Accuracy and Stability of Numerical Algorithms, section 3.3.

use super::wide::{Wide, Wides};
use super::{Search, Tape};
use crate::derivative::{by_first, by_second};
use crate::op::{Algebra, Doubles, Op};

/// The spacing of the doubles nearest to 0, which bounds the error of an underflow.
pub(super) const SMALLEST: f64 = 5e-324;

impl Tape {
    /// A bound for each output. The point counts as exact, and a constant such as 0.1 as rounded.
    pub fn rounding(&self, point: &[f64]) -> Vec<f64> {
        let mut all_finite = true;
        let bounds = self.bounds(point, Doubles, |x| x, &mut all_finite);
        if all_finite {
            return bounds;
        }
        let mut bounds = self.bounds(point, Wides, Wide::rounded, &mut all_finite);
        // A derivative that is found as a limit has no running bound, and takes a few roundings.
        let mut results = vec![0.0; bounds.len()];
        self.evaluate(point, &mut results, Search::ForSlopes);
        for (bound, result) in bounds.iter_mut().zip(results).filter(|it| it.0.is_nan()) {
            *bound = (16.0 * f64::EPSILON * result.abs()).max(SMALLEST);
        }
        bounds
    }

    /// For a gradient's tape, whether the slope along `direction` is positive by far more than its
    /// rounding, even if it is too small for a double.
    pub fn surely_rises(&self, point: &[f64], direction: &[f64]) -> bool {
        let registers = self.run_with_errors(point, Wides, Wide::rounded, &mut true);
        let mut least = Wide::from(0.0);
        for (&register, &share) in self.outputs[1..].iter().zip(direction) {
            let [slope, error] = registers[register];
            let rise = Wides.with(share, Op::Mul, slope);
            let doubt = Wides.with(-16.0 * share.abs(), Op::Mul, error);
            least = Wides.binary(Op::Add, least, Wides.binary(Op::Add, rise, doubt));
        }
        least.is_positive()
    }

    fn bounds<A: Algebra<Value: From<f64>>>(
        &self,
        point: &[f64],
        it: A,
        double: fn(A::Value) -> f64,
        all_finite: &mut bool,
    ) -> Vec<f64> {
        let registers = self.run_with_errors(point, it, double, all_finite);
        self.outputs.iter().map(|&register| double(registers[register][1]) + SMALLEST).collect()
    }

    /// The value of each register, and its error.
    fn run_with_errors<A: Algebra<Value: From<f64>>>(
        &self,
        point: &[f64],
        mut it: A,
        double: fn(A::Value) -> f64,
        all_finite: &mut bool,
    ) -> Vec<[A::Value; 2]> {
        let exact = |&x: &f64| [x.into(), 0.0.into()];
        let constant = |c: f64| {
            // Short binary fractions, such as 3 and 0.25, were typed exactly.
            let is_exact = c.to_bits().trailing_zeros() >= 20;
            [c.into(), (if is_exact { 0.0 } else { f64::EPSILON * c.abs() }).into()]
        };
        let mut registers = Vec::new();
        self.run(&mut registers, point.iter().map(exact), constant, |op, a, b| {
            let result = step(&mut it, double, op, a, b);
            *all_finite &= result.iter().all(|&part| double(part).is_finite());
            result
        });
        registers
    }
}

/// The result and its error, from the operands and theirs.
fn step<A: Algebra>(
    it: &mut A,
    double: fn(A::Value) -> f64,
    op: Op,
    [a, a_error]: [A::Value; 2],
    [b, b_error]: [A::Value; 2],
) -> [A::Value; 2] {
    use Op::*;
    let result = it.binary(op, a, b);
    let ulps = match op {
        Neg | Abs | Relu | Min | Max | Sign | Step => 0.0,
        Add | Sub | Mul | Div | Square | Sqrt => 1.0,
        _ => 4.0,
    };
    let size = it.unary(Abs, result);
    let mut error = it.with(ulps * f64::EPSILON, Mul, size);
    let mut add = |it: &mut A, slope, inherited| {
        let product = it.binary(Mul, slope, inherited);
        let share = it.unary(Abs, product);
        error = it.binary(Add, error, share);
    };
    let one = it.constant(1.0);
    let in_doubt = double(a_error) > 0.0 && double(it.binary(Div, a, a_error)).abs() <= 1.0;
    match op {
        // Near 0 these are far from linear, and the slope says nothing.
        Sqrt | Cbrt | Abs | Relu if in_doubt => {
            let reach = it.with(2.0, Mul, a_error);
            let change = it.unary(op, reach);
            add(it, one, change);
        }
        Sign | Step if in_doubt => {
            let two = it.constant(2.0);
            add(it, one, two);
        }
        Min | Max => {
            let gap = it.binary(Sub, a, b);
            let both = it.binary(Add, a_error, b_error);
            let chosen = if (double(gap) > 0.0) == (op == Max) { a_error } else { b_error };
            add(it, one, if double(gap).abs() > double(both) { chosen } else { both });
        }
        _ => {
            // An exact operand passes nothing on, even through an infinite slope.
            let slope = by_first(it, op, a, b, result);
            if !double(slope).is_nan() {
                add(it, slope, a_error);
            }
            let slope = by_second(it, op, a, b, result);
            if op.is_binary() && !double(slope).is_nan() {
                add(it, slope, b_error);
            }
            if matches!(op, Mul | Square) {
                add(it, a_error, b_error);
            }
        }
    }
    [result, error]
}
