//! The eigenvalues of a Hessian. Along a unit eigenvector v the objective curves by λ = vᵀHv.

use crate::geometry::Point;

/// Jacobi's method converges quadratically, and needs under ten sweeps at this size.
const MAX_SWEEPS: usize = 30;

/// A sum that cancels to under this share of its terms is rounding error.
pub const CANCELLED: f64 = 64.0 * f64::EPSILON;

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

    /// As [`Self::of`], with each eigenvalue measured `along` its eigenvector.
    pub fn measured(hessian: &[Point], along: &dyn Fn(&Point) -> f64) -> Option<Self> {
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
pub fn apply(matrix: &[Point], vector: &Point) -> Point {
    matrix.iter().map(|row| row.dot(vector)).collect()
}

/// Σ|aᵢbᵢ|: the size of a dot product before it cancels.
pub fn absolute_dot(a: &Point, b: &Point) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| (a * b).abs()).sum()
}

/// Σ|vᵢHᵢⱼvⱼ|: the size of the curvature vᵀHv before it cancels.
pub fn absolute_curvature(hessian: &[Point], v: &Point) -> f64 {
    absolute_dot(&hessian.iter().map(|row| absolute_dot(row, v)).collect(), v)
}

pub fn identity(n: usize) -> Vec<Point> {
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
pub fn rayleigh_quotient(hessian: &[Point], v: &Point) -> f64 {
    let quotient = v.dot(&apply(hessian, v)) / v.dot(v);
    if quotient.abs() < CANCELLED * absolute_curvature(hessian, v) { 0.0 } else { quotient }
}
