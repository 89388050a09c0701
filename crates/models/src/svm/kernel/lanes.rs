//! Arithmetic on eight numbers at a time.
//!
//! The module is compiled for size, so the compiler neither vectorises a loop nor unrolls it. Here
//! both are done by hand, once.

use std::hint::black_box;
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

/// Compiled for size, the library's own goes through memory, which takes ten times as long.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn twice(value: f64) -> f64x2 {
    std::arch::wasm32::f64x2_splat(value).into()
}

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn twice(value: f64) -> f64x2 {
    f64x2::splat(value)
}

impl Lanes {
    #[inline(always)]
    pub fn all(value: f64) -> Self {
        let pair = twice(value);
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
}

/// Finds the greatest number of a [`Vector`] while its blocks are written.
pub struct Greatest {
    values: f64x2,
    blocks: f64x2,
}

impl Greatest {
    #[inline(always)]
    pub fn new() -> Self {
        Self { values: twice(f64::NEG_INFINITY), blocks: twice(0.0) }
    }

    #[inline(always)]
    pub fn write(&mut self, vector: &mut Vector, block: usize, lanes: Lanes) {
        vector.set_block(block, lanes);
        let most = lanes.0[0].fast_max(lanes.0[1]).fast_max(lanes.0[2].fast_max(lanes.0[3]));
        self.blocks = most.simd_gt(self.values).select(twice(block as i32 as f64), self.blocks);
        self.values = self.values.fast_max(most);
    }

    /// Its place and value.
    #[inline(always)]
    pub fn find(self, vector: &[f64]) -> (usize, f64) {
        let (values, blocks) = (self.values.to_array(), self.blocks.to_array());
        let side = usize::from(values[1] > values[0]);
        let mut place = blocks[side] as usize * WIDTH + side;
        while vector[place] != values[side] && place % WIDTH < WIDTH - 2 {
            place += 2;
        }
        (place, values[side])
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

    /// Replaces each x by e^(`factor` x) − 1, to full relative precision. No power may be above 0.
    pub fn exp_m1(&mut self, factor: f64) {
        /// Adding this rounds to a whole number k, and leaves 2ᵏ's exponent in the lowest bits.
        const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64 + 1023.0;
        /// ln 2 in two parts, of which the first times k is exact.
        const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];
        // Hidden from the compiler, they are kept at hand and not built again in each turn.
        let constants = |values: [f64; 6]| black_box(values.map(twice));
        // Below the floor the answer rounds to −1.
        let [factor, floor, log2_e, rounder, ln_2, ln_2_rest] =
            constants([factor, -40.0, std::f64::consts::LOG2_E, ROUNDER, LN_2[0], LN_2[1]]);
        let [c0, c1, c2, c3, c4, c5] =
            constants([665_280.0, 332_640.0, 75_600.0, 10_080.0, 840.0, 42.0]);
        let one = black_box(twice(1.0));
        repeat!(block in self.blocks() => {
            let x = self.block(block);
            // With x = k ln 2 + r, the [6/6] Padé form of eʳ is (even + odd)/(even − odd).
            let x = each!(|x| (x * factor).fast_max(floor));
            let rounded = each!(|x| x * log2_e + rounder);
            let r = each!(|x, rounded| x - (rounded - rounder) * ln_2 - (rounded - rounder) * ln_2_rest);
            self.set_block(block, each!(|r, rounded| {
                let (square, power) = (r * r, f64x2::from_bits(rounded.to_bits() << 52u32));
                let even = ((square + c4) * square + c2) * square + c0;
                let odd = ((square * c5 + c3) * square + c1) * r;
                power * ((odd + odd) / (even - odd)) + (power - one)
            }));
        });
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
