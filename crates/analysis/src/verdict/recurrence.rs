//! What a rule does to a small error along one eigen-direction: a linear recurrence.
//!
//! The pull p is the share of the error that a step without momentum removes: αλ for plain descent.
//! The error is a sum of powers of the two roots of z² − Tz + D:
//!
//! | Rule | T | D |
//! |---|---|---|
//! | momentum | 1 + μ − p | μ |
//! | Nesterov | (1 + μ)(1 − p) | μ(1 − p) |

use super::finding::Approach;
use optim::{Method, Rule, Schedule};

/// Pulls this close to 1 or 2 are equal to it: α and λ are each rounded.
pub const PULL_ROUNDING: f64 = 8.0 * f64::EPSILON;
/// With a smaller αβ, it is a kink and not the curvature that throws a run back.
pub const GENTLE_PULL: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Recurrence {
    pub momentum: f64,
    looks_ahead: bool,
    pull: Pull,
}

#[derive(Clone, Copy)]
enum Pull {
    /// So many times the curvature.
    Gain(f64),
    /// The same whatever the curvature, as for Newton.
    Fixed(f64),
    /// The rule shortens its steps until any bowl holds them.
    FitsAnyBowl,
}

impl Recurrence {
    /// At the greatest pull that `method` has from `step` on. RMSProp and Adam divide by √s + ε,
    /// and s fades near a minimum.
    pub fn of(method: &Method, step: usize) -> Self {
        let rate = method.rate_at(step);
        let has_shrinking_hops = method.schedule == Schedule::Sqrt && method.rule.is_adaptive();
        let (momentum, pull) = match method.rule {
            _ if method.searches() || has_shrinking_hops => (0.0, Pull::FitsAnyBowl),
            Rule::Gd => (0.0, Pull::Gain(rate)),
            Rule::Momentum { momentum } | Rule::Nesterov { momentum } => {
                (momentum, Pull::Gain(rate))
            }
            Rule::AdaGrad { .. } | Rule::Typed(_) => (0.0, Pull::FitsAnyBowl),
            Rule::RmsProp { eps, .. } => (0.0, Pull::Gain(rate / eps)),
            Rule::Adam { beta1, eps, .. } => (beta1, Pull::Gain(rate * (1.0 - beta1) / eps)),
            Rule::Newton => (0.0, Pull::Fixed(rate)),
        };
        Self { momentum, looks_ahead: matches!(method.rule, Rule::Nesterov { .. }), pull }
    }

    pub fn pull(self, curvature: f64) -> f64 {
        match self.pull {
            Pull::Gain(gain) => gain * curvature,
            Pull::Fixed(pull) => pull,
            Pull::FitsAnyBowl => curvature.signum(),
        }
    }

    /// The longest step that a steady unit of slope causes, or 0 if steps do not go by the slope.
    pub fn gain(self) -> f64 {
        if let Pull::Gain(gain) = self.pull { gain / (1.0 - self.momentum) } else { 0.0 }
    }

    /// The pull past which the roots are no longer both positive, so that the run overshoots,
    /// and the pull at which one of them is −1.
    pub fn borders(self) -> [f64; 2] {
        let mu = self.momentum;
        if self.looks_ahead {
            [((1.0 - mu) / (1.0 + mu)).powi(2), 2.0 * (1.0 + mu) / (1.0 + 2.0 * mu)]
        } else {
            [(1.0 - mu.sqrt()).powi(2), 2.0 * (1.0 + mu)]
        }
    }

    pub fn overshoots(self, curvature: f64) -> bool {
        self.pull(curvature) > self.borders()[0] * (1.0 + PULL_ROUNDING)
    }

    /// Whether an error grows.
    pub fn repels(self, curvature: f64) -> bool {
        !(0.0..=self.borders()[1] * (1.0 + PULL_ROUNDING)).contains(&self.pull(curvature))
    }

    /// The approach along the slowest of some directions, which have these `curvatures`.
    pub fn approach(self, curvatures: &[f64], exact: bool) -> Option<Approach> {
        let slower = |a: f64, b: f64| if self.shrinkage(b) < self.shrinkage(a) { b } else { a };
        let slowest = curvatures.iter().copied().reduce(slower)?;
        let (shrinkage, alternates) = (self.shrinkage(slowest), self.overshoots(slowest));
        Some(Approach::Geometric { shrinkage, alternates, exact })
    }

    /// p, T/2 and D.
    fn coefficients(self, curvature: f64) -> (f64, f64, f64) {
        let (mu, pull) = (self.momentum, self.pull(curvature));
        if self.looks_ahead {
            (pull, 0.5 * (1.0 + mu) * (1.0 - pull), mu * (1.0 - pull))
        } else {
            (pull, 0.5 * (1.0 + mu - pull), mu)
        }
    }

    /// 1 − |z| for the larger root: the share of the error that a step removes in the long run.
    pub fn shrinkage(self, curvature: f64) -> f64 {
        let (pull, mean, product) = self.coefficients(curvature);
        let spread = if product == 0.0 { mean.abs() } else { (mean * mean - product).sqrt() };
        if spread.is_nan() {
            1.0 - product.sqrt()
        } else if (0.0..1.0).contains(&mean) && pull < 0.5 {
            // (1 − z₁)(1 − z₂) = p, which keeps its digits when p is tiny.
            pull / (1.0 - mean + spread)
        } else {
            1.0 - mean.abs() - spread
        }
    }

    /// How far the curvature may vary from step to step without undoing stability. By the
    /// small-gain theorem the pull may vary by the least of |z² − Tz + D| on the unit circle, over
    /// the weight with which it enters. Not positive where the recurrence is unstable.
    pub fn margin(self, curvature: f64) -> f64 {
        let (pull, mean, product) = self.coefficients(curvature);
        let least = if product > 0.0 && mean.abs() * (1.0 + product) < 2.0 * product {
            (1.0 - product) * (1.0 - mean * mean / product).sqrt()
        } else {
            1.0 + 2.0 * mean + product
        };
        let weight = if self.looks_ahead { 1.0 + 2.0 * self.momentum } else { 1.0 };
        curvature.abs() * (pull.min(least / weight) / pull.abs())
    }
}
