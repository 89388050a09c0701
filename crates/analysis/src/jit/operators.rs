//! The formula's operators as vector code, with the doubts that the tape would have.
//!
//! The tape takes a closer look at a point if any number on the way is not finite, or if an
//! operator would magnify one that underflowed. Sums and products pass such a number on, so it is
//! enough to check the outputs and the operands of the operators that could swallow it.

use super::emitter::Value::Constant;
use super::emitter::{Emitter, Sink, Value};
use formula::{Algebra, Op};
use optim::Arithmetic;

/// One evaluation of the formula.
pub struct Evaluation<'e, 'a> {
    emitter: &'e mut Emitter<'a>,
    must_be_finite: Vec<Value>,
    must_not_be_tiny: Vec<Value>,
    /// At a kink where these are 0.
    leads: Vec<Value>,
}

impl<'e, 'a> Evaluation<'e, 'a> {
    pub fn new(emitter: &'e mut Emitter<'a>) -> Self {
        let (must_be_finite, must_not_be_tiny, leads) = Default::default();
        Self { emitter, must_be_finite, must_not_be_tiny, leads }
    }

    /// The mask of lanes that need a closer look. `results` are the point and the outputs. A kink
    /// counts only where the mask `doubts_kinks` is set.
    pub fn doubts(self, results: &[Value], doubts_kinks: Value) -> Value {
        let Self { emitter, must_be_finite, must_not_be_tiny, leads } = self;
        emitter.scoped(&mut |it| {
            let others = results[1..].iter().chain(&must_be_finite);
            let sum = others.fold(results[0], |sum, &value| it.add(sum, value));
            let zero = it.sub(sum, sum);
            let doubts = it.apply(Sink::f64x2_ne, &[zero, zero]);
            for &value in &must_not_be_tiny {
                let size = it.abs(value);
                let is_tiny = it.less(size, Constant(f64::MIN_POSITIVE));
                it.update(doubts, Sink::v128_or, is_tiny);
            }
            for &lead in &leads {
                let is_tied = it.apply(Sink::f64x2_eq, &[lead, Constant(0.0)]);
                let is_doubted = it.apply(Sink::v128_and, &[is_tied, doubts_kinks]);
                it.update(doubts, Sink::v128_or, is_doubted);
            }
            doubts
        })
    }

    fn note(&mut self, op: Op, a: Value, b: Value) {
        use Op::*;
        let is_plain = |value: &Value| matches!(value, Constant(number) if number.is_normal());
        let swallowed: &[Value] = match op {
            Add | Sub | Mul | Neg | Square | Abs | Sqrt | Sin | Cos => &[],
            Div => &[b],
            Pow | Min | Max => &[a, b],
            _ => &[a],
        };
        let magnified = match op {
            Div => Some(b),
            Sqrt | Pow | Cbrt | Ln => Some(a),
            _ => None,
        };
        self.must_be_finite.extend(swallowed.iter().filter(|value| !is_plain(value)));
        self.must_not_be_tiny.extend(magnified.filter(|value| !is_plain(value)));
        self.leads.extend(matches!(op, Sign | Step).then_some(a));
    }
}

impl Algebra for Evaluation<'_, '_> {
    type Value = Value;

    fn constant(&mut self, value: f64) -> Value {
        Constant(value)
    }

    fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.note(op, a, b);
        match op {
            Op::Add => self.emitter.add(a, b),
            Op::Sub => self.emitter.sub(a, b),
            // Slopes are mostly products, and a processor adds beside its multiplying.
            Op::Mul if matches!(a, Constant(2.0)) => self.emitter.add(b, b),
            Op::Mul => self.emitter.mul(a, b),
            Op::Square => self.emitter.mul(a, a),
            _ => self.emitter.scoped(&mut |it| write(it, op, a, b)),
        }
    }
}

fn write(it: &mut Emitter, op: Op, a: Value, b: Value) -> Value {
    let (zero, one) = (Constant(0.0), Constant(1.0));
    let step = |it: &mut Emitter, low, high| {
        let is_above = it.less(low, high);
        it.apply(Sink::v128_and, &[is_above, one])
    };
    // e^(−factor × |a|), which cannot overflow.
    let small = |it: &mut Emitter, factor: f64| {
        let size = it.abs(a);
        let exponent = it.mul(Constant(-factor), size);
        it.exp(exponent)
    };
    match op {
        Op::Div => it.div(a, b),
        Op::Sqrt => it.sqrt(a),
        Op::Abs => it.abs(a),
        Op::Neg => it.apply(Sink::f64x2_neg, &[a]),
        Op::Min => it.apply(Sink::f64x2_pmin, &[a, b]),
        Op::Max => it.apply(Sink::f64x2_pmax, &[a, b]),
        Op::Relu => it.apply(Sink::f64x2_pmax, &[a, zero]),
        Op::Step => step(it, zero, a),
        Op::Sign => {
            let (above, below) = (step(it, zero, a), step(it, a, zero));
            it.sub(above, below)
        }
        Op::Sin => it.sin(a),
        Op::Cos => it.cos(a),
        Op::Exp => it.exp(a),
        Op::Sech2 => {
            let small = small(it, 2.0);
            let (above, sum) = (it.mul(Constant(4.0), small), it.add(one, small));
            let below = it.mul(sum, sum);
            it.div(above, below)
        }
        Op::Sigmoid => {
            let (small, is_negative) = (small(it, 1.0), it.less(a, zero));
            let (above, below) = (it.select(is_negative, small, one), it.add(one, small));
            it.div(above, below)
        }
        Op::Softplus => {
            let small = small(it, 1.0);
            let (ramp, bend) = (write(it, Op::Relu, a, a), it.call("log1p", &[small]));
            it.add(ramp, bend)
        }
        Op::Pow => it.call("pow", &[a, b]),
        _ => it.call(imported_name(op).expect("any other operator is imported"), &[a]),
    }
}

fn imported_name(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::Cbrt => "cbrt",
        Op::Expm1 => "expm1",
        Op::Ln => "log",
        Op::Ln1p => "log1p",
        Op::Tan => "tan",
        Op::Asin => "asin",
        Op::Acos => "acos",
        Op::Atan => "atan",
        Op::Sinh => "sinh",
        Op::Cosh => "cosh",
        Op::Tanh => "tanh",
        Op::Asinh => "asinh",
        Op::Acosh => "acosh",
        Op::Atanh => "atanh",
        _ => return None,
    })
}

/// Adds up what operators cost in a kernel, where a sum or a product counts as 1.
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
            _ if matches!(op, Op::Pow | Op::Softplus) || imported_name(op).is_some() => 300.0,
            _ => 1.0,
        };
    }
}
