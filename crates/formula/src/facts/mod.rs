//! What can be proved about a formula from its form alone. Each doubt falls on the safe side.

mod bounds;
mod convexity;

use super::graph::{Graph, Id, Node};
use super::op::Op;
use bounds::Bounds;
use convexity::Shape;
use std::f64::consts::PI;

/// All that is known of one node, as a function of the parameters.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    constant: Option<f64>,
    /// Whether it depends on columns of data and on no parameter: a constant within each row.
    is_datum: bool,
    bounds: Bounds,
    shape: Shape,
    /// The degree as a polynomial, before any terms cancel.
    pub degree: Option<u32>,
    pub has_kinks: bool,
    pub may_jump: bool,
    pub may_be_undefined: bool,
}

impl Facts {
    /// The variables after the first `parameters` are `columns`. What is proved holds for each row,
    /// and so for their mean.
    pub fn of(graph: &Graph, root: Id, parameters: usize, columns: &[Vec<f64>]) -> Self {
        graph.walk(&[root], &mut |id, known| match graph.node(id) {
            Node::Constant(c) => {
                Self { constant: Some(c), is_datum: false, ..Self::datum(Bounds::new(c, c)) }
            }
            Node::Variable(index) if index < parameters => Self {
                degree: Some(1),
                bounds: Bounds::ANY,
                shape: Shape::AFFINE,
                ..Self::default()
            },
            Node::Variable(index) => Self::datum(Bounds::of_column(&columns[index - parameters])),
            Node::Apply(op, a, b) => Self::apply(op, &known[a], &known[b]),
        })[0]
    }

    pub fn is_convex(&self) -> bool {
        self.shape.convex && !self.may_be_undefined
    }

    /// Whether it always has a value, and never a negative one.
    pub fn is_never_negative(&self) -> bool {
        self.bounds.low >= 0.0 && !self.may_be_undefined
    }

    fn datum(bounds: Bounds) -> Self {
        let shape = Shape::constant(if bounds.is_positive() { 1.0 } else { bounds.low });
        Self { is_datum: true, degree: Some(0), bounds, shape, ..Self::default() }
    }

    fn apply(op: Op, a: &Self, b: &Self) -> Self {
        let bounds = Bounds::of(op, a.bounds, b.bounds, b.constant);
        let (pole, outside, steep) = hazards(op, a, b);
        let may_be_undefined = pole || outside || a.may_be_undefined || b.may_be_undefined;
        if a.is_datum && (b.is_datum || b.constant.is_some()) || b.is_datum && a.constant.is_some()
        {
            // |x| is no kink in the parameters, but ln x may still have no value.
            return Self { may_be_undefined, ..Self::datum(bounds) };
        }
        // A curved operand can touch the steep point and turn back, as in √(x² + y²). A straight
        // one goes on out of the domain, unless the root is odd.
        let kink = steep && !pole && !(outside && a.degree == Some(1))
            || matches!(op, Op::Abs | Op::Relu | Op::Min | Op::Max);
        Self {
            bounds,
            shape: Shape::of(op, a, b),
            degree: degree(op, a, b),
            has_kinks: kink || a.has_kinks || b.has_kinks,
            may_jump: pole || a.may_jump || b.may_jump,
            may_be_undefined,
            ..Self::default()
        }
    }
}

/// Whether it may have a pole, may leave its domain, and may touch a point of infinite slope.
fn hazards(op: Op, a: &Facts, b: &Facts) -> (bool, bool, bool) {
    let Bounds { low, high, nonzero } = a.bounds;
    let positive = a.bounds.is_positive();
    match (op, b.constant) {
        (Op::Div, _) => (!b.bounds.nonzero, false, false),
        (Op::Pow, Some(n)) if n.fract() == 0.0 => (n < 0.0 && !nonzero, false, false),
        (Op::Pow, Some(n)) => (n < 0.0 && !nonzero, low < 0.0, n < 1.0 && !nonzero),
        (Op::Pow, None) => (!positive && !b.bounds.is_positive(), low < 0.0, !nonzero),
        (Op::Sqrt, _) => (false, low < 0.0, !nonzero),
        (Op::Cbrt, _) => (false, false, !nonzero),
        (Op::Ln, _) => (!positive, false, false),
        (Op::Ln1p, _) => (low <= -1.0, false, false),
        (Op::Tan, _) => (low <= -PI / 2.0 || high >= PI / 2.0, false, false),
        (Op::Asin | Op::Acos, _) => (false, low < -1.0 || high > 1.0, low <= -1.0 || high >= 1.0),
        (Op::Acosh, _) => (false, low < 1.0, low <= 1.0),
        (Op::Atanh, _) => (low <= -1.0 || high >= 1.0, false, false),
        _ => (false, false, false),
    }
}

fn degree(op: Op, a: &Facts, b: &Facts) -> Option<u32> {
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
