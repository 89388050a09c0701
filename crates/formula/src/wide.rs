//! Numbers that neither overflow nor underflow, so that ln(eˣ + eʸ) is right at x = 800, and a
//! number too large for a double is told apart from one that does not exist.

use super::op::{Op, Scalar};
use std::f64::consts::LN_2;

/// Powers of two within which a number is kept as a plain double.
const PLAIN_RANGE: f64 = 1000.0;

/// `digits` × 2^`twos` × e^`nats`. The exponents are apart so that a factor of 2 is not lost
/// beside e^(10²⁰).
#[derive(Clone, Copy)]
pub struct Wide {
    digits: f64,
    twos: f64,
    nats: f64,
}

const UNDEFINED: Wide = Wide { digits: f64::NAN, twos: 0.0, nats: 0.0 };
/// A number that exists, but of which nothing is known, such as sin(e⁸⁰⁰).
const LOST: Wide = Wide { digits: 1.0, twos: 0.0, nats: f64::NAN };

impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        if value.is_infinite() {
            Self { digits: value.signum(), twos: 0.0, nats: f64::INFINITY }
        } else {
            Self { digits: value, twos: 0.0, nats: 0.0 }
        }
    }
}

impl From<Wide> for f64 {
    fn from(number: Wide) -> Self {
        number.rounded()
    }
}

impl Wide {
    pub fn is_undefined(self) -> bool {
        self.digits.is_nan()
    }

    pub fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    /// False also where the sign is not known.
    pub fn is_positive(self) -> bool {
        self.digits > 0.0 && !self.nats.is_nan()
    }

    /// The value, if it is defined and well within the range of a double.
    pub fn as_double(self) -> Option<f64> {
        (self.twos == 0.0 && self.nats == 0.0 && !self.is_undefined()).then_some(self.digits)
    }

    /// The nearest double, which may be 0 or infinite.
    pub fn rounded(self) -> f64 {
        if let Some(value) = self.as_double() {
            return value;
        }
        if self.size().abs() > 2.0 * PLAIN_RANGE {
            return self.digits * self.size().exp2();
        }
        let moved = (self.nats / LN_2).round();
        let twos = self.twos + moved;
        let half = (twos / 2.0).floor();
        self.digits * (self.nats - moved * LN_2).exp() * half.exp2() * (twos - half).exp2()
    }

    /// About log₂ of the magnitude, once `split`.
    fn size(self) -> f64 {
        self.twos + self.nats / LN_2
    }

    /// The same number with digits near 1.
    fn split(self) -> Self {
        if self.is_zero() {
            return self;
        }
        let shift = f64::from((self.digits.to_bits() >> 52) as u32 & 0x7FF) - 1023.0;
        Self { digits: self.digits / shift.exp2(), twos: self.twos + shift, ..self }
    }

    fn new(digits: f64, twos: f64, nats: f64) -> Self {
        if digits == 0.0 || digits.is_nan() {
            return digits.into();
        }
        let number = Self { digits, twos, nats }.split();
        if number.size().abs() < PLAIN_RANGE { number.rounded().into() } else { number }
    }

    fn signed(self, sign: f64) -> Self {
        Self { digits: sign * self.digits, ..self }
    }

    fn abs(self) -> Self {
        self.signed(self.digits.signum())
    }

    fn plus(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self };
        }
        let (a, b) = (self.split(), other.split());
        let ratio = Self { digits: b.digits, twos: b.twos - a.twos, nats: b.nats - a.nats };
        match ratio.size() {
            // Both are beyond even these exponents. Their sum is too, unless giants cancel.
            _ if a.nats.is_infinite() && a.nats == b.nats => {
                if a.nats < 0.0 || a.digits * b.digits > 0.0 { self } else { LOST }
            }
            size if size.is_nan() => LOST,
            size if size > 200.0 => other,
            _ => Self::new(a.digits + ratio.rounded(), a.twos, a.nats),
        }
    }

    fn times(self, other: Self) -> Self {
        let (a, b) = (self.split(), other.split());
        Self::new(a.digits * b.digits, a.twos + b.twos, a.nats + b.nats)
    }

    fn over(self, other: Self) -> Self {
        let (a, b) = (self.split(), other.split());
        if b.is_zero() {
            return UNDEFINED;
        }
        Self::new(a.digits / b.digits, a.twos - b.twos, a.nats - b.nats)
    }

    fn exp(nats: f64) -> Self {
        Self::new(1.0, 0.0, nats)
    }

    fn ln(self) -> Self {
        if self.digits <= 0.0 {
            return UNDEFINED;
        }
        let logarithm = self.digits.ln() + self.twos * LN_2 + self.nats;
        if logarithm.is_finite() { logarithm.into() } else { LOST }
    }

    fn power(self, exponent: Self) -> Self {
        let n = exponent.rounded();
        if exponent.is_zero() {
            return 1.0.into();
        }
        if self.is_zero() {
            return if exponent.digits > 0.0 { self } else { UNDEFINED };
        }
        let sign = if self.digits < 0.0 { (-1.0f64).powf(n) } else { 1.0 };
        let base = self.abs().split();
        if n.abs() > 16.0 {
            return Self::exp(base.ln().times(exponent).rounded()).signed(sign);
        }
        let twos = base.twos * n;
        Self::new(sign * base.digits.powf(n) * twos.fract().exp2(), twos.trunc(), base.nats * n)
    }
}

impl Scalar for Wide {
    /// Undefined exactly where the mathematical operation is. `Sign` and `Step` are 0 at 0.
    fn apply(op: Op, a: Self, b: Self) -> Self {
        use Op::*;
        if let (Some(a), Some(b)) = (a.as_double(), b.as_double()) {
            let result = op.apply(a, b);
            if result.is_normal() {
                return result.into();
            }
        }
        if a.is_undefined() || b.is_undefined() {
            return UNDEFINED;
        }
        if a.nats.is_nan() || b.nats.is_nan() {
            return LOST;
        }
        let x = a.rounded();
        let (tiny, huge) = (x.abs() < 1e-100, x.abs() > 1e100);
        match op {
            Add => a.plus(b),
            Sub => a.plus(b.signed(-1.0)),
            Mul => a.times(b),
            Div => a.over(b),
            Pow => a.power(b),
            Min | Max => match a.plus(b.signed(-1.0)) {
                lead if lead.nats.is_nan() => LOST,
                lead if (lead.digits > 0.0) == (op == Max) => a,
                _ => b,
            },
            Neg => a.signed(-1.0),
            Square => a.times(a),
            Sqrt => a.power(0.5.into()),
            Cbrt => a.abs().power((1.0 / 3.0).into()).signed(a.digits.signum()),
            Abs => a.abs(),
            Sign | Step if a.is_zero() => a,
            Sign | Step => op.apply(a.digits, 0.0).into(),
            Relu if a.digits > 0.0 => a,
            Exp => Self::exp(x),
            Ln => a.ln(),
            Sin | Tan | Asin | Atan | Sinh | Tanh | Asinh | Atanh | Expm1 | Ln1p if tiny => a,
            Sin | Cos | Tan if x.is_infinite() => LOST,
            Sinh if x.abs() > 40.0 => Self::new(0.5 * x.signum(), 0.0, x.abs()),
            Cosh if x.abs() > 40.0 => Self::new(0.5, 0.0, x.abs()),
            Sech2 if x.abs() > 40.0 => Self::new(4.0, 0.0, -2.0 * x.abs()),
            Expm1 if x > 40.0 => Self::exp(x),
            Sigmoid | Softplus if x < -40.0 => Self::exp(x),
            Softplus if huge => a,
            Ln1p if huge => a.ln(),
            Asinh if huge => a.plus(a).abs().ln().signed(x.signum()),
            Acosh if huge => a.plus(a).ln(),
            _ => Some(op.apply(x, x)).filter(|r| r.is_finite()).map_or(UNDEFINED, Self::from),
        }
    }
}
