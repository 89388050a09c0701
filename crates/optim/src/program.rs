//! A rule's or a schedule's text as instructions, sorted by how often they must be carried out.

use formula::{Algebra, FormulaError, Instruction, Op, Procedure, is_same_name};

/// The registers of the names that a rule is given. A schedule has the first two, and then T.
pub const RATE: usize = 0;
pub const STEP: usize = 1;
pub const POINT: usize = 2;
pub const SLOPE: usize = 3;
const GIVEN: usize = 4;

/// An instruction of a coordinate's step. A sum or a difference multiplies its operands by these
/// registers, which saves carrying out a product by itself.
#[derive(Clone, Copy)]
pub(super) struct Fused(pub Instruction, pub [usize; 2]);

/// What a value changes with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The constants alone.
    Run,
    /// Also the step's number.
    Step,
    /// Also the rate, θ, g or a memory.
    Coordinate,
}

/// Each name has the register of its index, which holds its value before the first line.
pub struct Program {
    pub procedure: Procedure,
    code: Code,
    pub(super) fused: Vec<Fused>,
    /// The register of each line's value.
    pub lines: Vec<usize>,
    /// The registers of each memory's old value and its new one.
    pub memories: Vec<[usize; 2]>,
    /// The register of the new θ, or of a schedule's rate.
    pub result: usize,
    /// The names from this one on are constants.
    pub first_constant: usize,
}

#[derive(Default)]
struct Code {
    /// Each register's stage, and its value if it is a number in the text.
    registers: Vec<(Stage, f64)>,
    instructions: [Vec<Instruction>; 3],
}

impl Code {
    /// A product goes if it is no line's value, and a sum alone reads it.
    fn fuse(&mut self, lines: &[usize]) -> Vec<Fused> {
        let (one, mut fused) = (self.constant(1.0), Vec::<Fused>::new());
        let all = &self.instructions[Stage::Coordinate as usize];
        let is_read_once = |register| {
            all.iter().flat_map(|it| [it.a, it.b]).filter(|&it| it == register).count() == 1
        };
        for &instruction in all {
            let is_sum = matches!(instruction.op, Op::Add | Op::Sub);
            let [[a, x], [b, y]] = [instruction.a, instruction.b].map(|operand| {
                let made = fused.iter().position(|it| it.0.result == operand && it.0.op == Op::Mul);
                let product =
                    made.filter(|_| is_sum && !lines.contains(&operand) && is_read_once(operand));
                product.map(|index| fused.remove(index).0).map_or([operand, one], |it| [it.a, it.b])
            });
            fused.push(Fused(Instruction { a, b, ..instruction }, [x, y]));
        }
        fused
    }
}

impl Algebra for Code {
    type Value = usize;

    fn constant(&mut self, value: f64) -> usize {
        self.registers.push((Stage::Run, value));
        self.registers.len() - 1
    }

    fn binary(&mut self, op: Op, a: usize, b: usize) -> usize {
        let stages = [a, b].map(|operand| self.registers[operand].0);
        // One division then serves every coordinate, as for Adam's corrections.
        if op == Op::Div && stages == [Stage::Coordinate, Stage::Step] && b != STEP {
            let one = self.constant(1.0);
            let reciprocal = self.binary(Op::Div, one, b);
            return self.binary(Op::Mul, a, reciprocal);
        }
        let (stage, result) = (stages[0].max(stages[1]), self.registers.len());
        self.registers.push((stage, 0.0));
        self.instructions[stage as usize].push(Instruction { op, a, b, result });
        result
    }
}

fn refuse<T>(span: [usize; 2], message: &str) -> Result<T, FormulaError> {
    Err(FormulaError { message: message.into(), span })
}

/// The rate is α, or in a text that has no α the η or the `lr` of a textbook.
fn read(text: &str, others: &[&str], is_schedule: bool) -> Result<Procedure, FormulaError> {
    let with =
        |rate| Procedure::read(text, &[&[rate], others].concat(), is_schedule.then_some(rate));
    let usual = with("α")?;
    let is_named = |rate: &&str| usual.names().iter().any(|name| is_same_name(name, rate));
    ["η", "lr"].into_iter().find(is_named).filter(|_| !usual.reads(RATE)).map_or(Ok(usual), with)
}

impl Program {
    pub fn of_rule(text: &str) -> Result<Self, FormulaError> {
        let procedure = read(text, &["t", "θ", "g"], false)?;
        let targets = procedure.targets();
        for (line, &name) in targets.iter().enumerate() {
            if name == STEP {
                return refuse(
                    procedure.span(line),
                    "The step t counts by itself, from 1. Remove this line.",
                );
            } else if name == RATE {
                return refuse(
                    procedure.span(line),
                    "The rate is given afresh at each step. To make it decay, type a schedule such as α 0.99^t, or use another name here.",
                );
            } else if procedure.clears(line) && targets[line + 1..].contains(&name) {
                return refuse(
                    procedure.span(line),
                    "Memory starts at 0 by itself, and this line would wipe it at every step. Remove it.",
                );
            }
        }
        if !targets.contains(&POINT) {
            return refuse(
                [0, text.encode_utf16().count()],
                "A rule must give θ its new value, as in θ = θ − αg. You can type θ as theta.",
            );
        }
        Ok(Self::compile(procedure, GIVEN, POINT))
    }

    pub fn of_schedule(text: &str) -> Result<Self, FormulaError> {
        let (procedure, whole) = (read(text, &["t", "T"], true)?, [0, text.encode_utf16().count()]);
        if !procedure.targets().contains(&RATE) {
            return refuse(whole, "A schedule is a formula in α and t, such as α/(1 + 0.1t).");
        }
        let program = Self::compile(procedure, 3, RATE);
        let unknown = program
            .constants()
            .first()
            .or(program.memories.first().map(|it| &program.procedure.names()[it[0]]));
        match unknown {
            Some(name) => refuse(
                whole,
                &format!(
                    "A schedule may use the rate α, the step t and the number of steps T, but not “{name}”."
                ),
            ),
            None => Ok(program),
        }
    }

    fn compile(procedure: Procedure, given: usize, result: usize) -> Self {
        let (targets, count) = (procedure.targets(), procedure.names().len());
        let first_constant = targets.iter().fold(given, |first, &name| first.max(name + 1));
        let stage = |name| match name {
            STEP => Stage::Step,
            _ if name < first_constant => Stage::Coordinate,
            _ => Stage::Run,
        };
        let mut code = Code {
            registers: (0..count).map(|name| (stage(name), 0.0)).collect(),
            ..Code::default()
        };
        let lines = procedure.carry_out(&mut code, &Vec::from_iter(0..count));
        let last =
            |name| targets.iter().rposition(|&it| it == name).map_or(name, |line| lines[line]);
        let remembered = (given..first_constant).filter(|&name| procedure.reads(name));
        let (memories, result) =
            (remembered.map(|name| [name, last(name)]).collect(), last(result));
        let fused = code.fuse(&lines);
        Self { procedure, code, fused, lines, memories, result, first_constant }
    }

    pub fn constants(&self) -> &[String] {
        &self.procedure.names()[self.first_constant..]
    }

    #[inline]
    pub fn instructions(&self, stage: Stage) -> &[Instruction] {
        &self.code.instructions[stage as usize]
    }

    pub(super) fn first_values(&self) -> impl Iterator<Item = f64> {
        self.code.registers.iter().map(|register| register.1)
    }

    pub fn reads_step(&self) -> bool {
        self.procedure.reads(STEP)
    }

    /// The register of each β, if t is read only in corrections of the form 1 − βᵗ.
    pub(super) fn corrections(&self) -> Option<Vec<usize>> {
        let all = || self.code.instructions.iter().flatten();
        let readers = |register| all().filter(move |it| it.a == register || it.b == register);
        let is_one = |register: usize| self.code.registers[register] == (Stage::Run, 1.0);
        let base = |power: &Instruction| {
            let is_correction = power.op == Op::Pow
                && self.code.registers[power.a].0 == Stage::Run
                && !self.lines.contains(&power.result)
                && readers(power.result).all(|it| it.op == Op::Sub && is_one(it.a));
            is_correction.then_some(power.a)
        };
        readers(STEP).map(base).collect()
    }

    /// The registers that change with the step's number alone, and that a coordinate's step reads.
    pub fn clocks(&self) -> Vec<usize> {
        let operands = self.instructions(Stage::Coordinate).iter().flat_map(|it| [it.a, it.b]);
        let read = Vec::from_iter(
            operands.chain(self.memories.iter().map(|it| it[1])).chain([self.result]),
        );
        let registers = 0..self.code.registers.len();
        registers
            .filter(|it| self.code.registers[*it].0 == Stage::Step && read.contains(it))
            .collect()
    }

    /// Whether the step is of the first degree in θ, g and the memories, and the same at every step.
    pub(super) fn is_linear(&self) -> bool {
        let mut varies = vec![false; self.code.registers.len()];
        varies[POINT..self.first_constant].fill(true);
        !self.reads_step()
            && self.instructions(Stage::Coordinate).iter().all(
                |&Instruction { op, a, b, result }| {
                    varies[result] = varies[a] || varies[b];
                    match op {
                        Op::Add | Op::Sub | Op::Neg => true,
                        Op::Mul => !(varies[a] && varies[b]),
                        Op::Div => !varies[b],
                        _ => !varies[result],
                    }
                },
            )
    }

    /// The register of the d in a last line of the form θ − αx/d, where α/d is each coordinate's own rate.
    pub fn divisor(&self) -> Option<usize> {
        let made = |register, op| {
            self.instructions(Stage::Coordinate)
                .iter()
                .find(|it| it.result == register && it.op == op)
        };
        let beside_rate = |register| {
            made(register, Op::Mul)
                .and_then(|it| (it.a == RATE).then_some(it.b).or((it.b == RATE).then_some(it.a)))
        };
        let step = made(self.result, Op::Sub)?.b;
        // AdamW adds its decay to the quotient.
        let quotient =
            |register| made(made(register, Op::Add).map_or(register, |sum| sum.a), Op::Div);
        let found = beside_rate(step)
            .and_then(quotient)
            .or(made(step, Op::Div).filter(|it| beside_rate(it.a).is_some()));
        found.map(|quotient| quotient.b)
    }
}
