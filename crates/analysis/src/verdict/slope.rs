//! Which computed slopes can be believed, and where a formula may hide one between two samples.

use formula::Objective;
use math::{eigen::absolute_dot, geometry::Point};

/// Below this a slope has lost digits to underflow.
pub const UNDERFLOW: f64 = 1e-300;
/// The error of a computed eigenvector whose eigenvalue is well apart from the rest.
pub const TILT: f64 = 16.0 * f64::EPSILON;
/// The changes of sign that are examined along one way. A sine has no end of them.
const MOST_CROSSINGS: usize = 8;
/// Distances from a change of sign, as shares of the stretch on which it lies.
const BESIDE: [f64; 10] = [1e-8, 1e-6, 1e-5, 1e-4, 5e-4, 2e-3, 7e-3, 0.02, 0.06, 0.15];
/// A stretch shorter than this share of a [`short_move`] hides nothing that could be drawn.
const TOO_SHORT_TO_HIDE: f64 = 1e-4;

/// The longest move from `point` that is judged by its two ends.
pub fn short_move(point: &Point) -> f64 {
    0.1 * (1.0 + point.max_norm())
}

/// The rounding error in the `gradient` at `point`. Within rounding of a kink the bound covers
/// the whole jump in slope, but descent does take a full step, so it is read just beside.
pub fn slope_noise(objective: &Objective, point: &Point, gradient: &Point) -> Point {
    let noise = objective.rounding(point).gradient;
    if !objective.has_kinks() || noise.max_norm() <= 1e-9 * gradient.max_norm() {
        return noise;
    }
    let other = objective
        .rounding(&(*point + oblique_direction(point) * (1e-11 * point.max_norm())))
        .gradient;
    noise.iter().zip(other.iter()).map(|(here, there)| here.min(*there)).collect()
}

pub fn unit(vector: Point) -> Point {
    vector * vector.norm().recip()
}

/// A direction from `point` that lies along no axis or diagonal.
pub fn oblique_direction(point: &Point) -> Point {
    (1..=point.len()).map(|i| (i as f64).sin()).collect()
}

/// The slope at `point` along the unit vector `way`: 0 if rounding hides it, NaN if there is none.
pub fn felt_slope(objective: &Objective, point: &Point, way: &Point) -> f64 {
    let (value, gradient) = objective.value_and_gradient(point);
    if !(value.is_finite() && gradient.is_finite()) {
        return f64::NAN;
    }
    let rounding = slope_noise(objective, point, &gradient);
    let noise = absolute_dot(&rounding, way) + TILT * absolute_dot(&gradient, way);
    if gradient.dot(way).abs() <= noise + UNDERFLOW { 0.0 } else { gradient.dot(way) }
}

/// Whether the slope between `from` and `to` is anywhere far from those at both ends.
pub fn hides_a_feature(objective: &Objective, from: Point, to: Point) -> bool {
    if (to - from).norm() < TOO_SHORT_TO_HIDE * short_move(&from) {
        return false;
    }
    let suspects = suspects(objective, &[from, to]);
    !suspects.is_empty() && {
        let (first, last) = (objective.gradient(&from), objective.gradient(&to));
        let middle = (first + last) * 0.5;
        let allowed = 0.5 * middle.norm() + (last - first).norm();
        suspects.iter().any(|at| (objective.gradient(at) - middle).norm() > allowed)
    }
}

/// Where to look for a narrow well between the points of `way`. A formula gives it away: the well
/// −e^(−25(x − 20)²) is where its part x − 20 changes sign. A polynomial cannot change abruptly.
pub fn suspects(objective: &Objective, way: &[Point]) -> Vec<Point> {
    let (mut suspects, mut crossings) = (Vec::new(), 0);
    let Some(first) = way.first().filter(|_| objective.degree().is_none()) else { return suspects };
    let mut signs = objective.signs_of_parts(first);
    for ends in way.windows(2) {
        let at = |share: f64| ends[0] + (ends[1] - ends[0]) * share;
        let (mut near, signs_at_end) = (0.0, objective.signs_of_parts(&ends[1]));
        while signs != signs_at_end && near < 1.0 && crossings < MOST_CROSSINGS {
            let mut far = 1.0;
            while far - near > 0.1 * BESIDE[0] {
                let middle = 0.5 * (near + far);
                let is_before = objective.signs_of_parts(&at(middle)) == signs;
                *(if is_before { &mut near } else { &mut far }) = middle;
            }
            let shares = BESIDE.iter().flat_map(|by| [far - by, far + by]);
            suspects.extend(shares.filter(|share| (0.0..=1.0).contains(share)).map(at));
            (near, signs, crossings) = (far, objective.signs_of_parts(&at(far)), crossings + 1);
        }
        signs = signs_at_end;
    }
    suspects
}
