//! Evidence that no hard margin exists: a point of the feature space that is in both classes' hulls.

use super::model::carriers;
use super::problem::Problem;
use super::{Examples, Kernel};
use math::geometry::precise::Precise;
use math::order;

/// Hulls meet if their distance, as a share of their points' size, is within the root of this.
const TOUCHING: f64 = 1e-26;
/// The check takes the cube of its number of points, in arithmetic of 32 digits.
const MOST_POINTS: usize = 400;

/// Whether one point is in both classes. Only that defeats a Gaussian, whose Gram matrix on
/// distinct points is positive definite.
pub fn has_contradiction(examples: &Examples) -> bool {
    let mut indices = Vec::from_iter(0..examples.count());
    for feature in 0..examples.features() {
        // Adding zero turns −0 into 0.
        indices = order::sorted_by(&indices, &|&index| examples.row(index)[feature] + 0.0);
    }
    indices.windows(2).any(|pair| {
        examples.label(pair[0]) != examples.label(pair[1])
            && examples.row(pair[0]) == examples.row(pair[1])
    })
}

/// Examples and a kernel with the same boundaries as a polynomial problem's, but of moderate size
/// where the `weights` are. With an offset those are all polynomials up to the degree, whatever the
/// features' origin and units. Without one, only the units are free.
pub fn standardised(problem: &Problem, weights: &[f64]) -> (Examples, Kernel) {
    let (examples, (degree, _, offset)) = (&problem.examples, problem.kernel.settings());
    let can_shift = offset > 0.0 || degree == 1;
    let centre = if can_shift { examples.mean(weights) } else { vec![0.0; examples.features()] };
    let (gamma, offset) = (1.0 / centre.len() as f64, f64::from(can_shift));
    (examples.rescaled(&centre, weights), Kernel::Polynomial { degree, gamma, offset })
}

/// Whether weights that have run away point to a place where the hulls meet.
///
/// There Σβᵢφ(xᵢ) = 0 with each βᵢ of its label's sign. The solver's weights come near that only to
/// within their rounding, so they are first corrected.
pub fn hulls_meet(problem: &Problem, weights: &[f64]) -> bool {
    let heaviest_first = order::sorted_by(&carriers(weights), &|&index| -weights[index].abs());
    if !(2..=MOST_POINTS).contains(&heaviest_first.len()) {
        return false;
    }
    let ((examples, kernel), of) = (standardised(problem, weights), Precise::of);
    let (degree, gamma, offset) = kernel.settings();
    // The added 1 is a constant feature, so that the weights of a null vector sum to zero.
    let value = |i: usize, j: usize| {
        let terms = examples.row(i).iter().zip(examples.row(j));
        let base =
            of(gamma) * terms.fold(of(0.0), |sum, (&x, &z)| sum + of(x) * of(z)) + of(offset);
        (1..degree).fold(base, |power, _| power * base) + of(1.0)
    };
    let gram: Vec<Vec<Precise>> = (0..heaviest_first.len())
        .map(|row| heaviest_first[..=row].iter().map(|&j| value(heaviest_first[row], j)).collect())
        .collect();
    let heaviest = weights[heaviest_first[0]].abs();
    let rough: Vec<f64> = heaviest_first.iter().map(|&index| weights[index] / heaviest).collect();
    let mut exact = null_vector_near(&gram, &rough);
    for (weight, rough) in exact.iter_mut().zip(rough) {
        if weight.rounded() * rough < 0.0 {
            *weight = of(0.0);
        }
    }
    let (mut square, mut size) = (of(0.0), 0.0);
    for (i, row) in gram.iter().enumerate() {
        let own = exact[i] * exact[i] * row[i];
        square = square + own + of(2.0) * exact[i] * dot(&row[..i], &exact);
        size += own.rounded();
    }
    size > 0.0 && square.rounded() <= TOUCHING * size
}

/// Keeps the `rough` weight of each point that depends on earlier ones, and solves for the others.
/// `gram` is a lower triangle, which is factorised as LDLᵀ.
fn null_vector_near(gram: &[Vec<Precise>], rough: &[f64]) -> Vec<Precise> {
    let zero = Precise::of(0.0);
    let (mut lower, mut pivots): (Vec<Vec<Precise>>, Vec<Precise>) = (Vec::new(), Vec::new());
    for (i, row) in gram.iter().enumerate() {
        let (mut scaled, mut factors) = (Vec::new(), Vec::new());
        for j in 0..i {
            scaled.push(row[j] - dot(&scaled, &lower[j]));
            factors.push(if pivots[j] == zero { zero } else { scaled[j] / pivots[j] });
        }
        let pivot = row[i] - dot(&scaled, &factors);
        pivots.push(if pivot.rounded() > TOUCHING * row[i].rounded() { pivot } else { zero });
        lower.push(factors);
    }
    let mut weights = vec![zero; gram.len()];
    for i in (0..gram.len()).rev() {
        if pivots[i] == zero {
            weights[i] = Precise::of(rough[i]);
        }
        for j in 0..i {
            weights[j] = weights[j] - lower[i][j] * weights[i];
        }
    }
    weights
}

fn dot(left: &[Precise], right: &[Precise]) -> Precise {
    left.iter().zip(right).fold(Precise::of(0.0), |sum, (&left, &right)| sum + left * right)
}
