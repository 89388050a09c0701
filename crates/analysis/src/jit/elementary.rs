//! Sine, cosine and exp on whole vectors, and the other functions a lane at a time.
//!
//! The argument is reduced by Cody and Waite's method: the period is split into parts so short
//! that a whole multiple of each is exact. A Taylor polynomial does the rest.

use super::emitter::{Sink, Value};
use formula::Op;
use std::f64::consts::{FRAC_1_PI, LOG2_E};
use wasm_encoder::BlockType;

/// What every module imports from JavaScript's `Math`.
pub const IMPORTS: [(Op, &str); 17] = [
    (Op::Pow, "pow"),
    (Op::Cbrt, "cbrt"),
    (Op::Expm1, "expm1"),
    (Op::Ln, "log"),
    (Op::Ln1p, "log1p"),
    (Op::Sin, "sin"),
    (Op::Cos, "cos"),
    (Op::Tan, "tan"),
    (Op::Asin, "asin"),
    (Op::Acos, "acos"),
    (Op::Atan, "atan"),
    (Op::Sinh, "sinh"),
    (Op::Cosh, "cosh"),
    (Op::Tanh, "tanh"),
    (Op::Asinh, "asinh"),
    (Op::Acosh, "acosh"),
    (Op::Atanh, "atanh"),
];

/// 1.5 × 2⁵². Adding it rounds to a whole number, which is then in the lowest bits of the sum.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// Each part but the last has 32 bits.
const PI_PARTS: [f64; 3] = [3.1415926534682512, 1.2154201012607932e-10, 4.044532497591901e-21];
const LN_2_PARTS: [f64; 2] = [0.6931471803691238, 1.9082149292705877e-10];

/// Below this, a count of half turns has at most 21 bits, so its product with 32 is exact.
const LARGEST_REDUCED_ANGLE: f64 = 3e6;

impl Value<'_> {
    /// Calls one of [`IMPORTS`] for each lane. A function of one argument ignores `second`.
    pub fn call(self, op: Op, second: Self) -> Self {
        let function = IMPORTS.iter().position(|it| it.0 == op).expect("it is imported") as u32;
        let it = self.emitter;
        let call_for = |vector, lane| {
            for argument in &[self, second][..1 + usize::from(op.is_binary())] {
                argument.push(vector);
                it.code().f64x2_extract_lane(lane);
            }
            it.code().call(function);
        };
        it.each(&|vector| {
            call_for(vector, 0);
            it.code().f64x2_splat();
            call_for(vector, 1);
            it.code().f64x2_replace_lane(1);
        })
    }

    /// (−1)ᵏ sin r with |r| ≤ π/2, where x = kπ + r for a sine and (k − ½)π + r for a cosine.
    pub fn sin_or_cos(self, op: Op) -> Self {
        let turns = self * FRAC_1_PI;
        let rounded = if op == Op::Cos { turns + 0.5 } else { turns } + ROUNDER;
        let k = rounded - ROUNDER;
        let reduced = self.reduce(if op == Op::Cos { k - 0.5 } else { k }, &PI_PARTS);
        let r = reduced.binary(Sink::v128_xor, rounded.shift_left(63));

        // sin r = r + r³(−1/3! + r²/5! − …), in which the first term left out is below 2e-18.
        let square = r * r;
        let term = |n: u32| if n % 2 == 1 { 1.0 } else { -1.0 } / factorial(2 * n + 3);
        let series = square.polynomial(9, &term);
        let result = r + square * r * series;

        let is_huge = self.emitter.constant(LARGEST_REDUCED_ANGLE).less(self.abs());
        is_huge.push_any();
        self.emitter.code().if_(BlockType::Empty);
        result.set(is_huge.select(self.call(op, self), result));
        self.emitter.code().end();
        result
    }

    /// 2ᵏ eʳ, where x = k ln 2 + r and |r| ≤ ½ ln 2.
    pub fn exp(self) -> Self {
        // Beyond these the result is 0 or infinite. A NaN passes through both.
        let x = self.binary(Sink::f64x2_pmax, -746.0).binary(Sink::f64x2_pmin, 710.0);
        let k = (x * LOG2_E).unary(Sink::f64x2_nearest);
        let series = x.reduce(k, &LN_2_PARTS).polynomial(13, &|n| 1.0 / factorial(n));

        // 2ᵏ is applied in two halves, since it may not be a normal double when the result is.
        let bias = ROUNDER + 1023.0;
        let first = k * 0.5 + bias;
        let second = k - (first - bias) + bias;
        series * first.shift_left(52) * second.shift_left(52)
    }

    fn reduce(self, multiple: Self, period: &[f64]) -> Self {
        period.iter().fold(self, |rest, &part| rest - multiple * part)
    }

    /// By Horner's rule.
    fn polynomial(self, degree: u32, coefficient: &dyn Fn(u32) -> f64) -> Self {
        let leading = self.emitter.constant(coefficient(degree));
        (0..degree).rfold(leading, |sum, power| sum * self + coefficient(power))
    }

    fn shift_left(self, bits: i32) -> Self {
        self.emitter.each(&|vector| {
            self.push(vector);
            self.emitter.code().i32_const(bits).i64x2_shl();
        })
    }
}

fn factorial(n: u32) -> f64 {
    (1..=n).map(f64::from).product()
}
