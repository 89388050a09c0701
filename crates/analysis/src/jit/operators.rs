//! The formula's operators as vector code, with the doubts that the tape would have.
//!
//! The tape takes a closer look at a point if any number on the way is not finite, or if an
//! operator would magnify one that underflowed. Sums and products pass such a number on, so it is
//! enough to check the outputs and the operands of the operators that could swallow it.

use super::cursor::STEP;
use super::elementary::IMPORTS;
use super::emitter::{Emitter, Sink, Value};
use formula::{Algebra, Objective, Op};
use std::ops::Range;

/// One evaluation of the formula.
pub struct Evaluation<'a> {
    pub outputs: Vec<Value<'a>>,
    emitter: &'a Emitter<'a>,
    must_be_finite: Vec<Value<'a>>,
    must_not_be_tiny: Vec<Value<'a>>,
    /// At a kink where these are 0.
    leads: Vec<Value<'a>>,
}

impl<'a> Evaluation<'a> {
    /// Writes the code for some outputs of the objective's tape.
    pub fn of(objective: &Objective, point: &[Value<'a>], wanted: Range<usize>) -> Self {
        let (emitter, must_be_finite) = (point[0].emitter, point.to_vec());
        let (outputs, must_not_be_tiny, leads) = Default::default();
        let mut this = Self { outputs, emitter, must_be_finite, must_not_be_tiny, leads };
        this.outputs = objective.carry_out(&mut this, point, wanted).expect("a recipe has a tape");
        this
    }

    /// The mask of lanes that need a closer look.
    pub fn doubts(&self) -> Value<'a> {
        // At a kink the usual slopes stand, but round starts fall on kinks far more often than
        // later iterates do. So those get the closer look, which finds kinks that cancel.
        self.emitter.code().i32_const(0).local_get(STEP).i32_eqz().i32_sub().i32x4_splat();
        let is_start = self.emitter.share();
        self.emitter.scoped(&|| {
            let others = self.must_be_finite[1..].iter().chain(&self.outputs);
            let sum = others.fold(self.must_be_finite[0], |sum, &value| sum + value);
            let mut doubts = sum.is_not_finite();
            for value in &self.must_not_be_tiny {
                doubts = doubts.or(value.abs().less(f64::MIN_POSITIVE));
            }
            for lead in &self.leads {
                doubts = doubts.or(lead.binary(Sink::f64x2_eq, 0.0).and(is_start));
            }
            doubts
        })
    }

    fn note(&mut self, op: Op, a: Value<'a>, b: Value<'a>) {
        use Op::*;
        let add_to = |list: &mut Vec<Value<'a>>, value: Value<'a>| {
            if !value.as_constant().is_some_and(f64::is_normal) {
                list.push(value);
            }
        };
        if !matches!(op, Add | Sub | Mul | Div | Neg | Square | Abs | Sqrt | Sin | Cos) {
            add_to(&mut self.must_be_finite, a);
        }
        if matches!(op, Div | Pow | Min | Max) {
            add_to(&mut self.must_be_finite, b);
        }
        match op {
            Div => add_to(&mut self.must_not_be_tiny, b),
            Sqrt | Pow | Cbrt | Ln => add_to(&mut self.must_not_be_tiny, a),
            Sign | Step => self.leads.push(a),
            _ => {}
        }
    }
}

impl<'a> Algebra for Evaluation<'a> {
    type Value = Value<'a>;

    fn constant(&mut self, value: f64) -> Value<'a> {
        self.emitter.constant(value)
    }

    fn binary(&mut self, op: Op, a: Value<'a>, b: Value<'a>) -> Value<'a> {
        self.note(op, a, b);
        operate(op, a, b)
    }
}

/// The code for one operator, with no checks.
pub fn operate<'a>(op: Op, a: Value<'a>, b: Value<'a>) -> Value<'a> {
    match op {
        Op::Add => a + b,
        Op::Sub => a - b,
        // Slopes are mostly products, and a processor adds beside its multiplying.
        Op::Mul if a.as_constant() == Some(2.0) => b + b,
        Op::Mul => a * b,
        Op::Square => a * a,
        Op::Div => a / b,
        Op::Sqrt => a.sqrt(),
        _ => a.emitter.scoped(&|| write(op, a, b)),
    }
}

fn write<'a>(op: Op, a: Value<'a>, b: Value<'a>) -> Value<'a> {
    // e^(−factor × |a|), which cannot overflow.
    let small = |factor: f64| (a.abs() * -factor).exp();
    match op {
        Op::Abs => a.abs(),
        Op::Floor => a.unary(Sink::f64x2_floor),
        Op::Neg => a.unary(Sink::f64x2_neg),
        Op::Min => a.binary(Sink::f64x2_pmin, b),
        Op::Max => a.binary(Sink::f64x2_pmax, b),
        Op::Relu => a.binary(Sink::f64x2_pmax, 0.0),
        Op::Step => a.binary(Sink::f64x2_gt, 0.0).and(1.0),
        Op::Sign => write(Op::Step, a, a) - a.less(0.0).and(1.0),
        Op::Sin | Op::Cos => a.sin_or_cos(op),
        Op::Exp => a.exp(),
        Op::Sech2 => {
            let small = small(2.0);
            let sum = small + 1.0;
            small * 4.0 / (sum * sum)
        }
        Op::Sigmoid => {
            let small = small(1.0);
            a.less(0.0).select(small, a.emitter.constant(1.0)) / (small + 1.0)
        }
        Op::Softplus => small(1.0).call(Op::Ln1p, b) + write(Op::Relu, a, a),
        _ => a.call(op, b),
    }
}

/// Adds up what operators cost in generated code, where a sum or a product counts as 1.
pub struct Cost {
    pub total: f64,
    /// Whether it sums a series, as for a sine.
    pub has_series: bool,
}

impl Algebra for Cost {
    type Value = ();

    fn constant(&mut self, _: f64) {}

    fn binary(&mut self, op: Op, _: (), _: ()) {
        let is_series = matches!(op, Op::Sin | Op::Cos | Op::Exp | Op::Sech2 | Op::Sigmoid);
        self.has_series |= is_series;
        self.total += match op {
            Op::Div | Op::Sqrt => 10.0,
            _ if is_series => 40.0,
            _ if op == Op::Softplus || IMPORTS.iter().any(|it| it.0 == op) => 300.0,
            _ => 1.0,
        };
    }
}
