//! Carries out a program in doubles, two coordinates at a time.

use super::program::{Fused, POINT, Program, RATE, SLOPE, STEP, Stage};
use formula::{Instruction, Op};
use std::ops::DerefMut;
use std::rc::Rc;

type Pair = [f64; 2];

/// βᵗ is at most e^(−(1 − β)t), and e⁻⁴⁰ is lost beside 1.
const LOST: f64 = 40.0;

/// A program with values for its constants. Nothing passes from one step to the next.
#[derive(Clone)]
pub struct Machine {
    pub program: Rc<Program>,
    pub(super) registers: Vec<Pair>,
    /// The step past which its number changes nothing.
    fades_after: f64,
}

impl Machine {
    pub fn new(program: Rc<Program>, constants: &[f64]) -> Self {
        let mut machine = Self {
            registers: program.first_values().map(|it| [it; 2]).collect(),
            program,
            fades_after: 0.0,
        };
        for (index, &value) in constants.iter().enumerate() {
            machine.set(machine.program.first_constant + index, value);
        }
        machine.run_alike(Stage::Run);
        let lifetimes = |base: usize| {
            Some(machine.get(base))
                .filter(|it| (0.0..1.0).contains(it))
                .map_or(f64::INFINITY, |base| LOST / (1.0 - base))
        };
        let bases = machine.program.corrections();
        machine.fades_after = bases
            .map_or(f64::INFINITY, |bases| bases.into_iter().map(lifetimes).fold(0.0, f64::max));
        machine
    }

    pub(super) fn set(&mut self, register: usize, value: f64) {
        self.registers[register] = [value; 2];
    }

    /// As the latest step left it, for the first of its last two coordinates.
    pub fn get(&self, register: usize) -> f64 {
        self.registers[register][0]
    }

    /// Works out all that depends only on the number of the step, which counts from 1.
    #[inline]
    pub fn set_step(&mut self, step: f64) {
        let is_unchanged = step > self.fades_after && self.get(STEP) > self.fades_after;
        self.set(STEP, step);
        if !is_unchanged {
            self.run_alike(Stage::Step);
        }
    }

    /// A stage that is the same for every coordinate.
    pub(super) fn run_alike(&mut self, stage: Stage) {
        for &Instruction { op, a, b, result } in self.program.instructions(stage) {
            self.registers[result] = [apply(op, self.registers[a][0], self.registers[b][0]); 2];
        }
    }

    /// One step of a rule, after [`Self::set_step`].
    #[inline]
    pub fn step<V: DerefMut<Target = [f64]>>(
        &mut self,
        rate: f64,
        at: &mut [f64],
        memory: &mut [V],
        slopes: &[f64],
    ) {
        let (program, registers) = (&*self.program, &mut self.registers[..]);
        registers[RATE] = [rate; 2];
        let mut i = 0;
        while i < at.len() {
            // An odd one out fills both lanes.
            let j = (i + 1).min(at.len() - 1);
            (registers[POINT], registers[SLOPE]) = ([at[i], at[j]], [slopes[i], slopes[j]]);
            for (&[old, _], kept) in program.memories.iter().zip(&*memory) {
                let kept = &**kept;
                registers[old] = [kept[i], kept[j]];
            }
            for &Fused(it, [x, y]) in &program.fused {
                let ([a, c], [b, d]) = (registers[it.a], registers[it.b]);
                registers[it.result] = match it.op {
                    Op::Add | Op::Sub => {
                        let ([x, z], [y, w]) = (registers[x], registers[y]);
                        if it.op == Op::Add {
                            [a * x + b * y, c * z + d * w]
                        } else {
                            [a * x - b * y, c * z - d * w]
                        }
                    }
                    Op::Mul => [a * b, c * d],
                    Op::Div => [a / b, c / d],
                    Op::Square => [a * a, c * c],
                    Op::Sqrt => [a.sqrt(), c.sqrt()],
                    op => [op.apply_plainly(a, b), op.apply_plainly(c, d)],
                };
            }
            [at[i], at[j]] = registers[program.result];
            for (&[_, new], kept) in program.memories.iter().zip(&mut *memory) {
                let kept = &mut **kept;
                [kept[i], kept[j]] = registers[new];
            }
            i += 2;
        }
    }
}

/// βᵗ by squaring is several times quicker than `powf`, and more so with no branch on the bits of t.
#[inline]
fn apply(op: Op, a: f64, b: f64) -> f64 {
    match op {
        Op::Sub => a - b,
        Op::Div => a / b,
        Op::Pow if (0.0..1.0).contains(&a) && (1.0 - a) * b > 746.0 => 0.0,
        Op::Pow if b == f64::from(b as u32) => {
            let (mut power, mut square, mut bits) = (1.0, a, b as u32);
            while bits > 0 {
                power *= f64::from_bits([1_f64.to_bits(), square.to_bits()][bits as usize & 1]);
                (square, bits) = (square * square, bits >> 1);
            }
            power
        }
        _ => op.apply_plainly(a, b),
    }
}
