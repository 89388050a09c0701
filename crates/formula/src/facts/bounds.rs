//! Interval arithmetic on the values that a node can take.

use crate::op::Op;
use std::f64::consts::PI;

const INFINITY: f64 = f64::INFINITY;

/// Bounds on the values of a node, wherever it has any.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
    /// Says more than `low` and `high` can: eˣ comes close to 0 and never reaches it.
    pub nonzero: bool,
}

impl Bounds {
    pub const ANY: Self = Self { low: -INFINITY, high: INFINITY, nonzero: false };

    pub fn new(low: f64, high: f64) -> Self {
        // A NaN end, from ∞ − ∞ or from outside a domain, becomes no bound at all.
        let (low, high) = (low.max(-INFINITY), high.min(INFINITY));
        Self { low, high, nonzero: low > 0.0 || high < 0.0 }
    }

    pub fn of_column(column: &[f64]) -> Self {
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

    /// Those of op(a, b). `exponent` is the value of b, if that is a constant.
    pub fn of(op: Op, a: Self, b: Self, exponent: Option<f64>) -> Self {
        use Op::*;
        let rising = |a: Self| Self::new(op.apply(a.low, b.low), op.apply(a.high, b.high));
        match op {
            Add => a.plus(b),
            Sub => a.plus(b.negated()),
            Mul => a.times(b),
            Div => a.times(b.reciprocal()),
            Pow => match exponent {
                Some(n) => a.power(n),
                None if a.low >= 0.0 => Self::new(0.0, INFINITY).nonzero_if(a.nonzero),
                None => Self::ANY,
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
            Min | Max | Relu | Ln | Acosh | Floor => rising(a),
            Sin | Cos | Sign | Step | Sech2 => Self::new(-1.0, 1.0),
            Acos => Self::new(0.0, PI),
            Tan => Self::ANY,
        }
    }
}
