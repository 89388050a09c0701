//! Points of the feature space, in coordinates where the first is the origin and the k-th needs k.
//!
//! Those coordinates are the Cholesky factor of the dual's curvature along moves that keep the
//! weights' sum. Each point is lifted by a rounding's worth in a direction of its own. So the
//! factor exists even for a singular Gram matrix, and where the dual is flat Newton's step is merely
//! very long: a bound cuts it short.

use super::lanes::Vector;
use super::pairs::{FLATTEST, TINY};
use super::working_set::WorkingSet;

#[derive(Default)]
pub struct Simplex {
    /// Places in the working set.
    pub corners: Vec<usize>,
    /// The coordinates of each corner.
    rows: Vec<Vector>,
}

impl Simplex {
    /// The rows of the first corner and the new one must be loaded.
    pub fn add(&mut self, place: usize, set: &WorkingSet) {
        let count = self.corners.len();
        let mut row = Vector::zeros(count);
        if let Some(&origin) = self.corners.first() {
            let (own, base) = (&*set.rows[place], &*set.rows[origin]);
            let dot = |other: usize| (own[other] - base[other]) - (own[origin] - base[origin]);
            self.solve_lower(&mut row, &|corner| dot(self.corners[corner]));
            let lift = FLATTEST * (set.sizes[place] + set.sizes[origin]) + TINY;
            row[count - 1] = ((dot(place) - row.dot(&row)).max(0.0) + lift).sqrt();
        }
        self.corners.push(place);
        self.rows.push(row);
    }

    pub fn remove(&mut self, corner: usize) {
        self.corners.remove(corner);
        self.rows.remove(corner);
        if corner == 0 && !self.rows.is_empty() {
            let new_origin = std::mem::take(&mut self.rows[0])[0];
            self.rows[1..].iter_mut().for_each(|row| row[0] -= new_origin);
        }
        // Each later corner has one coordinate too many. A rotation of two axes clears it.
        let first = corner.max(1);
        let mut rotations: Vec<[f64; 2]> = Vec::new();
        for (later, row) in self.rows.iter_mut().enumerate().skip(first) {
            let (values, turns) = (&mut row[first - 1..=later], rotations.as_slice());
            let mut carried = values[0];
            repeat!(axis in turns.len() => {
                let ([cos, sin], next) = (turns[axis], values[axis + 1]);
                (values[axis], carried) = (cos * carried + sin * next, cos * next - sin * carried);
            });
            let last = values[turns.len() + 1];
            let length = (carried * carried + last * last).sqrt();
            (values[turns.len()], values[turns.len() + 1]) = (length, 0.0);
            rotations.push([carried / length, last / length]);
            row.shorten(later);
        }
    }

    /// The changes in the corners' weights that make their `residuals` equal. They sum to zero.
    pub fn newton_step(&self, residuals: &[f64]) -> Vec<f64> {
        let count = self.corners.len();
        let (mut partial, mut step) = (Vector::zeros(count), vec![0.0; count]);
        self.solve_lower(&mut partial, &|corner| residuals[corner] - residuals[0]);
        for corner in (1..count).rev() {
            step[corner] = partial[corner - 1] / self.rows[corner][corner - 1];
            partial.add_multiple(-step[corner], &self.rows[corner]);
            step[0] -= step[corner];
        }
        step
    }

    /// Makes `point`, which starts at zero, have the dot product `wanted` with each corner.
    fn solve_lower(&self, point: &mut Vector, wanted: &dyn Fn(usize) -> f64) {
        for (corner, row) in self.rows.iter().enumerate().skip(1) {
            point[corner - 1] = (wanted(corner) - point.dot(row)) / row[corner - 1];
        }
    }
}
