//! Arithmetic on eight numbers at a time.
//!
//! The module is compiled for size, so the compiler neither vectorises a loop nor unrolls it. Here
//! both are done by hand, once.

use std::ops::{Add, Deref, DerefMut, Div, Mul, Sub};
use wide::{bytemuck, f64x2};

pub const WIDTH: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Lanes([f64x2; 4]);

/// Applies an expression to each of the four vectors of its operands.
macro_rules! each {
    (|$($operand:ident),+| $body:expr) => {
        Lanes([
            { $(let $operand = $operand.0[0];)+ $body },
            { $(let $operand = $operand.0[1];)+ $body },
            { $(let $operand = $operand.0[2];)+ $body },
            { $(let $operand = $operand.0[3];)+ $body },
        ])
    };
}

macro_rules! operators {
    ($($name:ident $method:ident $sign:tt),+) => {$(
        impl $name for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, right: Self) -> Self {
                let left = self;
                each!(|left, right| left $sign right)
            }
        }
    )+};
}
operators!(Add add +, Sub sub -, Mul mul *, Div div /);

impl Lanes {
    #[inline(always)]
    pub fn all(value: f64) -> Self {
        let pair = f64x2::splat(value);
        Self([pair, pair, pair, pair])
    }

    #[inline(always)]
    pub fn max(self, right: Self) -> Self {
        let left = self;
        each!(|left, right| left.fast_max(right))
    }

    #[inline(always)]
    pub fn first(self) -> f64 {
        self.0[0].to_array()[0]
    }

    #[inline(always)]
    pub fn sum(self) -> f64 {
        let pair = ((self.0[0] + self.0[1]) + (self.0[2] + self.0[3])).to_array();
        pair[0] + pair[1]
    }

    /// eˣ − 1 for x ≤ 0, to full relative precision.
    #[inline(always)]
    pub fn exp_m1(self) -> Self {
        /// Adding this rounds to a whole number k, and leaves 2ᵏ's exponent in the lowest bits.
        const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64 + 1023.0;
        /// ln 2 in two parts, of which the first times k is exact.
        const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];
        let all = Self::all;
        // Below this the answer rounds to −1.
        let x = self.max(all(-40.0));
        let rounded = x * all(std::f64::consts::LOG2_E) + all(ROUNDER);
        let k = rounded - all(ROUNDER);
        let power = each!(|rounded| f64x2::from_bits(rounded.to_bits() << 52u32));
        // With x = k ln 2 + r, the [6/6] Padé form of eʳ is (even + odd)/(even − odd).
        let r = x - k * all(LN_2[0]) - k * all(LN_2[1]);
        let square = r * r;
        let even = ((square + all(840.0)) * square + all(75_600.0)) * square + all(665_280.0);
        let odd = ((square * all(42.0) + all(10_080.0)) * square + all(332_640.0)) * r;
        power * ((odd + odd) / (even - odd)) + (power - all(1.0))
    }
}

/// Numbers in whole blocks. As a slice it includes those that fill the last block.
#[derive(Clone, Debug, Default)]
pub struct Vector(Vec<[f64x2; 4]>);

impl Vector {
    pub fn filled(count: usize, value: f64) -> Self {
        Self(vec![Lanes::all(value).0; count.div_ceil(WIDTH)])
    }

    pub fn zeros(count: usize) -> Self {
        Self::filled(count, 0.0)
    }

    pub fn of(values: &[f64]) -> Self {
        let mut vector = Self::zeros(values.len());
        vector[..values.len()].copy_from_slice(values);
        vector
    }

    /// The `values` at `indices`.
    pub fn gathered(values: &[f64], indices: &[usize]) -> Self {
        let mut vector = Self::zeros(indices.len());
        let places = &mut *vector;
        repeat!(place in indices.len() => places[place] = values[indices[place]]);
        vector
    }

    /// Drops the blocks that `count` numbers do not need.
    pub fn shorten(&mut self, count: usize) {
        self.0.truncate(count.div_ceil(WIDTH));
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn block(&self, block: usize) -> Lanes {
        Lanes(self.0.as_slice()[block])
    }

    #[inline(always)]
    pub fn set_block(&mut self, block: usize, lanes: Lanes) {
        self.0.as_mut_slice()[block] = lanes.0;
    }

    /// `other` may be the shorter.
    pub fn add_multiple(&mut self, factor: f64, other: &Self) {
        let factor = Lanes::all(factor);
        repeat!(block in other.blocks() => {
            self.set_block(block, self.block(block) + factor * other.block(block));
        });
    }

    /// `other` may be the shorter.
    pub fn dot(&self, other: &Self) -> f64 {
        let mut sum = Lanes::all(0.0);
        repeat!(block in other.blocks() => sum = sum + self.block(block) * other.block(block));
        sum.sum()
    }

    /// The place and value of the first of the greatest numbers.
    pub fn greatest(&self) -> (usize, f64) {
        let (mut best, mut where_best) = (Lanes::all(f64::NEG_INFINITY), Lanes::all(0.0));
        repeat!(block in self.blocks() => {
            let (value, here) = (self.block(block), Lanes::all(block as f64));
            where_best = each!(|value, best, here, where_best| {
                value.simd_gt(best).select(here, where_best)
            });
            best = best.max(value);
        });
        let [best, where_best]: [[f64; WIDTH]; 2] = bytemuck::cast([best.0, where_best.0]);
        let mut found = (0, f64::NEG_INFINITY);
        repeat!(lane in WIDTH => {
            let place = where_best[lane] as usize * WIDTH + lane;
            if best[lane] > found.1 || (best[lane] == found.1 && place < found.0) {
                found = (place, best[lane]);
            }
        });
        found
    }
}

impl Deref for Vector {
    type Target = [f64];
    #[inline(always)]
    fn deref(&self) -> &[f64] {
        bytemuck::cast_slice(self.0.as_slice())
    }
}

impl DerefMut for Vector {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f64] {
        bytemuck::cast_slice_mut(self.0.as_mut_slice())
    }
}
