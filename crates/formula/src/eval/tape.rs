//! Part of the graph as a straight list of instructions, and its evaluation at one point.

use super::batch::Lanes;
use super::careful::Scratch;
use super::{Search, Trouble};
use crate::graph::{Graph, Id, Node};
use crate::op::Op;
use std::cell::RefCell;

/// Up to here, repeated multiplication is faster than `pow` and loses under a digit.
const LARGEST_MULTIPLIED_POWER: f64 = 16.0;

/// Among numbers smaller than this, what underflows stays too small to matter. A larger one can
/// bring it back, as 2x does in the curvature of ln(1 + x²).
const MODEST: f64 = 1e30;

/// `a` and `b` are registers. The result goes into the next free one.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    pub a: usize,
    pub b: usize,
}

/// The registers hold the variables, then the constants, then one result for each instruction.
#[derive(Debug)]
pub struct Tape {
    pub dimension: usize,
    /// How many of the variables have slopes. Any after them are columns of data.
    pub parameters: usize,
    pub constants: Vec<f64>,
    pub instructions: Vec<Instruction>,
    /// The registers of the value, then of any slopes, then of any second derivatives.
    pub outputs: Vec<usize>,
    registers: RefCell<Vec<f64>>,
    pub(super) lanes: RefCell<Vec<Lanes>>,
    pub(super) scratch: RefCell<Scratch>,
}

impl Tape {
    pub fn new(graph: &Graph, dimension: usize, parameters: usize, outputs: &[Id]) -> Self {
        let needed = graph.needed_for(outputs);
        let mut tape = Self {
            dimension,
            parameters,
            constants: needed.iter().filter_map(|&id| graph.as_constant(id)).collect(),
            instructions: Vec::new(),
            outputs: Vec::new(),
            registers: RefCell::default(),
            lanes: RefCell::default(),
            scratch: RefCell::default(),
        };
        let mut register_of = vec![0; needed.last().map_or(0, |last| last + 1)];
        let mut next_constant = dimension;
        for id in needed {
            register_of[id] = match graph.node(id) {
                Node::Variable(index) => index,
                Node::Constant(_) => {
                    next_constant += 1;
                    next_constant - 1
                }
                Node::Apply(op, a, b) => match graph.as_constant(b) {
                    Some(n) if op == Op::Pow && is_multiplied(n) => {
                        tape.push_power(register_of[a], n as u32)
                    }
                    _ => tape.push(op, register_of[a], register_of[b]),
                },
            };
        }
        tape.outputs = outputs.iter().map(|&id| register_of[id]).collect();
        let mut registers = vec![0.0; tape.register_count()];
        registers[dimension..tape.first_result()].copy_from_slice(&tape.constants);
        tape.registers = registers.into();
        tape
    }

    pub fn first_result(&self) -> usize {
        self.dimension + self.constants.len()
    }

    pub fn register_count(&self) -> usize {
        self.first_result() + self.instructions.len()
    }

    fn push(&mut self, op: Op, a: usize, b: usize) -> usize {
        self.instructions.push(Instruction { op, a, b });
        self.register_count() - 1
    }

    fn push_power(&mut self, base: usize, exponent: u32) -> usize {
        if exponent == 1 {
            return base;
        }
        let root = self.push_power(base, exponent / 2);
        let square = self.push(Op::Square, root, root);
        if exponent.is_multiple_of(2) { square } else { self.push(Op::Mul, square, base) }
    }

    /// Writes one number for each output into `out`.
    pub fn evaluate(&self, point: &[f64], out: &mut [f64], search: Search) -> Trouble {
        assert_eq!(point.len(), self.dimension, "a point has one coordinate for each variable");
        let registers = &mut self.registers.borrow_mut()[..];
        let mut all_modest = true;
        for (index, &x) in point.iter().enumerate() {
            registers[index] = x;
            all_modest &= x.abs() < MODEST;
        }
        for (target, &Instruction { op, a, b }) in (self.first_result()..).zip(&self.instructions) {
            let result = op.apply(registers[a], registers[b]);
            registers[target] = result;
            all_modest &= result.abs() < MODEST;
        }
        if !all_modest && self.is_out_of_range(registers) {
            return self.evaluate_carefully(point, out, search);
        }
        for (slot, &register) in out.iter_mut().zip(&self.outputs) {
            *slot = registers[register];
        }
        Trouble::None
    }

    /// Whether a number is not finite, or on the way to a derivative has underflowed. A value alone
    /// is left as it is, so that it equals that of a batch.
    #[cold]
    fn is_out_of_range(&self, registers: &[f64]) -> bool {
        let underflows = |(&Instruction { op, a, b }, result): (&Instruction, &f64)| {
            let shrinks =
                matches!(op, Op::Mul | Op::Div | Op::Square | Op::Pow | Op::Exp | Op::Sech2);
            shrinks && !result.is_normal() && registers[a] != 0.0 && registers[b] != 0.0
        };
        registers.iter().any(|number| !number.is_finite())
            || self.outputs.len() > 1
                && self.instructions.iter().zip(&registers[self.first_result()..]).any(underflows)
    }

    /// Whether a tanh or a sigmoid is so near ±1 that its distance from there has lost its digits.
    pub fn saturates(&self, point: &[f64]) -> bool {
        let mut saturates = false;
        self.run(
            &mut Vec::new(),
            point.iter().copied(),
            |constant| constant,
            |op, a, b| {
                let result = op.apply(a, b);
                saturates |= matches!(op, Op::Tanh | Op::Sigmoid) && result.abs() > 1.0 - 1e-12;
                result
            },
        );
        saturates
    }

    /// Runs the tape on another kind of number. `step` gives each result from its operands.
    pub(super) fn run<T: Copy>(
        &self,
        registers: &mut Vec<T>,
        variables: impl Iterator<Item = T>,
        constant: impl Fn(f64) -> T,
        mut step: impl FnMut(Op, T, T) -> T,
    ) {
        registers.clear();
        registers.reserve(self.register_count());
        registers.extend(variables);
        registers.extend(self.constants.iter().map(|&value| constant(value)));
        for &Instruction { op, a, b } in &self.instructions {
            registers.push(step(op, registers[a], registers[b]));
        }
    }
}

fn is_multiplied(exponent: f64) -> bool {
    exponent.fract() == 0.0 && (1.0..=LARGEST_MULTIPLIED_POWER).contains(&exponent)
}
