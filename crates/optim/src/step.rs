//! The arithmetic of every update rule, as in `torch.optim`, over any [`Arithmetic`].
//!
//! Each rule treats the variables one at a time. Newton's method is plain descent along H⁻¹∇J,
//! which `newton.rs` gives.

use super::arithmetic::Arithmetic;
use super::rule::Rule;

/// One variable and what a rule remembers of it. Both memories start at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coordinate<N> {
    pub at: N,
    /// The velocity of momentum and Nesterov, or Adam's mean of the slopes.
    pub velocity: N,
    /// AdaGrad's sum of the squared slopes, or RMSProp's and Adam's mean of them.
    pub squares: N,
}

/// The numbers that change from step to step, and are the same for every start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace<N> {
    pub rate: N,
    /// Adam's bias corrections 1/(1 − β₁ᵗ) and 1/(1 − β₂ᵗ). No other rule reads them.
    pub corrections: [N; 2],
}

impl Rule {
    /// One step for one variable. `slope` is its part of ∇J, or for Newton of H⁻¹∇J. A memory
    /// that the rule does not use is passed on untouched.
    pub fn step<A: Arithmetic>(
        self,
        on: &mut A,
        pace: &Pace<A::Number>,
        from: Coordinate<A::Number>,
        slope: A::Number,
    ) -> Coordinate<A::Number> {
        let Coordinate { at, mut velocity, mut squares } = from;
        let direction = match self {
            Self::Gd | Self::Newton => slope,
            Self::Momentum { momentum } => {
                velocity = carry(on, momentum, velocity, slope);
                velocity
            }
            Self::Nesterov { momentum } => {
                velocity = carry(on, momentum, velocity, slope);
                carry(on, momentum, velocity, slope)
            }
            Self::AdaGrad { eps } => {
                let square = on.mul(slope, slope);
                squares = on.add(squares, square);
                normalise(on, slope, squares, eps)
            }
            Self::RmsProp { decay, eps } => {
                let square = on.mul(slope, slope);
                squares = average(on, decay, squares, square);
                normalise(on, slope, squares, eps)
            }
            Self::Adam { beta1, beta2, eps } => {
                let square = on.mul(slope, slope);
                velocity = average(on, beta1, velocity, slope);
                squares = average(on, beta2, squares, square);
                let mean = on.mul(velocity, pace.corrections[0]);
                let mean_square = on.mul(squares, pace.corrections[1]);
                normalise(on, mean, mean_square, eps)
            }
        };
        let change = on.mul(direction, pace.rate);
        Coordinate { at: on.sub(at, change), velocity, squares }
    }
}

/// kept × old + new
fn carry<A: Arithmetic>(on: &mut A, kept: f64, old: A::Number, new: A::Number) -> A::Number {
    let kept = on.constant(kept);
    let old = on.mul(kept, old);
    on.add(old, new)
}

/// kept × old + (1 − kept) × new
fn average<A: Arithmetic>(on: &mut A, kept: f64, old: A::Number, new: A::Number) -> A::Number {
    let share = on.constant(1.0 - kept);
    let new = on.mul(share, new);
    carry(on, kept, old, new)
}

/// slope / (√squares + ε)
fn normalise<A: Arithmetic>(
    on: &mut A,
    slope: A::Number,
    squares: A::Number,
    eps: f64,
) -> A::Number {
    let (root, eps) = (on.sqrt(squares), on.constant(eps));
    let size = on.add(root, eps);
    on.div(slope, size)
}
