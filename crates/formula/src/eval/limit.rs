//! Arithmetic on the leading terms of quantities as a point is approached along a line. It settles
//! 0 × ∞ by the orders of the two: the slope of x√x at 0 is 0, and that of (√x)² is 1.

use crate::derivative::partials;
use crate::op::{Op, Scalar};

/// ln h grows more slowly than any power of h, for which a very small power stands in.
const ORDER_OF_LOGARITHM: f64 = -1e-6;

/// `base` + `lead` × h^`order` + smaller terms, as h falls to 0.
///
/// A `lead` of 0 says only that the rest is smaller than h^`order`, and an infinite order that
/// there is no rest. With a negative order the quantity is unbounded, and `base` is 0.
#[derive(Clone, Copy)]
pub struct Approach {
    base: f64,
    lead: f64,
    order: f64,
}

const UNKNOWN: Approach = Approach { base: f64::NAN, lead: 0.0, order: 0.0 };

impl From<f64> for Approach {
    fn from(base: f64) -> Self {
        Self { base, lead: 0.0, order: f64::INFINITY }
    }
}

impl Approach {
    pub fn moving(base: f64, speed: f64) -> Self {
        Self { base, lead: speed, order: 1.0 }
    }

    /// NaN where the leading terms do not settle it, or the line is outside the domain.
    pub fn limit(self) -> f64 {
        if self.order < 0.0 { self.base + self.lead * f64::INFINITY } else { self.base }
    }

    fn new(base: f64, lead: f64, order: f64) -> Self {
        if !(base.is_finite() && lead.is_finite()) || order.is_nan() {
            UNKNOWN
        } else if order.abs() < 1e-12 {
            Self { base: base + lead, lead: 0.0, order: 0.0 }
        } else {
            Self { base: if order < 0.0 { 0.0 } else { base }, lead, order }
        }
    }

    fn is_zero(self) -> bool {
        self.base == 0.0 && self.order == f64::INFINITY
    }

    fn sign(self) -> f64 {
        let leading = if self.base == 0.0 { self.lead } else { self.base };
        if self.is_zero() { 0.0 } else { leading / leading.abs() }
    }

    fn scaled(self, factor: f64) -> Self {
        if factor == 0.0 {
            return Self::from(0.0);
        }
        Self::new(factor * self.base, factor * self.lead, self.order)
    }

    fn rest(self) -> Self {
        Self { base: 0.0, ..self }
    }

    fn plus(self, other: Self) -> Self {
        let order = self.order.min(other.order);
        let [a, b] = [self, other].map(|it| if it.order < order + 1e-12 { it.lead } else { 0.0 });
        let cancels = (a + b).abs() < 1e-12 * a.abs();
        Self::new(self.base + other.base, if cancels { 0.0 } else { a + b }, order)
    }

    fn times(self, other: Self) -> Self {
        // The idle branch of a maximum counts for nothing, however steep it is.
        if self.is_zero() || other.is_zero() {
            return Self::from(0.0);
        }
        let rests = Self::new(0.0, self.lead * other.lead, self.order + other.order);
        other.scaled(self.base).plus(self.rest().scaled(other.base)).plus(rests)
    }

    fn power(self, n: f64) -> Self {
        if n == 0.0 {
            Self::from(1.0)
        } else if self.base == 0.0 {
            Self::new(0.0, self.lead.powf(n), self.order * n)
        } else {
            self.through(Op::Pow, n)
        }
    }

    /// f(base + rest) = f(base) + f′(base) × rest + …, for a smooth f = op(·, second).
    fn through(self, op: Op, second: f64) -> Self {
        if self.order < 0.0 || self.base.is_nan() {
            return UNKNOWN;
        }
        let value = op.apply(self.base, second);
        let [slope, _] = partials(op, self.base, second, value, f64::from);
        if slope.is_finite() {
            return Self::new(value, slope * self.lead, self.order);
        }
        // At the end of its domain, as asin is at 1, the function is only continuous, from inside.
        let inside = op.apply(self.base + 1e-9 * self.rest().sign(), second);
        if inside.is_nan() { UNKNOWN } else { Self::new(value, 0.0, 0.0) }
    }
}

impl Scalar for Approach {
    fn apply(op: Op, a: Self, b: Self) -> Self {
        match op {
            Op::Add => a.plus(b),
            Op::Sub => a.plus(b.scaled(-1.0)),
            Op::Mul => a.times(b),
            Op::Div => {
                let inverse = b.power(-1.0);
                let quotient = a.times(inverse);
                // A quotient of two plain numbers is rounded once, as it is in doubles.
                let plain = a.base != 0.0 && b.base != 0.0 && quotient.order > 0.0;
                if plain { Self { base: a.base / b.base, ..quotient } } else { quotient }
            }
            Op::Pow if b.order == f64::INFINITY => a.power(b.base),
            // A row with x = 0 gives xᵇ = 0 for every positive b.
            Op::Pow if a.is_zero() && b.limit() > 0.0 => a,
            Op::Pow if a.base == 0.0 && a.lead > 0.0 && b.order > 0.0 => {
                // h^(b + h) = h^b (1 + h ln h + …)
                a.power(b.base).times(Self::new(1.0, 0.0, 0.0))
            }
            Op::Pow => a.map(Op::Ln).times(b).through(Op::Exp, 0.0),
            Op::Min | Op::Max => match a.plus(b.scaled(-1.0)).sign() {
                sign if sign.is_nan() => {
                    Self::new(a.base + 0.0 * b.base, 0.0, a.order.min(b.order))
                }
                sign if (sign > 0.0) == (op == Op::Max) => a,
                _ => b,
            },
            Op::Neg => a.scaled(-1.0),
            Op::Square => a.times(a),
            Op::Sqrt => a.power(0.5),
            Op::Cbrt if a.base == 0.0 => Self::new(0.0, a.lead.cbrt(), a.order / 3.0),
            Op::Abs | Op::Relu if a.sign().is_nan() => a,
            Op::Abs => a.scaled(a.sign()),
            Op::Relu => a.scaled(a.sign().max(0.0)),
            Op::Sign | Op::Step if a.is_zero() => a,
            // Of unknown sign it is still bounded, and so vanishes beside any power of h.
            Op::Sign | Op::Step if a.sign().is_nan() => Self::new(a.base, 0.0, ORDER_OF_LOGARITHM),
            Op::Sign | Op::Step => Self::from(op.apply(a.sign(), 0.0)),
            Op::Ln if a.base == 0.0 && a.lead > 0.0 => Self::new(0.0, -a.order, ORDER_OF_LOGARITHM),
            Op::Cos | Op::Cosh if a.base == 0.0 && a.order > 0.0 => {
                let half_curvature = if op == Op::Cos { -0.5 } else { 0.5 };
                Self::from(1.0).plus(a.times(a).scaled(half_curvature))
            }
            _ => a.through(op, 0.0),
        }
    }
}
