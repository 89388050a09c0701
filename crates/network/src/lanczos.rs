//! The largest eigenvalues of a symmetric operator, by Lanczos's method.
//!
//! One start sees only one direction of a repeated eigenvalue. So each eigenvalue has a search of
//! its own, at right angles to the eigenvectors found before it.

use crate::tridiagonal::Tridiagonal;
use crate::vector::{add_multiple, dot, is_finite, normalise, scale};
use math::eigen::CANCELLED;
use math::order::sorted_by;
use math::random::{Random, Stream};

/// A search goes on until a larger eigenvalue could have escaped it only by having under this
/// share of its due in the start. A random start is that unlucky about as often.
const UNLUCKY: f64 = 1e-5;

/// An eigenvalue under this share of the operator's size is found only as closely as one of that share.
const SMALL: f64 = 1e-4;

/// A search starts again from its best vector when its basis has this many numbers.
const MOST_NUMBERS: usize = 4 << 20;
const MOST_STARTS: usize = 20;

type Eigenpair = (f64, Vec<f64>);

struct Search<'a> {
    multiply: &'a mut dyn FnMut(&[f64], &mut [f64]),
    tolerance: f64,
    /// The eigenvectors found, and during a search its orthonormal basis after them.
    vectors: Vec<Vec<f64>>,
    /// Of the operator, as far as it has been seen.
    size: f64,
}

/// See [`NetworkLoss::sharpness`](crate::NetworkLoss::sharpness).
pub fn largest(
    multiply: &mut dyn FnMut(&[f64], &mut [f64]),
    dimension: usize,
    count: usize,
    guess: Option<&[f64]>,
    tolerance: f64,
) -> Option<Vec<Eigenpair>> {
    let mut search = Search { multiply, tolerance, vectors: Vec::new(), size: 0.0 };
    let mut guess = guess.filter(|it| it.len() == dimension && is_finite(it)).map(<[f64]>::to_vec);
    let (mut random, mut values) = (Random::new(0, Stream::Directions), Vec::new());
    for _ in 0..count.min(dimension) {
        let mut vector: Vec<f64> = (0..dimension).map(|_| random.uniform() - 0.5).collect();
        // A guess may be exactly the eigenvector of what is now the second eigenvalue, so it is
        // never more than half of the start.
        if let Some(mut guess) = guess.take() {
            normalise(&mut vector);
            normalise(&mut guess);
            let side = dot(&vector, &guess).signum();
            scale(&mut vector, side);
            add_multiple(&mut vector, 1.0, &guess);
        }
        let (value, vector) = search.settle(vector)?;
        values.push(value);
        search.vectors.push(vector);
    }
    let cleaned = |value: f64| if value.abs() <= CANCELLED * search.size { 0.0 } else { value };
    let pairs: Vec<Eigenpair> = values.into_iter().map(cleaned).zip(search.vectors).collect();
    Some(sorted_by(&pairs, &|pair| -pair.0))
}

impl Search<'_> {
    /// None if the starts run out, since the best value so far is only a lower bound.
    fn settle(&mut self, mut start: Vec<f64>) -> Option<Eigenpair> {
        for _ in 0..MOST_STARTS {
            match self.from(start)? {
                (pair, true) => return Some(pair),
                ((_, best), false) => start = best,
            }
        }
        None
    }

    /// The best eigenpair in the span of v, Hv, H²v, …, and whether it is good enough.
    fn from(&mut self, mut next: Vec<f64>) -> Option<(Eigenpair, bool)> {
        let (dimension, found) = (next.len(), self.vectors.len());
        let mut matrix = Tridiagonal::default();
        self.orthonormalise(&mut next);
        loop {
            let vector = std::mem::replace(&mut next, vec![0.0; dimension]);
            (self.multiply)(&vector, &mut next);
            let along = dot(&vector, &next);
            self.vectors.push(vector);
            let rest = self.orthonormalise(&mut next);
            if !(4.0 * (along.abs() + rest)).is_finite() || !is_finite(&next) {
                return None;
            }
            matrix.diagonal.push(along);
            matrix.beside.push(rest);
            self.size = self.size.max(along.abs()).max(rest);
            let is_spanned = self.vectors.len() == dimension || rest <= f64::EPSILON * self.size;
            if is_spanned && matrix.diagonal.len() == 1 {
                return Some(((along, self.vectors.pop()?), true));
            }

            let value = matrix.largest_eigenvalue();
            let mix = matrix.eigenvector(value);
            let error =
                (self.tolerance * value.abs().max(SMALL * self.size)).max(CANCELLED * self.size);
            // A small residual ‖Hv − λv‖ shows that λ is an eigenvalue, but not that it is the largest.
            let is_found = is_spanned
                || rest * mix.last()? <= error
                    && matrix.share_beyond(value + error) * dimension as f64 <= UNLUCKY * UNLUCKY;
            if is_found || matrix.diagonal.len() * dimension >= MOST_NUMBERS {
                next.fill(0.0);
                for (vector, share) in self.vectors.drain(found..).zip(mix) {
                    add_multiple(&mut next, share, &vector);
                }
                return Some(((value, next), is_found));
            }
        }
    }

    /// Makes a unit vector at right angles to all that are kept, and gives the length of that part
    /// of it. The second round removes the rounding of the first.
    fn orthonormalise(&self, vector: &mut [f64]) -> f64 {
        let mut length = 1.0;
        for _ in 0..2 {
            for other in self.vectors.iter().rev() {
                add_multiple(vector, -dot(vector, other), other);
            }
            length *= normalise(vector);
        }
        length
    }
}
