//! The direction H⁻¹∇J of Newton's method.

use super::arithmetic::{Arithmetic, Doubles};
use math::eigen::Curvature;
use math::geometry::Point;
use math::loss::Loss;

/// Turns the gradient in `slopes` into H⁻¹∇J, which is not finite where H is singular or undefined.
pub fn solve_newton(loss: &dyn Loss, at: &[f64], slopes: &mut [f64]) {
    match loss.hessian(at).as_deref() {
        Some([only]) => newton_direction(&mut Doubles, only, slopes),
        Some([first, second]) => {
            newton_direction(&mut Doubles, &[first[0], second[0], second[1]], slopes);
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

/// The same by Cramer's rule, in any arithmetic.
///
/// `hessian` is the lower triangle by rows: H₁₁, or H₁₁, H₂₁, H₂₂. Panics on more than two
/// variables, where a solution needs comparisons to choose its pivots.
pub fn newton_direction<A: Arithmetic>(
    on: &mut A,
    hessian: &[A::Number],
    slopes: &mut [A::Number],
) {
    match (hessian, slopes) {
        (&[curvature], [slope]) => *slope = on.div(*slope, curvature),
        (&[a, b, c], [x, y]) => {
            let (diagonal, coupling) = (on.mul(a, c), on.mul(b, b));
            let determinant = on.sub(diagonal, coupling);
            // Adding 16ac and taking it away again turns a determinant that is only rounding
            // error into exactly 0.
            let sixteen = on.constant(16.0);
            let ballast = on.mul(sixteen, diagonal);
            let loaded = on.add(determinant, ballast);
            let determinant = on.sub(loaded, ballast);
            [*x, *y] = [(c, *x, *y), (a, *y, *x)].map(|(curvature, own, other)| {
                let (direct, crossed) = (on.mul(curvature, own), on.mul(b, other));
                let numerator = on.sub(direct, crossed);
                on.div(numerator, determinant)
            });
        }
        _ => panic!("Cramer's rule is written for one or two variables"),
    }
}
