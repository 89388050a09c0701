//! Proofs of convexity by the composition rules. See Boyd and Vandenberghe, Convex Optimization,
//! section 3.2. A property that is not claimed may still hold.

use super::Facts;
use super::bounds::Bounds;
use crate::op::Op;

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub convex: bool,
    concave: bool,
    /// Positive with a convex logarithm, as a sum of exponentials is.
    log_convex: bool,
    /// The square of a convex function that is never negative, as a sum of squares is.
    root_convex: bool,
}

impl Shape {
    pub const AFFINE: Self = Self::curved(true, true);

    const fn curved(convex: bool, concave: bool) -> Self {
        Self { convex, concave, log_convex: false, root_convex: false }
    }

    pub fn constant(value: f64) -> Self {
        Self { log_convex: value > 0.0, root_convex: value >= 0.0, ..Self::AFFINE }
    }

    fn scaled(self, factor: f64) -> Self {
        match factor {
            0.0 => Self::constant(0.0),
            ..0.0 => Self::curved(self.concave, self.convex),
            _ => self,
        }
    }

    /// Times a factor that differs from row to row.
    fn scaled_within(self, factor: Bounds) -> Self {
        let is_affine = self.convex && self.concave;
        match factor {
            _ if factor.is_positive() => self,
            Bounds { low: 0.0.., .. } => Self { log_convex: false, ..self },
            Bounds { high: ..=0.0, .. } => self.scaled(-1.0),
            _ => Self::curved(is_affine, is_affine),
        }
    }

    /// Every one of the four properties survives a sum.
    fn plus(self, other: Self) -> Self {
        Self {
            convex: self.convex && other.convex,
            concave: self.concave && other.concave,
            log_convex: self.log_convex && other.log_convex,
            root_convex: self.root_convex && other.root_convex,
        }
    }

    fn exponential(self) -> Self {
        Self {
            log_convex: self.convex,
            root_convex: self.convex,
            ..Self::curved(self.convex, false)
        }
    }

    pub fn of(op: Op, first: &Facts, second: &Facts) -> Self {
        let (a, b) = (first.shape, second.shape);
        match (op, first.constant, second.constant) {
            (Op::Add, ..) => a.plus(b),
            (Op::Sub, ..) => a.plus(b.scaled(-1.0)),
            (Op::Neg, ..) => a.scaled(-1.0),
            (Op::Mul, Some(factor), _) => b.scaled(factor),
            (Op::Div, _, Some(divisor)) => a.scaled(divisor),
            (Op::Mul, ..) if first.is_datum => b.scaled_within(first.bounds),
            (Op::Mul | Op::Div, ..) if second.is_datum => a.scaled_within(second.bounds),
            (Op::Max, ..) => Self::curved(a.convex && b.convex, false),
            (Op::Min, ..) => Self::curved(false, a.concave && b.concave),
            (Op::Exp, ..) => a.exponential(),
            (Op::Pow, Some(base), _) if base > 0.0 => b.scaled(base.ln()).exponential(),
            (Op::Expm1 | Op::Softplus | Op::Relu, ..) => Self::curved(a.convex, false),
            (Op::Abs | Op::Cosh, ..) => Self::curved(has_convex_size(first), false),
            (Op::Square, ..) => power(first, 2.0),
            (Op::Sqrt, ..) => power(first, 0.5),
            (Op::Pow, _, Some(n)) => power(first, n),
            (Op::Ln | Op::Ln1p, ..) => Self::curved(a.log_convex, a.concave),
            _ => Self::default(),
        }
    }
}

/// Whether |u| is convex.
fn has_convex_size(u: &Facts) -> bool {
    let Shape { convex, concave, .. } = u.shape;
    convex && (concave || u.bounds.low >= 0.0) || concave && u.bounds.high <= 0.0
}

fn power(base: &Facts, n: f64) -> Shape {
    let is_power_of_size = n % 2.0 == 0.0 || base.bounds.low >= 0.0;
    let of_size = is_power_of_size && has_convex_size(base);
    let convex_from =
        |least: f64| of_size && n >= least || base.shape.root_convex && n >= least / 2.0;
    Shape { root_convex: convex_from(2.0), ..Shape::curved(convex_from(1.0), false) }
}
