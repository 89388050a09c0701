//! Momentum along one eigen-direction of a quadratic, as a linear recurrence.
//!
//! With the pull p = αλ, the error is a sum of powers of the two roots of z² − Tz + D:
//!
//! | Rule | T | D |
//! |---|---|---|
//! | momentum | 1 + μ − p | μ |
//! | Nesterov | (1 + μ)(1 − p) | μ(1 − p) |
//!
//! A run that starts at rest has a part in both. At μ = 0 this is plain descent.

use super::finding::Approach;
use super::ground::model::PULL_ROUNDING;
use optim::Rule;

#[derive(Clone, Copy)]
pub struct Recurrence {
    pub momentum: f64,
    looks_ahead: bool,
}

impl Recurrence {
    /// How `rule` behaves where the slopes are small.
    pub fn of(rule: Rule) -> Self {
        let momentum = match rule {
            Rule::Momentum { momentum } | Rule::Nesterov { momentum } => momentum,
            Rule::Adam { beta1, .. } => beta1,
            _ => 0.0,
        };
        Self { momentum, looks_ahead: matches!(rule, Rule::Nesterov { .. }) }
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

    pub fn overshoots(self, pull: f64) -> bool {
        pull > self.borders()[0] * (1.0 + PULL_ROUNDING)
    }

    /// Whether an error grows.
    pub fn repels(self, pull: f64) -> bool {
        pull < 0.0 || pull > self.borders()[1] * (1.0 + PULL_ROUNDING)
    }

    /// The approach along the slowest of some directions, which have these `pulls`.
    pub fn approach(self, pulls: impl Iterator<Item = f64>, exact: bool) -> Option<Approach> {
        let pull = pulls.min_by(|&a, &b| self.shrinkage(a).total_cmp(&self.shrinkage(b)))?;
        let (shrinkage, alternates) = (self.shrinkage(pull), self.overshoots(pull));
        Some(Approach::Geometric { shrinkage, alternates, exact })
    }

    /// T/2 and D.
    fn coefficients(self, pull: f64) -> (f64, f64) {
        let mu = self.momentum;
        if self.looks_ahead {
            (0.5 * (1.0 + mu) * (1.0 - pull), mu * (1.0 - pull))
        } else {
            (0.5 * (1.0 + mu - pull), mu)
        }
    }

    /// 1 − |z| for the larger root: the share of the error that a step removes in the long run.
    pub fn shrinkage(self, pull: f64) -> f64 {
        let (mean, product) = self.coefficients(pull);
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

    /// How far the pull may vary from step to step without undoing stability. By the small-gain
    /// theorem that is the least of |z² − Tz + D| on the unit circle, over the weight with which
    /// the pull enters it. Not positive where the recurrence is unstable.
    pub fn margin(self, pull: f64) -> f64 {
        let (mean, product) = self.coefficients(pull);
        let resonates = product > 0.0 && mean.abs() * (1.0 + product) < 2.0 * product;
        let least = if resonates {
            (1.0 - product) * (1.0 - mean * mean / product).sqrt()
        } else {
            1.0 + 2.0 * mean + product
        };
        let weight = if self.looks_ahead { 1.0 + 2.0 * self.momentum } else { 1.0 };
        pull.min(least / weight)
    }
}
