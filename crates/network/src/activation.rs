//! What a hidden unit does to its sum z. Its derivatives are written in its value a = f(z).

use crate::pair::{Exponential, Pair, Strip, ZERO, at_least};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    Tanh,
    Relu,
    Sigmoid,
    Linear,
}

impl Activation {
    /// Each with its name in a scene.
    pub const ALL: [(Self, &str); 4] = [
        (Self::Tanh, "tanh"),
        (Self::Relu, "relu"),
        (Self::Sigmoid, "sigmoid"),
        (Self::Linear, "linear"),
    ];

    /// Turns sums into values.
    #[inline(never)]
    pub(crate) fn apply(self, sums: &mut [Strip], pairs: usize) {
        let exponential = Exponential::new();
        match self {
            Self::Tanh => exponential.tanh(sums, pairs),
            Self::Relu => replace(sums, pairs, |z| at_least(z, ZERO)),
            Self::Sigmoid => replace(sums, pairs, |z| exponential.sigmoid(z)),
            Self::Linear => {}
        }
    }

    /// Multiplies by f′(z). At its kink ReLU has the slope 0, as in PyTorch.
    #[inline(never)]
    pub(crate) fn scale_by_slope(self, numbers: &mut [Strip], values: &[Strip], pairs: usize) {
        let one = Exponential::new().one;
        match self {
            Self::Tanh => combine(numbers, values, pairs, |x, a| x * (one - a * a)),
            Self::Relu => combine(numbers, values, pairs, |x, a| x & !a.simd_le(ZERO)),
            Self::Sigmoid => combine(numbers, values, pairs, |x, a| x * (a * (one - a))),
            Self::Linear => {}
        }
    }

    /// The c of f″ = (c − 2a)f′, or None where f″ = 0.
    pub(crate) fn bend(self) -> Option<f64> {
        match self {
            Self::Tanh => Some(0.0),
            Self::Sigmoid => Some(1.0),
            Self::Relu | Self::Linear => None,
        }
    }
}

#[inline(always)]
fn replace(strips: &mut [Strip], pairs: usize, function: impl Fn(Pair) -> Pair) {
    for strip in strips {
        for x in &mut strip[..pairs] {
            *x = function(*x);
        }
    }
}

#[inline(always)]
fn combine(
    strips: &mut [Strip],
    others: &[Strip],
    pairs: usize,
    function: impl Fn(Pair, Pair) -> Pair,
) {
    for (strip, other) in strips.iter_mut().zip(others) {
        for (x, y) in strip[..pairs].iter_mut().zip(other) {
            *x = function(*x, *y);
        }
    }
}
