//! Which computed slopes can be believed, and which are lost in rounding.

use formula::Objective;
use math::eigen::absolute_dot;
use math::geometry::Point;

/// Below this a slope has lost digits to underflow.
pub const UNDERFLOW: f64 = 1e-300;

/// The error of a computed eigenvector whose eigenvalue is well apart from the rest.
pub const TILT: f64 = 16.0 * f64::EPSILON;

/// Plain descent on some ground. A `rate` of 0 asks about the ground alone.
#[derive(Clone, Copy)]
pub struct Descent<'a> {
    pub objective: &'a Objective,
    pub start: Point,
    pub rate: f64,
}

/// The rounding error in the `gradient` at `point`. Within rounding of a kink the bound covers
/// the whole jump in slope, but descent does take a full step, so it is read just beside.
pub fn slope_noise(objective: &Objective, point: &Point, gradient: &Point) -> Point {
    let noise = objective.rounding(point).gradient;
    if !objective.has_kinks() || noise.max_norm() <= 1e-9 * gradient.max_norm() {
        return noise;
    }
    let shift = 1e-11 * point.max_norm();
    let beside: Point =
        point.iter().zip(1..).map(|(x, i)| x + shift * f64::from(i).sin()).collect();
    let other = objective.rounding(&beside).gradient;
    noise.iter().zip(other.iter()).map(|(here, there)| here.min(*there)).collect()
}

/// How far from a point its surroundings are felt.
pub fn arm(at: &Point) -> f64 {
    0.05 * at.max_norm().max(1.0)
}

/// The longest move from `point` that is judged by its two ends.
pub fn stride(point: &Point) -> f64 {
    0.1 * (1.0 + point.max_norm())
}

/// The slope at `point` along the unit vector `direction`: 0 if rounding hides it, NaN if there
/// is none.
pub fn felt_slope(objective: &Objective, point: &Point, direction: &Point) -> f64 {
    let (value, gradient) = objective.value_and_gradient(point);
    if !(value.is_finite() && gradient.is_finite()) {
        return f64::NAN;
    }
    let rounding = slope_noise(objective, point, &gradient);
    let noise = absolute_dot(&rounding, direction) + TILT * absolute_dot(&gradient, direction);
    let slope = gradient.dot(direction);
    if slope.abs() <= noise + UNDERFLOW { 0.0 } else { slope }
}
