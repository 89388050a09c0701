//! The curvature of an objective at a point.

use super::Objective;
use math::eigen::{CANCELLED, Curvature, absolute_curvature, rayleigh_quotient};
use math::geometry::Point;

impl Objective {
    /// That of the Hessian at `point`. On a quadratic it also finds eigenvalues too small to
    /// survive the rounding of that matrix.
    pub fn curvature(&self, point: &Point) -> Option<Curvature> {
        let hessian = self.hessian(point);
        Curvature::measured(&hessian, &|v| {
            let lambda = rayleigh_quotient(&hessian, v);
            let terms = absolute_curvature(&hessian, v);
            let cancels = lambda.abs() < 1e-6 * terms && self.is_quadratic();
            cancels.then(|| from_values(self, v, terms)).flatten().unwrap_or(lambda)
        })
    }
}

/// The curvature of a quadratic along `v`, if its values give that more exactly than its Hessian,
/// in which `terms` cancel.
///
/// Least squares on inputs near 10⁹ has a Hessian that rounds to a singular matrix. Its values
/// still tell a long bowl from a level valley, since the residuals cancel before they are
/// squared, and on a quadratic J(sv) + J(−sv) − 2J(0) = λs² exactly.
fn from_values(objective: &Objective, v: &Point, terms: f64) -> Option<f64> {
    const FAR: f64 = 1e40;
    let value = |s: f64| objective.value(&(*v * s));
    let lambda = (value(FAR) + value(-FAR) - 2.0 * value(0.0)) / (FAR * FAR);
    let rounding = 16.0 * objective.rounding(&(*v * FAR)).value / (FAR * FAR);
    // An error in v itself enters squared.
    let noise = rounding + CANCELLED * CANCELLED * terms;
    (lambda.abs() > noise && noise < CANCELLED * terms).then_some(lambda)
}
