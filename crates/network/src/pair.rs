//! One number for each of two examples, and the exponential of both at once.

use std::hint::black_box;
use wide::{bytemuck, f64x2};

pub type Pair = f64x2;

/// Of a [`Strip`]. An odd number of cache lines, so that one column does not crowd a few sets.
pub const PAIRS: usize = 36;

/// Examples pass through a network in tiles of at most this many, which stay in the cache.
pub const TILE: usize = 2 * PAIRS;

/// One unit's number for each example of a tile.
pub type Strip = [Pair; PAIRS];

pub const ZERO: Pair = Pair::ZERO;

pub fn strips(count: usize) -> Vec<Strip> {
    vec![[ZERO; PAIRS]; count]
}

pub fn numbers(strip: &Strip) -> &[f64] {
    bytemuck::cast_slice(strip)
}

pub fn numbers_mut(strip: &mut Strip) -> &mut [f64] {
    bytemuck::cast_slice_mut(strip)
}

#[inline(always)]
pub fn twice(value: f64) -> Pair {
    Pair::splat(value)
}

#[inline(always)]
pub fn total(pair: Pair) -> f64 {
    let [first, second] = pair.to_array();
    first + second
}

/// The greater, or `x` if either is NaN. Processors differ in that, so the library's will not do.
#[inline(always)]
pub fn at_least(x: Pair, floor: Pair) -> Pair {
    #[cfg(target_feature = "simd128")]
    return std::arch::wasm32::f64x2_pmax(x.into(), floor.into()).into();
    #[cfg(not(target_feature = "simd128"))]
    x.simd_lt(floor).select(floor, x)
}

/// The lesser, or `x` if either is NaN.
#[inline(always)]
fn at_most(x: Pair, ceiling: Pair) -> Pair {
    #[cfg(target_feature = "simd128")]
    return std::arch::wasm32::f64x2_pmin(x.into(), ceiling.into()).into();
    #[cfg(not(target_feature = "simd128"))]
    ceiling.simd_lt(x).select(ceiling, x)
}

/// Adding this rounds to a whole number k, and leaves the exponent of 2ᵏ in the lowest bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64 + 1023.0;

/// ln 2 in two parts, of which the first times k is exact.
const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];

/// For |f| ≤ ½, 2ᶠ = (even + odd)/(even − odd), and odd/even has a relative error under 4·10⁻¹⁷.
/// The two polynomials interpolate tanh(f ln 2/2)/f at the nine Chebyshev nodes. Highest power first.
const EVEN: [f64; 2] = [233.166_150_939_263_16, 4_367.840_169_481_687];
const ODD: [f64; 3] = [0.023_096_289_291_446_186, 20.200_961_213_411_716, 1_513.778_049_306_352_4];

/// Past this, tanh rounds to 1.
const SATURATED: f64 = 20.0;

/// Below this, eˣ is taken as 0. It is within a factor of two of the least normal double.
const UNDERFLOW: f64 = -708.0;

/// The constants of the exponential. Hidden from the compiler, they are kept at hand through a
/// loop, where WebAssembly would build each again at every use.
#[derive(Clone, Copy)]
pub struct Exponential {
    even: [Pair; 2],
    odd: [Pair; 3],
    pub one: Pair,
    half: Pair,
    sign: Pair,
    log2_e: [Pair; 2],
    ln_2: [Pair; 2],
    rounders: [Pair; 2],
    saturated: Pair,
    underflow: Pair,
}

impl Exponential {
    #[inline(always)]
    pub fn new() -> Self {
        use std::f64::consts::LOG2_E;
        const fn pair(value: f64) -> Pair {
            Pair::from_array([value; 2])
        }
        static CONSTANTS: Exponential = Exponential {
            even: [pair(EVEN[0]), pair(EVEN[1])],
            odd: [pair(ODD[0]), pair(ODD[1]), pair(ODD[2])],
            one: pair(1.0),
            half: pair(0.5),
            sign: pair(-0.0),
            log2_e: [pair(LOG2_E), pair(2.0 * LOG2_E)],
            ln_2: [pair(LN_2[0]), pair(LN_2[1])],
            rounders: [pair(ROUNDER), pair(ROUNDER - 1.0)],
            saturated: pair(SATURATED),
            underflow: pair(UNDERFLOW),
        };
        *black_box(&CONSTANTS)
    }

    #[inline(always)]
    fn even_and_odd(&self, f: Pair) -> [Pair; 2] {
        let (square, [e0, e1], [o0, o1, o2]) = (f * f, self.even, self.odd);
        [(square + e0) * square + e1, ((square * o0 + o1) * square + o2) * f]
    }

    /// With e²ˣ = 2ᵏ2ᶠ, this is (e²ˣ − 1)/(e²ˣ + 1) over one denominator. Near 0 it is odd/even,
    /// in which nothing cancels.
    ///
    /// A processor overlaps the turns of three short loops better than those of one long one.
    #[inline(always)]
    pub fn tanh(&self, strips: &mut [Strip], pairs: usize) {
        let mut room = [[ZERO; 2]; PAIRS];
        let room = &mut room[..pairs];
        for strip in strips {
            for (parts, &x) in room.iter_mut().zip(&*strip) {
                let power = at_most(x.abs(), self.saturated) * self.log2_e[1];
                let rounded = power + self.rounders[1];
                *parts = [power - (rounded - self.rounders[1]), power_of_two(rounded) - self.half];
            }
            for parts in &mut *room {
                let [even, odd] = self.even_and_odd(parts[0]);
                *parts = [parts[1] * (even + odd) + odd, even - odd];
            }
            for (&[above, rest], x) in room.iter().zip(strip) {
                *x = (above / (above + rest)) ^ (*x & self.sign);
            }
        }
    }

    /// e^(−|x|), as a numerator and a denominator.
    #[inline(always)]
    pub fn fading(&self, x: Pair) -> [Pair; 2] {
        let x = x | self.sign;
        let kept = at_least(x, self.underflow);
        let rounded = kept * self.log2_e[0] + self.rounders[0];
        let whole = rounded - self.rounders[0];
        let rest = kept - whole * self.ln_2[0] - whole * self.ln_2[1];
        let [even, odd] = self.even_and_odd(rest * self.log2_e[0]);
        [(power_of_two(rounded) * (even + odd)) & !x.simd_lt(self.underflow), even - odd]
    }

    /// 1/(1 + e⁻ˣ), to full relative precision on both sides.
    #[inline(always)]
    pub fn sigmoid(&self, x: Pair) -> Pair {
        let [above, below] = self.fading(x);
        x.simd_lt(ZERO).select(above, below) / (above + below)
    }
}

#[inline(always)]
fn power_of_two(rounded: Pair) -> Pair {
    Pair::from_bits(rounded.to_bits() << 52u32)
}
