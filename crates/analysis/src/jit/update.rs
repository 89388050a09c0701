//! A rule's program as vector code.

use super::emitter::{Emitter, Value};
use super::operators::{Cost, operate};
use formula::{Algebra, Op};
use optim::program::{POINT, RATE, SLOPE, Stage};
use optim::{Machine, Rule};

/// What a recipe needs of a rule whose step is more than θ − αd.
#[derive(Clone)]
pub struct Update {
    machine: Machine,
    /// The registers that change with the step's number, which the module reads from a table.
    clocks: Vec<usize>,
}

impl Update {
    pub fn of(rule: &Rule) -> Option<Self> {
        let machine = (!rule.is_direct()).then(|| rule.machine())?;
        Some(Self { clocks: machine.program.clocks(), machine })
    }

    pub fn memory_count(&self) -> usize {
        self.machine.program.memories.len()
    }

    pub fn clock_count(&self) -> usize {
        self.clocks.len()
    }

    pub fn length(&self) -> usize {
        self.operators().count()
    }

    fn operators(&self) -> impl Iterator<Item = Op> {
        self.machine.program.instructions(Stage::Coordinate).iter().map(|it| it.op)
    }

    pub fn add_cost(&self, cost: &mut Cost) {
        self.operators().for_each(|op| cost.binary(op, (), ()));
    }

    /// Whether a slope or an iterate that is not finite may give a finite step.
    pub fn may_swallow_overflow(&self) -> bool {
        !self.operators().all(|op| {
            matches!(
                op,
                Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Neg | Op::Square | Op::Sqrt | Op::Abs
            )
        })
    }

    /// Adds the values of the clocks for the step that leaves iterate number `step`.
    pub fn push_clocks(&mut self, step: usize, table: &mut Vec<f64>) {
        self.machine.set_step((step + 1) as f64);
        table.extend(self.clocks.iter().map(|&clock| self.machine.get(clock)));
    }

    /// One coordinate's θ and memories after a step, from those in `state`. `factors` are the rate and the clocks.
    pub fn write<'a>(
        &self,
        it: &'a Emitter<'a>,
        factors: &[Value<'a>],
        state: &[Value<'a>],
        slope: Value<'a>,
    ) -> Vec<Value<'a>> {
        let program = &self.machine.program;
        let mut known = vec![(RATE, factors[0]), (POINT, state[0]), (SLOPE, slope)];
        known.extend(self.clocks.iter().copied().zip(factors[1..].iter().copied()));
        known.extend(
            program.memories.iter().map(|memory| memory[0]).zip(state[1..].iter().copied()),
        );
        let read = |known: &[(usize, Value<'a>)], register| {
            let found = known.iter().find(|it| it.0 == register);
            found.map_or_else(|| it.constant(self.machine.get(register)), |it| it.1)
        };
        for step in program.instructions(Stage::Coordinate) {
            known.push((step.result, operate(step.op, read(&known, step.a), read(&known, step.b))));
        }
        // A new value that is just an old one, as in `p = θ`, is copied before that changes.
        let results =
            [program.result].into_iter().chain(program.memories.iter().map(|memory| memory[1]));
        results
            .map(|register| match read(&known, register) {
                value if register < program.first_constant => it.each(&|vector| value.push(vector)),
                value => value,
            })
            .collect()
    }
}
