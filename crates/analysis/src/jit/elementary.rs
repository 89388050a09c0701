//! Sine, cosine and exp on whole vectors, and the other functions a lane at a time.
//!
//! The argument is reduced by Cody and Waite's method: the period is split into parts so short
//! that a whole multiple of each is exact. A Taylor polynomial does the rest.

use super::emitter::Value::Constant;
use super::emitter::{Emitter, Sink, Value};
use optim::Arithmetic;
use std::f64::consts::{FRAC_1_PI, LOG2_E};
use wasm_encoder::BlockType;

/// What every kernel imports from JavaScript's `Math`. Only the first takes two arguments.
pub const IMPORTS: [&str; 17] = [
    "pow", "cbrt", "expm1", "log", "log1p", "sin", "cos", "tan", "asin", "acos", "atan", "sinh",
    "cosh", "tanh", "asinh", "acosh", "atanh",
];

/// 1.5 × 2⁵². Adding it rounds to a whole number, which is then in the lowest bits of the sum.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// Each part but the last has 32 bits.
const PI_PARTS: [f64; 3] = [3.1415926534682512, 1.2154201012607932e-10, 4.044532497591901e-21];
const LN_2_PARTS: [f64; 2] = [0.6931471803691238, 1.9082149292705877e-10];

/// Below this, a count of half turns has at most 21 bits, so its product with 32 is exact.
const LARGEST_REDUCED_ANGLE: f64 = 3e6;

impl Emitter<'_> {
    /// Calls one of [`IMPORTS`] for each lane.
    pub fn call(&mut self, name: &str, arguments: &[Value]) -> Value {
        let function = IMPORTS.iter().position(|&it| it == name).expect("it is imported") as u32;
        self.each(&mut |it, vector| {
            for lane in 0..2 {
                for &argument in arguments {
                    it.get(argument, vector);
                    it.code.f64x2_extract_lane(lane);
                }
                it.code.call(function);
                if lane == 0 {
                    it.code.f64x2_splat()
                } else {
                    it.code.f64x2_replace_lane(1)
                };
            }
        })
    }

    pub fn sin(&mut self, x: Value) -> Value {
        self.wave(x, false)
    }

    pub fn cos(&mut self, x: Value) -> Value {
        self.wave(x, true)
    }

    /// (−1)ᵏ sin r with |r| ≤ π/2, where x = kπ + r for a sine and (k − ½)π + r for a cosine.
    fn wave(&mut self, x: Value, is_cosine: bool) -> Value {
        let mut turns = self.mul(x, Constant(FRAC_1_PI));
        if is_cosine {
            turns = self.add(turns, Constant(0.5));
        }
        let rounded = self.add(turns, Constant(ROUNDER));
        let mut multiple = self.sub(rounded, Constant(ROUNDER));
        if is_cosine {
            multiple = self.sub(multiple, Constant(0.5));
        }
        let reduced = self.reduce(x, multiple, &PI_PARTS);
        let sign = self.shift_left(rounded, 63);
        let r = self.apply(Sink::v128_xor, &[reduced, sign]);

        // sin r = r + r³(−1/3! + r²/5! − …), in which the first term left out is below 2e-18.
        let square = self.mul(r, r);
        let term = |n: u32| (if n % 4 == 1 { 1.0 } else { -1.0 }) / factorial(n);
        let series = self.polynomial(square, &(3..=21).step_by(2).map(term).collect::<Vec<_>>());
        let cube = self.mul(square, r);
        let rest = self.mul(cube, series);
        let result = self.add(r, rest);

        let size = self.abs(x);
        let is_huge = self.less(Constant(LARGEST_REDUCED_ANGLE), size);
        self.any(is_huge);
        self.code.if_(BlockType::Empty);
        let called = self.call(if is_cosine { "cos" } else { "sin" }, &[x]);
        let mended = self.select(is_huge, called, result);
        self.assign(result, mended);
        self.code.end();
        result
    }

    /// 2ᵏ eʳ, where x = k ln 2 + r and |r| ≤ ½ ln 2.
    pub fn exp(&mut self, x: Value) -> Value {
        // Beyond these the result is 0 or infinite. A NaN passes through both.
        let x = self.apply(Sink::f64x2_pmax, &[x, Constant(-746.0)]);
        let x = self.apply(Sink::f64x2_pmin, &[x, Constant(710.0)]);
        let twos = self.mul(x, Constant(LOG2_E));
        let k = self.apply(Sink::f64x2_nearest, &[twos]);
        let r = self.reduce(x, k, &LN_2_PARTS);
        let terms: Vec<f64> = (0..=13).map(|n| 1.0 / factorial(n)).collect();
        let series = self.polynomial(r, &terms);

        // 2ᵏ is applied in two halves, since it may not be a normal double when the result is.
        let biased = Constant(ROUNDER + 1023.0);
        let half = self.mul(k, Constant(0.5));
        let first = self.add(half, biased);
        let taken = self.sub(first, biased);
        let left = self.sub(k, taken);
        let second = self.add(left, biased);
        [first, second].into_iter().fold(series, |product, exponent| {
            let power = self.shift_left(exponent, 52);
            self.mul(product, power)
        })
    }

    fn reduce(&mut self, x: Value, multiple: Value, period: &[f64]) -> Value {
        period.iter().fold(x, |rest, &part| {
            let taken = self.mul(multiple, Constant(part));
            self.sub(rest, taken)
        })
    }

    /// Horner's rule, with the constant term first in `coefficients`.
    fn polynomial(&mut self, x: Value, coefficients: &[f64]) -> Value {
        let mut sum = Constant(coefficients[coefficients.len() - 1]);
        for &coefficient in coefficients.iter().rev().skip(1) {
            let product = self.mul(sum, x);
            sum = self.add(product, Constant(coefficient));
        }
        sum
    }

    fn shift_left(&mut self, a: Value, bits: i32) -> Value {
        self.each(&mut |it, vector| {
            it.get(a, vector);
            it.code.i32_const(bits).i64x2_shl();
        })
    }
}

fn factorial(n: u32) -> f64 {
    (1..=n).map(f64::from).product()
}
