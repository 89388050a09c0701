//! Part of the graph as a straight list of instructions.

use crate::graph::{Graph, Id, Node};
use crate::op::{Op, Scalar};
use crate::wide::Wide;
use math::geometry::MAX_DIMENSION;
use std::cell::RefCell;

/// The value, the gradient and a triangle of the Hessian.
pub const MOST_OUTPUTS: usize = (MAX_DIMENSION + 1) * (MAX_DIMENSION + 2) / 2;

/// Up to here, repeated multiplication is faster than `pow` and loses under a digit.
const LARGEST_MULTIPLIED_POWER: f64 = 16.0;

pub const LANES: usize = 64;

/// One register at many points.
pub type Lanes = [f64; LANES];

/// Something that carries out the operators on values of its own.
pub trait Algebra {
    type Value: Copy;

    fn constant(&mut self, value: f64) -> Self::Value;
    /// An operator with one operand gets it twice.
    fn binary(&mut self, op: Op, a: Self::Value, b: Self::Value) -> Self::Value;
}

/// `a`, `b` and `result` are registers.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub op: Op,
    pub a: usize,
    pub b: usize,
    pub result: usize,
}

/// The registers hold the inputs, then the constants, then one result for each instruction.
#[derive(Default)]
pub struct Tape {
    pub inputs: usize,
    /// How many of the inputs have slopes. Any after them are columns of data.
    pub parameters: usize,
    pub constants: Vec<f64>,
    pub instructions: Vec<Instruction>,
    /// The registers of the value, then of any slopes, then of any second derivatives.
    pub outputs: Vec<usize>,
    /// Registers of three kinds, which are kept between calls.
    pub(super) doubles: RefCell<Vec<f64>>,
    pub(super) lanes: RefCell<Vec<Lanes>>,
    pub(super) wides: RefCell<Vec<Wide>>,
}

impl Tape {
    pub fn new(graph: &Graph, inputs: usize, parameters: usize, outputs: &[Id]) -> Self {
        let uses = graph.uses(outputs);
        let needed = (0..uses.len()).filter(|&id| uses[id] > 0);
        let constants = needed.filter_map(|id| graph.term(id).value()).collect();
        let mut tape = Self { inputs, parameters, constants, ..Self::default() };
        let mut next_constant = inputs;
        tape.outputs = graph.walk(outputs, &mut |id, registers| match graph.node(id) {
            Node::Variable(index) => index,
            Node::Constant(_) => {
                next_constant += 1;
                next_constant - 1
            }
            Node::Apply(op, a, b) => match graph.node(b) {
                Node::Constant(n @ 1.0..=LARGEST_MULTIPLIED_POWER)
                    if op == Op::Pow && n.fract() == 0.0 =>
                {
                    tape.push_power(registers[a], n as u32)
                }
                _ => tape.push(op, registers[a], registers[b]),
            },
        });
        let doubles = tape.doubles.get_mut();
        doubles.resize(next_constant + tape.instructions.len(), 0.0);
        doubles[inputs..next_constant].copy_from_slice(&tape.constants);
        tape
    }

    fn push(&mut self, op: Op, a: usize, b: usize) -> usize {
        let result = self.inputs + self.constants.len() + self.instructions.len();
        self.instructions.push(Instruction { op, a, b, result });
        result
    }

    fn push_power(&mut self, base: usize, exponent: u32) -> usize {
        if exponent == 1 {
            return base;
        }
        let root = self.push_power(base, exponent / 2);
        let square = self.push(Op::Square, root, root);
        if exponent.is_multiple_of(2) { square } else { self.push(Op::Mul, square, base) }
    }

    /// Its outputs in another algebra.
    pub fn carry_out<A: Algebra>(&self, algebra: &mut A, inputs: &[A::Value]) -> Vec<A::Value> {
        let mut registers = inputs.to_vec();
        registers.extend(self.constants.iter().map(|&value| algebra.constant(value)));
        for it in &self.instructions {
            registers.push(algebra.binary(it.op, registers[it.a], registers[it.b]));
        }
        self.outputs.iter().map(|&register| registers[register]).collect()
    }

    /// Fills `registers` with any kind of number, from the `input` of each index.
    pub fn run<S: Scalar + From<f64>>(&self, registers: &mut Vec<S>, input: &dyn Fn(usize) -> S) {
        registers.clear();
        registers.reserve(self.inputs + self.constants.len() + self.instructions.len());
        registers.extend((0..self.inputs).map(input));
        registers.extend(self.constants.iter().map(|&value| S::from(value)));
        for &Instruction { op, a, b, .. } in &self.instructions {
            registers.push(S::apply(op, registers[a], registers[b]));
        }
    }
}
