//! What can be proved about a formula from its form alone. Each doubt falls on the safe side.

use super::convexity::Shape;
use super::graph::{Graph, Id, Node};
use super::op::Op;
use std::f64::consts::PI;

const INFINITY: f64 = f64::INFINITY;

#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    /// The degree as a polynomial, before any terms cancel.
    pub degree: Option<u32>,
    pub has_kinks: bool,
    pub may_jump: bool,
    pub may_be_undefined: bool,
    pub is_convex: bool,
    pub is_never_negative: bool,
}

/// Bounds on the values of a node, wherever it has any.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
    /// Says more than `low` and `high` can: eˣ comes close to 0 and never reaches it.
    pub nonzero: bool,
}

/// All that is known of one node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    pub constant: Option<f64>,
    /// Whether it depends on columns of data and on no parameter: a constant within each row.
    pub is_datum: bool,
    pub degree: Option<u32>,
    pub bounds: Bounds,
    pub shape: Shape,
}

impl Facts {
    /// The variables after the first `parameters` are `columns`. What is proved holds for each row,
    /// and so for their mean.
    pub fn of(graph: &Graph, root: Id, parameters: usize, columns: &[Vec<f64>]) -> Self {
        let mut facts = Self::default();
        let mut known = vec![Known::default(); root + 1];
        for id in graph.needed_for(&[root]) {
            let constant = graph.as_constant(id);
            let is_fixed = |id: Id| known[id].is_datum || known[id].constant.is_some();
            let is_datum = match graph.node(id) {
                Node::Constant(_) => false,
                Node::Variable(index) => index >= parameters,
                Node::Apply(_, a, b) => {
                    is_fixed(a) && is_fixed(b) && (known[a].is_datum || known[b].is_datum)
                }
            };
            let (degree, bounds, shape) = match graph.node(id) {
                Node::Constant(c) => (Some(0), Bounds::new(c, c), Shape::constant(c)),
                Node::Variable(index) if is_datum => {
                    datum(Bounds::of(&columns[index - parameters]))
                }
                Node::Variable(_) => (Some(1), Bounds::ANY, Shape::AFFINE),
                // |x| is no kink in the parameters, but ln x may still have no value.
                Node::Apply(op, a, b) if is_datum => {
                    let mut within_row = Self::default();
                    within_row.note_hazards(op, &known[a], &known[b]);
                    facts.may_be_undefined |= within_row.may_be_undefined;
                    datum(bounds(op, &known[a], &known[b]))
                }
                Node::Apply(op, a, b) => {
                    let (a, b) = (&known[a], &known[b]);
                    facts.note_hazards(op, a, b);
                    (degree(op, a, b), bounds(op, a, b), Shape::of(op, a, b))
                }
            };
            known[id] = Known { constant, is_datum, degree, bounds, shape };
        }
        facts.degree = known[root].degree;
        facts.is_convex = known[root].shape.convex && !facts.may_be_undefined;
        facts.is_never_negative = known[root].bounds.low >= 0.0;
        facts
    }

    fn note_hazards(&mut self, op: Op, a: &Known, b: &Known) {
        let Bounds { low, high, nonzero } = a.bounds;
        let positive = a.bounds.is_positive();
        // Each is (may have a pole, may leave the domain, may touch a point of infinite slope).
        let (pole, outside, steep) = match (op, b.constant) {
            (Op::Div, _) => (!b.bounds.nonzero, false, false),
            (Op::Pow, Some(n)) if n.fract() == 0.0 => (n < 0.0 && !nonzero, false, false),
            (Op::Pow, Some(n)) => (n < 0.0 && !nonzero, low < 0.0, n < 1.0 && !nonzero),
            (Op::Pow, None) => (!positive && !b.bounds.is_positive(), low < 0.0, !nonzero),
            (Op::Sqrt, _) => (false, low < 0.0, !nonzero),
            (Op::Cbrt, _) => (false, false, !nonzero),
            (Op::Ln, _) => (!positive, false, false),
            (Op::Ln1p, _) => (low <= -1.0, false, false),
            (Op::Tan, _) => (low <= -PI / 2.0 || high >= PI / 2.0, false, false),
            (Op::Asin | Op::Acos, _) => {
                (false, low < -1.0 || high > 1.0, low <= -1.0 || high >= 1.0)
            }
            (Op::Acosh, _) => (false, low < 1.0, low <= 1.0),
            (Op::Atanh, _) => (low <= -1.0 || high >= 1.0, false, false),
            _ => (false, false, false),
        };
        self.may_jump |= pole;
        self.may_be_undefined |= pole || outside;
        // A curved operand can touch the steep point and turn back, as in √(x² + y²). A straight
        // one goes on out of the domain, unless the root is odd.
        self.has_kinks |= steep && !pole && !(outside && a.degree == Some(1));
        self.has_kinks |= matches!(op, Op::Abs | Op::Relu | Op::Min | Op::Max);
    }
}

fn datum(bounds: Bounds) -> (Option<u32>, Bounds, Shape) {
    (Some(0), bounds, Shape::constant(if bounds.is_positive() { 1.0 } else { bounds.low }))
}

fn degree(op: Op, a: &Known, b: &Known) -> Option<u32> {
    let (m, n) = (a.degree?, b.degree?);
    match op {
        Op::Add | Op::Sub | Op::Neg => Some(m.max(n)),
        Op::Mul if a.constant == Some(0.0) => Some(0),
        Op::Mul | Op::Square => m.checked_add(n),
        Op::Div if b.is_datum => b.bounds.nonzero.then_some(m),
        Op::Div if b.constant? != 0.0 => Some(m),
        Op::Pow => {
            let exponent = b.constant?;
            (f64::from(exponent as u32) == exponent).then(|| m.checked_mul(exponent as u32))?
        }
        _ => None,
    }
}

impl Bounds {
    const ANY: Self = Self { low: -INFINITY, high: INFINITY, nonzero: false };

    fn new(low: f64, high: f64) -> Self {
        // A NaN end, from ∞ − ∞ or from outside a domain, becomes no bound at all.
        let (low, high) = (low.max(-INFINITY), high.min(INFINITY));
        Self { low, high, nonzero: low > 0.0 || high < 0.0 }
    }

    fn of(column: &[f64]) -> Self {
        let low = column.iter().copied().fold(INFINITY, f64::min);
        let high = column.iter().copied().fold(-INFINITY, f64::max);
        Self::new(low, high).nonzero_if(!column.contains(&0.0))
    }

    pub fn is_positive(self) -> bool {
        self.low >= 0.0 && self.nonzero
    }

    fn nonzero_if(self, nonzero: bool) -> Self {
        Self { nonzero: self.nonzero || nonzero, ..self }
    }

    fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    fn abs(self) -> Self {
        Self { low: self.low.max(-self.high).max(0.0), high: self.high.max(-self.low), ..self }
    }

    fn plus(self, other: Self) -> Self {
        let same_sign = self.low.min(other.low) >= 0.0 || self.high.max(other.high) <= 0.0;
        Self::new(self.low + other.low, self.high + other.high)
            .nonzero_if(same_sign && (self.nonzero || other.nonzero))
    }

    fn times(self, other: Self) -> Self {
        let (mut low, mut high) = (INFINITY, -INFINITY);
        for a in [self.low, self.high] {
            for b in [other.low, other.high] {
                let corner = if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
                (low, high) = (low.min(corner), high.max(corner));
            }
        }
        Self::new(low, high).nonzero_if(self.nonzero && other.nonzero)
    }

    fn reciprocal(self) -> Self {
        let size = Self::new(1.0 / self.abs().high, 1.0 / self.abs().low.abs());
        let bounds = match self {
            Self { low: 0.0.., .. } => size,
            Self { high: ..=0.0, .. } => size.negated(),
            _ => Self::ANY,
        };
        bounds.nonzero_if(true)
    }

    fn power(self, n: f64) -> Self {
        if n < 0.0 {
            return self.power(-n).reciprocal();
        }
        let base = if n % 2.0 == 1.0 { self } else { self.abs() };
        Self::new(base.low.powf(n), base.high.powf(n)).nonzero_if(self.nonzero)
    }
}

fn bounds(op: Op, first: &Known, second: &Known) -> Bounds {
    use Op::*;
    let (a, b) = (first.bounds, second.bounds);
    let rising = |a: Bounds| Bounds::new(op.apply(a.low, b.low), op.apply(a.high, b.high));
    match op {
        Add => a.plus(b),
        Sub => a.plus(b.negated()),
        Mul => a.times(b),
        Div => a.times(b.reciprocal()),
        Pow => match second.constant {
            Some(n) => a.power(n),
            None if a.low >= 0.0 => Bounds::new(0.0, INFINITY).nonzero_if(a.nonzero),
            None => Bounds::ANY,
        },
        Neg => a.negated(),
        Abs => a.abs(),
        Square => a.power(2.0),
        Sqrt => a.power(0.5),
        Cosh => rising(a.abs()),
        Exp | Sigmoid | Softplus => rising(a).nonzero_if(true),
        Cbrt | Atan | Sinh | Tanh | Asinh | Expm1 | Ln1p | Asin | Atanh => {
            rising(a).nonzero_if(a.nonzero)
        }
        Min | Max | Relu | Ln | Acosh => rising(a),
        Sin | Cos | Sign | Step | Sech2 => Bounds::new(-1.0, 1.0),
        Acos => Bounds::new(0.0, PI),
        Tan => Bounds::ANY,
    }
}
