//! One checked problem: the examples, the kernel and the bounds on the weights.

use super::lanes::Lanes;
use super::points::second_difference;
use super::{Examples, Kernel};
use crate::svm::checks;
use math::geometry::precise::Precise;
use std::rc::Rc;

/// The greatest K(x, x). Sums of such values times squared multipliers stay finite.
const LARGEST_VALUE: f64 = 1e150;

#[derive(Clone, Debug)]
pub struct Problem {
    pub examples: Examples,
    pub kernel: Kernel,
    /// Infinite for the hard margin.
    pub c: f64,
    /// m, from which a polynomial's features are measured. Zero for a Gaussian.
    pub centre: Rc<[f64]>,
    /// The shifted kernel of each point with itself.
    pub diagonal: Rc<[f64]>,
    /// The shifted kernel of points i and j is at most about √(sizeᵢ sizeⱼ).
    pub sizes: Rc<[f64]>,
}

impl Problem {
    pub fn new(examples: &Examples, kernel: Kernel, c: Option<f64>) -> Result<Self, String> {
        checks::price(c)?;
        kernel.check()?;
        let rows = || (0..examples.count()).map(|index| examples.row(index));
        if let Some(index) = rows().position(|row| kernel.value(row, row) > LARGEST_VALUE) {
            return Err(format!(
                "The kernel overflows: at point {} its value is above 10¹⁵⁰. Lower the degree or γ, or rescale the features.",
                index + 1
            ));
        }
        let mean = examples.mean(&vec![1.0; examples.count()]);
        let (degree, gamma, _) = kernel.settings();
        let squares = rows()
            .map(|row| gamma * row.iter().zip(&mean).map(|(x, m)| (x - m) * (x - m)).sum::<f64>());
        let zeros = |count| Rc::from(vec![0.0; count]);
        let mut problem = Self {
            examples: examples.clone(),
            kernel,
            c: c.unwrap_or(f64::INFINITY),
            centre: zeros(mean.len()),
            diagonal: zeros(examples.count()),
            sizes: zeros(0),
        };
        if kernel.is_gaussian() {
            let size = (4.0 * squares.fold(0.0, f64::max)).min(1.0);
            problem.sizes = vec![size; examples.count()].into();
        } else {
            problem.centre = mean.as_slice().into();
            let base = Lanes::all(problem.base());
            let own = rows().zip(squares).map(|(row, square)| {
                let lean = Lanes::all(problem.lean(row));
                second_difference(degree, base, lean, lean, Lanes::all(square)).first().abs()
            });
            problem.diagonal = own.collect::<Vec<_>>().into();
            problem.sizes = problem.diagonal.clone();
        }
        Ok(problem)
    }

    pub fn count(&self) -> usize {
        self.examples.count()
    }

    pub fn is_hard(&self) -> bool {
        self.c == f64::INFINITY
    }

    pub fn is_linear(&self) -> bool {
        !self.kernel.is_gaussian() && self.kernel.settings().0 == 1
    }

    /// Σβᵢ(xᵢ − m), over the points and weights that are listed.
    pub fn weighted_sum(&self, weights: &[(usize, f64)]) -> Vec<f64> {
        let mut sum = vec![0.0; self.centre.len()];
        for &(index, weight) in weights {
            let row = self.examples.row(index);
            repeat!(feature in row.len() => sum[feature] += weight * (row[feature] - self.centre[feature]));
        }
        sum
    }

    /// The least and greatest weight of a point.
    #[inline(always)]
    pub fn range(&self, index: usize) -> [f64; 2] {
        if self.examples.label(index) > 0.0 { [0.0, self.c] } else { [-self.c, 0.0] }
    }

    /// γm·m + offset.
    pub fn base(&self) -> f64 {
        let (_, gamma, offset) = self.kernel.settings();
        gamma * self.centre.iter().map(|m| m * m).sum::<f64>() + offset
    }

    /// γm·(x − m).
    pub fn lean(&self, x: &[f64]) -> f64 {
        self.kernel.settings().1
            * x.iter().zip(&*self.centre).map(|(x, m)| m * (x - m)).sum::<f64>()
    }

    /// K(x, m) − K(m, m), which the shift took from a polynomial.
    pub fn shift(&self, x: &[f64]) -> f64 {
        let [base, zero, lean] = [self.base(), 0.0, self.lean(x)].map(Lanes::all);
        second_difference(self.kernel.settings().0, base, zero, zero, lean).first()
    }

    /// Feasible weights near the `multipliers`, of which any that are missing count as zero.
    pub fn repaired(&self, multipliers: &[f64]) -> Vec<f64> {
        let weight = |index: usize| {
            let usable = multipliers.get(index).filter(|&&a| a < 1e100);
            self.examples.label(index) * usable.map_or(0.0, |a| a.max(0.0).min(self.c))
        };
        let mut weights: Vec<f64> = (0..self.count()).map(weight).collect();
        // Each turn removes the excess but for the rounding of the weights that it began with.
        while let Some(mut excess) = imbalance(&weights) {
            // The heavier class gives way, and its multipliers at C are the last to.
            for spared in [self.c, f64::INFINITY] {
                for weight in weights.iter_mut().filter(|weight| weight.abs() < spared) {
                    if *weight != 0.0 && (*weight > 0.0) == (excess > 0.0) {
                        let taken = if weight.abs() < excess.abs() { *weight } else { excess };
                        (*weight, excess) = (*weight - taken, excess - taken);
                    }
                }
            }
        }
        weights
    }
}

/// The weights' sum, unless it is zero to within their rounding.
pub fn imbalance(weights: &[f64]) -> Option<f64> {
    let (mut sum, mut size) = (Precise::default(), 0.0);
    repeat!(index in weights.len() => {
        sum.accumulate(weights[index]);
        size += weights[index].abs();
    });
    Some(sum.rounded()).filter(|sum| sum.abs() > 1e-13 * size)
}
