//! Where noise spreads plain descent on a quadratic bowl, exactly.
//!
//! Along an eigenvector the error follows e ← (1 − αλ)e − αξ, where ξ has the variance σ². So its
//! mean is multiplied by 1 − αλ, and its variance follows V ← (1 − αλ)²V + α²σ², which at a constant
//! rate settles at ασ²/(λ(2 − αλ)).

use super::Sampling;
use crate::descent::{Bowl, bowl, confined, method, objective, setup};
use figure::prelude::*;
use optim::{Method, Rule};
use std::rc::Rc;

pub struct Law {
    pub bowl: Rc<Bowl>,
    method: Method,
    start: Point,
    noise: f64,
}

/// Of the error along each eigenvector.
#[derive(Clone, Copy)]
pub struct Moments {
    pub means: Point,
    pub variances: Point,
}

impl Law {
    /// None where it does not hold.
    pub fn of(figure: &Figure) -> Option<Self> {
        let (method, sampling) = (method(figure).as_built_in(), Sampling::of(figure));
        let holds = objective(figure).is_quadratic()
            && method.rule == Rule::Gd
            && !method.searches()
            && sampling.size.is_none()
            && confined(figure).is_none();
        Some(Self {
            bowl: holds.then(|| bowl(figure))??,
            method,
            start: setup(figure).start,
            noise: sampling.noise,
        })
    }

    /// At each step, from the start on.
    pub fn moments(&self) -> impl Iterator<Item = Moments> {
        let curvature = &self.bowl.curvature;
        let means =
            curvature.eigenvectors.iter().map(|v| (self.start - self.bowl.at).dot(v)).collect();
        let first = Moments { means, variances: Point::zero(self.start.len()) };
        (0..=self.method.steps).scan(first, |now, step| {
            let (present, rate) = (*now, self.method.rate_at(step));
            for (i, lambda) in curvature.eigenvalues.iter().enumerate() {
                now.means[i] *= 1.0 - rate * lambda;
                now.variances[i] =
                    (1.0 - rate * lambda).powi(2) * now.variances[i] + (rate * self.noise).powi(2);
            }
            Some(present)
        })
    }

    /// The mean and the variance of the first variable.
    pub fn of_first_variable(&self, Moments { means, variances }: &Moments) -> [f64; 2] {
        let shares: Point = self.bowl.curvature.eigenvectors.iter().map(|v| v[0]).collect();
        [
            self.bowl.at[0] + shares.dot(means),
            shares.iter().map(|it| it * it).collect::<Point>().dot(variances),
        ]
    }

    /// The variances that a constant rate settles at.
    pub fn settled(&self) -> Option<Point> {
        let (rate, curvature) = (self.method.rate.get(), &self.bowl.curvature);
        let variance = |lambda: &f64| rate * self.noise.powi(2) / (lambda * (2.0 - rate * lambda));
        (self.method.is_steady() && rate * curvature.beta() < 2.0)
            .then(|| curvature.eigenvalues.iter().map(variance).collect())
    }

    /// How far the mean loss then stays above the minimum's.
    pub fn floor(&self) -> Option<f64> {
        Some(self.settled()?.dot(&self.bowl.curvature.eigenvalues) / 2.0)
    }
}
