//! The eigenvalues of a Hessian, and the second-derivative test that reads them.
//!
//! Along a unit eigenvector v the objective curves by λ = vᵀHv. At a stationary point, all λ > 0
//! make a minimum, all λ < 0 a maximum, both signs a saddle, and otherwise the test is undecided.

use crate::formula::Objective;
use crate::geometry::Point;

/// Jacobi's method converges quadratically, and needs under ten sweeps at this size.
const MAX_SWEEPS: usize = 30;

/// A sum that cancels to under this share of its terms is rounding error.
const CANCELLED: f64 = 64.0 * f64::EPSILON;

#[derive(Clone, Debug, PartialEq)]
pub struct Curvature {
    /// Ascending.
    pub eigenvalues: Point,
    /// Of unit length, in the same order, each with its first large coordinate positive.
    pub eigenvectors: Vec<Point>,
}

impl Curvature {
    /// Decomposes a symmetric matrix given by rows. `None` if it is not finite.
    pub fn of(hessian: &[Point]) -> Option<Self> {
        Self::measured(hessian, &|v| rayleigh_quotient(hessian, v))
    }

    /// As [`Self::of`] the Hessian at `point`, but on a quadratic it also finds eigenvalues too
    /// small to survive the rounding of that matrix.
    pub fn at(objective: &Objective, point: &Point) -> Option<Self> {
        let hessian = objective.hessian(point);
        Self::measured(&hessian, &|v| {
            let lambda = rayleigh_quotient(&hessian, v);
            let terms = absolute_curvature(&hessian, v);
            let cancels = lambda.abs() < 1e-6 * terms && objective.is_quadratic();
            cancels.then(|| from_values(objective, v, terms)).flatten().unwrap_or(lambda)
        })
    }

    fn measured(hessian: &[Point], along: &dyn Fn(&Point) -> f64) -> Option<Self> {
        if !hessian.iter().all(Point::is_finite) {
            return None;
        }
        let mut eigenvectors = eigenvectors_of(hessian);
        let mut eigenvalues: Point = eigenvectors.iter().map(along).collect();
        for next in 1..hessian.len() {
            for place in (0..next).rev() {
                if eigenvalues[place] > eigenvalues[place + 1] {
                    eigenvalues.swap(place, place + 1);
                    eigenvectors.swap(place, place + 1);
                }
            }
        }
        eigenvalues.is_finite().then_some(Self { eigenvalues, eigenvectors })
    }

    /// The largest absolute eigenvalue: the smoothness constant β of a quadratic.
    pub fn beta(&self) -> f64 {
        self.eigenvalues.max_norm()
    }
}

/// The product Hv.
pub(crate) fn apply(matrix: &[Point], vector: &Point) -> Point {
    matrix.iter().map(|row| row.dot(vector)).collect()
}

/// Σ|aᵢbᵢ|: the size of a dot product before it cancels.
pub(crate) fn absolute_dot(a: &Point, b: &Point) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| (a * b).abs()).sum()
}

/// Σ|vᵢHᵢⱼvⱼ|: the size of the curvature vᵀHv before it cancels.
fn absolute_curvature(hessian: &[Point], v: &Point) -> f64 {
    absolute_dot(&hessian.iter().map(|row| absolute_dot(row, v)).collect(), v)
}

pub(crate) fn identity(n: usize) -> Vec<Point> {
    (0..n).map(|i| (0..n).map(|j| f64::from(i == j)).collect()).collect()
}

/// Jacobi's method: rotate each pair of axes until the entry that couples them is zero. Unlike
/// QR iteration it keeps the tiny coordinates of an eigenvector accurate when the variables have
/// very different scales, as the slope and intercept of a line through large inputs do.
fn eigenvectors_of(hessian: &[Point]) -> Vec<Point> {
    let n = hessian.len();
    let (mut matrix, mut vectors) = (hessian.to_vec(), identity(n));
    for _ in 0..MAX_SWEEPS {
        let mut diagonal = true;
        for q in 1..n {
            for p in 0..q {
                let (first, second, coupling) = (matrix[p][p], matrix[q][q], matrix[p][q]);
                if coupling.abs() <= 0.1 * f64::EPSILON * first.abs().min(second.abs()) {
                    continue;
                }
                diagonal = false;
                let cotangent = (0.5 * second - 0.5 * first) / coupling;
                let tangent = cotangent.signum() / (cotangent.abs() + cotangent.hypot(1.0));
                let cosine = (1.0 + tangent * tangent).sqrt().recip();
                for rows in [&mut matrix, &mut vectors] {
                    let (a, b) = (rows[p] * cosine, rows[q] * cosine);
                    (rows[p], rows[q]) = (a - b * tangent, b + a * tangent);
                }
                (matrix[p][p], matrix[p][q]) = (first - tangent * coupling, 0.0);
                (matrix[q][p], matrix[q][q]) = (0.0, second + tangent * coupling);
                let rotated = [matrix[p], matrix[q]];
                for (k, row) in matrix.iter_mut().enumerate() {
                    (row[p], row[q]) = (rotated[0][k], rotated[1][k]);
                }
            }
        }
        if diagonal {
            break;
        }
    }
    for vector in &mut vectors {
        let large = 0.5 * vector.max_norm();
        let sign = vector.iter().find(|x| x.abs() > large).map_or(1.0, |x| x.signum());
        // Adding 0 turns −0 into 0.
        *vector = vector.iter().map(|x| x * sign + 0.0).collect();
    }
    vectors
}

/// vᵀHv / vᵀv, or 0 if that is only rounding error.
fn rayleigh_quotient(hessian: &[Point], v: &Point) -> f64 {
    let quotient = v.dot(&apply(hessian, v)) / v.dot(v);
    if quotient.abs() < CANCELLED * absolute_curvature(hessian, v) { 0.0 } else { quotient }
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
        let Some(curvature) = Curvature::at(objective, point) else {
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
            let slope = gradient.dot(v).abs() + absolute_dot(&rounding.gradient, v);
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

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn curvature(rows: [[f64; 2]; 2]) -> Option<Curvature> {
        Curvature::of(&rows.map(|row| Point::new(&row)))
    }

    #[test]
    fn the_lessons_saddle_has_its_directions() {
        let saddle = curvature([[2.0, 4.0], [4.0, 2.0]]).unwrap();
        let unit = 0.5_f64.sqrt();
        assert!((saddle.eigenvalues - Point::new(&[-2.0, 6.0])).norm() < 1e-14);
        assert!((saddle.eigenvectors[0] - Point::new(&[unit, -unit])).norm() < 1e-15);
        assert!((saddle.eigenvectors[1] - Point::new(&[unit, unit])).norm() < 1e-15);
    }

    #[test]
    fn beta_is_the_largest_absolute_eigenvalue() {
        assert_eq!(curvature([[-5.0, 0.0], [0.0, 2.0]]).unwrap().beta(), 5.0);
    }

    #[test]
    fn a_singular_matrix_has_an_eigenvalue_of_exactly_zero() {
        let valley = curvature([[0.01, 0.03], [0.03, 0.09]]).unwrap();
        assert_eq!(valley.eigenvalues[0], 0.0);
    }

    #[test]
    fn a_matrix_that_is_not_finite_has_no_curvature() {
        assert_eq!(curvature([[f64::NAN, 0.0], [0.0, 1.0]]), None);
    }

    #[test]
    fn the_test_at_a_point_ignores_scale_and_sees_through_flat_minima() {
        for (formula, at, kind) in [
            ("1e-13(u^2 + 4uv + v^2)", &[0.0, 0.0][..], PointKind::Saddle),
            ("1e-20 cos(x)", &[0.0], PointKind::Maximum),
            ("x^4 + 1e-12 x^2", &[0.0], PointKind::Minimum),
            ("x^4", &[1e-9], PointKind::Undecided),
            ("x^2 + y^4", &[0.0, 1e-5], PointKind::Undecided),
            ("abs(x) + x^2", &[0.0], PointKind::Undecided),
        ] {
            let objective = Objective::parse(formula, None).unwrap();
            assert_eq!(PointKind::at(&objective, &Point::new(at)), kind, "{formula}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn eigenpairs_are_orthonormal_ascending_and_satisfy_their_equation(
            n in 1..=8_usize,
            entries in prop::collection::vec(-4..=4_i32, 64),
            exponent in -200..200_i32,
        ) {
            let scale = 10_f64.powi(exponent);
            let entry = |i: usize, j: usize| scale * f64::from(entries[8 * i.min(j) + i.max(j)]);
            let rows: Vec<Point> = (0..n).map(|i| (0..n).map(|j| entry(i, j)).collect()).collect();
            let Curvature { eigenvalues, eigenvectors } = Curvature::of(&rows).unwrap();
            prop_assert!(eigenvalues.is_sorted());
            for ((v, &lambda), axis) in eigenvectors.iter().zip(eigenvalues.iter()).zip(identity(n)) {
                prop_assert!((apply(&rows, v) - *v * lambda).norm() <= 1e-13 * scale);
                prop_assert!((apply(&eigenvectors, v) - axis).norm() <= 1e-14);
            }
        }
    }
}
