//! The largest eigenvalue of the small matrix that Lanczos's method builds.

use crate::vector::{largest_size, normalise};

/// Symmetric, and not zero.
#[derive(Default)]
pub struct Tridiagonal {
    pub diagonal: Vec<f64>,
    /// The entry to the right of each on the diagonal. The last is outside the matrix, and is the
    /// only one that may be 0. None is negative.
    pub beside: Vec<f64>,
}

impl Tridiagonal {
    /// No eigenvalue is larger in size than three times this.
    pub fn size(&self) -> f64 {
        largest_size(&self.diagonal).max(largest_size(&self.beside))
    }

    /// The pivots of xI − T, as long as they are positive. They all are if x is above every eigenvalue.
    fn pivots(&self, x: f64, pivots: &mut Vec<f64>) -> bool {
        let mut taken = 0.0;
        pivots.clear();
        for (diagonal, beside) in self.diagonal.iter().zip(&self.beside) {
            let pivot = x - diagonal - taken;
            if pivot <= 0.0 {
                return false;
            }
            pivots.push(pivot);
            taken = beside / pivot * beside;
        }
        true
    }

    /// By bisection, to rounding error and from above.
    pub fn largest_eigenvalue(&self) -> f64 {
        let (size, mut pivots) = (self.size(), Vec::with_capacity(self.diagonal.len()));
        let (mut low, mut high) = (-size, 4.0 * size);
        for _ in 0..f64::MANTISSA_DIGITS + 4 {
            let middle = 0.5 * low + 0.5 * high;
            *if self.pivots(middle, &mut pivots) { &mut high } else { &mut low } = middle;
        }
        high
    }

    /// The unit eigenvector for that `eigenvalue`, by inverse iteration. Its entries are positive
    /// (Perron), so a start of ones cannot miss it.
    pub fn eigenvector(&self, eigenvalue: f64) -> Vec<f64> {
        let (size, mut pivots) = (self.size(), Vec::new());
        self.pivots(eigenvalue + f64::EPSILON * size, &mut pivots);
        let mut vector = vec![1.0; pivots.len()];
        for _ in 0..3 {
            for row in 1..vector.len() {
                vector[row] += self.beside[row - 1] / pivots[row - 1] * vector[row - 1];
            }
            let mut next = 0.0;
            for row in (0..vector.len()).rev() {
                next = (vector[row] + self.beside[row] / size * next) / (pivots[row] / size);
                vector[row] = next;
            }
            normalise(&mut vector);
        }
        vector
    }

    /// At most this share of the start's squared length lies on eigenvalues of the whole operator
    /// beyond `x`, which is above those of T. It is 1/Σpⱼ(x)², for the orthonormal polynomials pⱼ
    /// that T's recurrence defines (Chebyshev, Markov and Stieltjes).
    pub fn share_beyond(&self, x: f64) -> f64 {
        let (mut pivots, mut polynomial, mut sum) = (Vec::new(), 1.0, 1.0);
        self.pivots(x, &mut pivots);
        for (pivot, beside) in pivots.iter().zip(&self.beside) {
            polynomial *= pivot / beside;
            sum += polynomial * polynomial;
        }
        1.0 / sum
    }
}
