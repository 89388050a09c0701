//! The arithmetic of every update rule, as in `torch.optim`, over any [`Number`].
//!
//! Each rule treats the variables one at a time. Newton's method is plain descent along H⁻¹∇J,
//! which `newton.rs` gives.

use super::number::Number;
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
pub struct StepFactors<N> {
    pub rate: N,
    /// Adam's bias corrections 1/(1 − β₁ᵗ) and 1/(1 − β₂ᵗ). No other rule reads them.
    pub corrections: [N; 2],
}

impl Rule {
    /// One step for one variable. `slope` is its part of ∇J, or for Newton of H⁻¹∇J. A memory
    /// that the rule does not use is passed on untouched.
    pub fn step<N: Number>(
        self,
        factors: &StepFactors<N>,
        from: Coordinate<N>,
        slope: N,
    ) -> Coordinate<N> {
        let Coordinate { at, mut velocity, mut squares } = from;
        let direction = match self {
            Self::Gd | Self::Newton => slope,
            Self::Momentum { momentum } => {
                velocity = velocity * momentum + slope;
                velocity
            }
            Self::Nesterov { momentum } => {
                velocity = velocity * momentum + slope;
                velocity * momentum + slope
            }
            Self::AdaGrad { eps } => {
                squares = squares + slope * slope;
                slope / (squares.sqrt() + eps)
            }
            Self::RmsProp { decay, eps } => {
                squares = squares * decay + slope * slope * (1.0 - decay);
                slope / (squares.sqrt() + eps)
            }
            Self::Adam { beta1, beta2, eps } => {
                velocity = velocity * beta1 + slope * (1.0 - beta1);
                squares = squares * beta2 + slope * slope * (1.0 - beta2);
                let [first, second] = factors.corrections;
                velocity * first / ((squares * second).sqrt() + eps)
            }
        };
        Coordinate { at: at - direction * factors.rate, velocity, squares }
    }
}
