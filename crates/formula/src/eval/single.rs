//! A tape run in doubles at one point.

use super::careful::{Search, Trouble};
use super::tape::{Instruction, Tape};
use crate::op::Op;

/// Among numbers smaller than this, what underflows stays too small to matter. A larger one can
/// bring it back, as 2x does in the curvature of ln(1 + x²).
const MODEST: f64 = 1e30;

impl Tape {
    /// Writes one number for each output into `out`.
    pub fn evaluate(&self, point: &[f64], out: &mut [f64], search: Search) -> Trouble {
        let registers = &mut self.doubles.borrow_mut()[..];
        if !self.run_in_doubles(point, registers) && self.is_out_of_range(registers) {
            return self.evaluate_carefully(point, out, search);
        }
        for (slot, &register) in out.iter_mut().zip(&self.outputs) {
            *slot = registers[register];
        }
        Trouble::None
    }

    /// Whether each register is positive, however small it is.
    pub fn signs(&self, point: &[f64]) -> Vec<bool> {
        let doubles = &mut self.doubles.borrow_mut()[..];
        self.run_in_doubles(point, doubles);
        let is_faithful = |&Instruction { op, a, b, result }: &Instruction| {
            let is_exact =
                matches!(op, Op::Add | Op::Sub) || doubles[a] == 0.0 || doubles[b] == 0.0;
            doubles[result].is_normal() || is_exact && doubles[result] == 0.0
        };
        if self.instructions.iter().all(is_faithful) {
            return doubles.iter().map(|&register| register > 0.0).collect();
        }
        let registers = &mut self.wides.borrow_mut();
        self.run(registers, &|axis| point[axis].into());
        registers.iter().map(|register| register.is_positive()).collect()
    }

    /// Says whether every number was modest.
    #[inline(always)]
    fn run_in_doubles(&self, point: &[f64], registers: &mut [f64]) -> bool {
        assert_eq!(point.len(), self.inputs, "a point has one coordinate for each variable");
        let mut all_modest = true;
        for (index, &x) in point.iter().enumerate() {
            registers[index] = x;
            all_modest &= x.abs() < MODEST;
        }
        for &Instruction { op, a, b, result } in &self.instructions {
            registers[result] = op.apply(registers[a], registers[b]);
            all_modest &= registers[result].abs() < MODEST;
        }
        all_modest
    }

    /// Whether a number is not finite, or on the way to a derivative has underflowed. A value alone
    /// is left as it is, so that it equals that of a batch.
    #[cold]
    fn is_out_of_range(&self, registers: &[f64]) -> bool {
        let underflows = |&Instruction { op, a, b, result }: &Instruction| {
            let shrinks =
                matches!(op, Op::Mul | Op::Div | Op::Square | Op::Pow | Op::Exp | Op::Sech2);
            shrinks && !registers[result].is_normal() && registers[a] != 0.0 && registers[b] != 0.0
        };
        registers.iter().any(|number| !number.is_finite())
            || self.outputs.len() > 1 && self.instructions.iter().any(underflows)
    }

    /// Whether a tanh or a sigmoid is so near ±1 that its distance from there has lost its digits.
    pub fn saturates(&self, point: &[f64]) -> bool {
        let registers = &mut self.doubles.borrow_mut()[..];
        self.run_in_doubles(point, registers);
        let mut bounded =
            self.instructions.iter().filter(|it| matches!(it.op, Op::Tanh | Op::Sigmoid));
        bounded.any(|it| registers[it.result].abs() > 1.0 - 1e-12)
    }
}
