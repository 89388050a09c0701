//! The second-derivative test. At a stationary point, all eigenvalues λ > 0 make a minimum, all
//! λ < 0 a maximum, both signs a saddle, and otherwise the test is undecided.

use formula::Objective;
use math::eigen::{absolute_dot, apply};
use math::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointKind {
    Minimum,
    Maximum,
    Saddle,
    Undecided,
}

impl PointKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Minimum => "minimum",
            Self::Maximum => "maximum",
            Self::Saddle => "saddle",
            Self::Undecided => "undecided",
        }
    }

    /// The Hessian test at the stationary point that `point` approximates.
    ///
    /// The true point lies about a Newton step away, so an eigenvalue counts only if it holds
    /// steady over twice that distance. Near the minimum of w⁴ the curvature is positive but
    /// never steady, however near, which is what tells it from a shallow bowl.
    pub fn at(objective: &Objective, point: &Point) -> Self {
        let Some(curvature) = objective.curvature(point) else {
            return Self::Undecided;
        };
        if objective.is_quadratic() {
            return Self::of_signs(&curvature.eigenvalues);
        }
        let gradient = objective.gradient(point);
        if objective.kink_at(point) || !gradient.is_finite() {
            return Self::Undecided;
        }
        let rounding = objective.rounding(point);
        let mut steady = curvature.eigenvalues;
        for (i, v) in curvature.eigenvectors.iter().enumerate() {
            let lambda = curvature.eigenvalues[i].abs();
            if lambda <= rounding.hessian {
                steady[i] = 0.0;
                continue;
            }
            // A slope may also have underflowed, as that of w⁴⁰⁰ does far from its zero.
            let noise = absolute_dot(&rounding.gradient, v) + f64::MIN_POSITIVE;
            let slope = gradient.dot(v).abs() + noise;
            let reach = 2.0 * (slope / lambda + f64::EPSILON * absolute_dot(point, v));
            for probe in [*point + *v * reach, *point - *v * reach] {
                let hessian = objective.hessian(&probe);
                for (lambda, u) in steady.iter_mut().zip(&curvature.eigenvectors) {
                    let change = (u.dot(&apply(&hessian, u)) - *lambda).abs();
                    if change.is_nan() || change > 0.25 * lambda.abs() {
                        *lambda = 0.0;
                    }
                }
            }
        }
        Self::of_signs(&steady)
    }

    fn of_signs(eigenvalues: &Point) -> Self {
        let up = eigenvalues.iter().filter(|&&lambda| lambda > 0.0).count();
        let down = eigenvalues.iter().filter(|&&lambda| lambda < 0.0).count();
        match (up, down) {
            (1.., 1..) => Self::Saddle,
            (1.., 0) if up == eigenvalues.len() => Self::Minimum,
            (0, 1..) if down == eigenvalues.len() => Self::Maximum,
            _ => Self::Undecided,
        }
    }
}
