//! Numbers of about 32 digits, each held as the unevaluated sum of two doubles.
//!
//! The SVM's solver subtracts sums over thousands of points and multiplies what is left by C, so the
//! 16 digits of one double are too few.

use super::{Xy, xy};
use std::ops::{Add, Div, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Precise {
    high: f64,
    low: f64,
}

impl Precise {
    pub fn of(value: f64) -> Self {
        Self { high: value, low: 0.0 }
    }

    /// The nearest double. A sum that has overflowed stays infinite.
    pub fn rounded(self) -> f64 {
        if self.low.is_finite() { self.high + self.low } else { self.high }
    }

    /// Adds one term of a long sum, at a third of the cost of `+`.
    #[inline(always)]
    pub fn accumulate(&mut self, term: f64) {
        let sum = Self::sum(self.high, term);
        *self = Self { high: sum.high, low: self.low + sum.low };
    }

    /// a + b exactly, by Knuth's two-sum.
    #[inline(always)]
    fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let from_b = high - a;
        Self { high, low: (a - (high - from_b)) + (b - from_b) }
    }

    /// a × b exactly, by Dekker's splitting: WebAssembly has no fused multiply-add.
    fn product(a: f64, b: f64) -> Self {
        const SPLITTER: f64 = (1 << 27) as f64 + 1.0;
        let head = |x: f64| x * SPLITTER - (x * SPLITTER - x);
        let (a_head, b_head, high) = (head(a), head(b), a * b);
        let (a_tail, b_tail) = (a - a_head, b - b_head);
        let low = a_head * b_head - high + a_head * b_tail + a_tail * b_head + a_tail * b_tail;
        Self { high, low }
    }
}

impl Add for Precise {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let (highs, lows) = (Self::sum(self.high, other.high), Self::sum(self.low, other.low));
        let partial = Self::sum(highs.high, highs.low + lows.high);
        Self::sum(partial.high, partial.low + lows.low)
    }
}

impl Neg for Precise {
    type Output = Self;
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Sub for Precise {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Precise {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let highs = Self::product(self.high, other.high);
        Self::sum(highs.high, highs.low + (self.high * other.low + self.low * other.high))
    }
}

impl Div for Precise {
    type Output = Self;
    fn div(self, divisor: Self) -> Self {
        let estimate = self.high / divisor.high;
        let remainder = self - divisor * Self::of(estimate);
        Self::sum(estimate, remainder.high / divisor.high)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PreciseXy {
    pub x: Precise,
    pub y: Precise,
}

impl PreciseXy {
    pub fn of(point: Xy) -> Self {
        Self { x: Precise::of(point.x), y: Precise::of(point.y) }
    }

    pub fn rounded(self) -> Xy {
        xy(self.x.rounded() + 0.0, self.y.rounded() + 0.0)
    }

    pub fn dot(self, other: Self) -> Precise {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> Precise {
        self.perpendicular().dot(other)
    }

    /// Turned a quarter turn anticlockwise.
    pub fn perpendicular(self) -> Self {
        Self { x: -self.y, y: self.x }
    }
}

impl Sub for PreciseXy {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<Precise> for PreciseXy {
    type Output = Self;
    fn mul(self, factor: Precise) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
