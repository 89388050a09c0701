//! The direction H⁻¹∇J of Newton's method.

use super::number::Number;
use math::eigen::Curvature;
use math::geometry::Point;
use math::loss::Loss;

/// Turns the gradient in `slopes` into H⁻¹∇J, which is not finite where H is singular or undefined.
pub fn solve_newton(loss: &dyn Loss, at: &[f64], slopes: &mut [f64]) {
    match loss.hessian(at).as_deref() {
        Some([only]) => newton_direction(only, slopes),
        Some([first, second]) => {
            newton_direction(&[first[0], second[0], second[1]], slopes);
        }
        hessian => {
            let Some(curvature) = hessian.and_then(Curvature::of) else {
                return slopes.fill(f64::NAN);
            };
            let (gradient, mut sum) = (Point::new(slopes), Point::zero(at.len()));
            for (v, lambda) in curvature.eigenvectors.iter().zip(curvature.eigenvalues.iter()) {
                sum = sum + *v * (gradient.dot(v) / lambda);
            }
            slopes.copy_from_slice(&sum);
        }
    }
}

/// The same by Cramer's rule, in any kind of number.
///
/// `hessian` is the lower triangle by rows: H₁₁, or H₁₁, H₂₁, H₂₂. Panics on more than two
/// variables, where a solution needs comparisons to choose its pivots.
pub fn newton_direction<N: Number>(hessian: &[N], slopes: &mut [N]) {
    match (hessian, slopes) {
        (&[curvature], [slope]) => *slope = *slope / curvature,
        (&[a, b, c], [x, y]) => {
            // Adding 16ac and taking it away again turns a determinant that is only rounding
            // error into exactly 0.
            let diagonal = a * c;
            let ballast = diagonal * 16.0;
            let determinant = diagonal - b * b + ballast - ballast;
            (*x, *y) = ((c * *x - b * *y) / determinant, (a * *y - b * *x) / determinant);
        }
        _ => panic!("Cramer's rule is written for one or two variables"),
    }
}
