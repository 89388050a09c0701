//! Points laid out so that the kernel between one point and all of them is quick and precise.
//!
//! The weights sum to zero, so adding f(x) + f(z) to K(x, z) changes only b. That freedom removes
//! the large part that all values share, before it can cost digits. A Gaussian becomes K − 1. A
//! polynomial becomes K(x, z) − K(x, m) − K(m, z) + K(m, m), for the examples' mean m.

use super::lanes::{Lanes, Vector, WIDTH};
use super::problem::Problem;

#[derive(Clone, Debug)]
pub struct Points {
    problem: Problem,
    /// For each block of points, each of their features. A polynomial's are measured from m.
    coordinates: Vector,
    /// γm·(x − m) for each point.
    leans: Vector,
}

impl Points {
    pub fn new(problem: &Problem, indices: &[usize]) -> Self {
        let features = problem.examples.features();
        let mut leans = Vector::zeros(indices.len());
        let mut coordinates = Vector::zeros(leans.len() * features);
        for (place, &index) in indices.iter().enumerate() {
            let (row, first) = (problem.examples.row(index), place / WIDTH * features);
            repeat!(feature in features => {
                coordinates[(first + feature) * WIDTH + place % WIDTH] =
                    row[feature] - problem.centre[feature];
            });
            leans[place] = problem.lean(row);
        }
        Self { problem: problem.clone(), coordinates, leans }
    }

    /// The work of one row, in multiplications and additions.
    pub fn row_work(&self) -> usize {
        let kernel = self.problem.kernel;
        let finish = if kernel.is_gaussian() { 8 } else { 3 * kernel.settings().0 as usize };
        self.leans.len() * (self.problem.examples.features() + finish)
    }

    /// The shifted kernel between `x` and each point.
    pub fn row(&self, x: &[f64]) -> Vector {
        if self.problem.kernel.is_gaussian() {
            return self.gaussian(x);
        }
        let (degree, gamma, _) = self.problem.kernel.settings();
        let from_centre: Vec<f64> =
            x.iter().zip(&*self.problem.centre).map(|(x, m)| x - m).collect();
        let mut row = self.dots(&from_centre);
        let [base, lean, gamma] =
            [self.problem.base(), self.problem.lean(x), gamma].map(Lanes::all);
        repeat!(block in row.blocks() => {
            let (other_lean, dot) = (self.leans.block(block), gamma * row.block(block));
            row.set_block(block, second_difference(degree, base, lean, other_lean, dot));
        });
        row
    }

    /// The dot product of `w` with each point.
    pub fn dots(&self, w: &[f64]) -> Vector {
        let mut row = self.leans.clone();
        repeat!(block in row.blocks() => {
            let mut dot = Lanes::all(0.0);
            repeat!(feature in w.len() => {
                dot = dot + self.coordinates.block(block * w.len() + feature) * Lanes::all(w[feature]);
            });
            row.set_block(block, dot);
        });
        row
    }

    fn gaussian(&self, x: &[f64]) -> Vector {
        let mut row = self.leans.clone();
        repeat!(block in row.blocks() => {
            let mut square = Lanes::all(0.0);
            repeat!(feature in x.len() => {
                let step = self.coordinates.block(block * x.len() + feature) - Lanes::all(x[feature]);
                square = square + step * step;
            });
            row.set_block(block, square);
        });
        row.exp_m1(-self.problem.kernel.settings().1);
        row
    }
}

/// (s + p + q + t)ⁿ − (s + p)ⁿ − (s + q)ⁿ + sⁿ, by a recurrence that never subtracts the powers.
#[inline(always)]
pub fn second_difference(n: u32, s: Lanes, p: Lanes, q: Lanes, t: Lanes) -> Lanes {
    // After k turns these are sᵏ, (s + p)ᵏ − sᵏ, (s + q)ᵏ − sᵏ and the answer for k.
    let (mut power, mut along_p, mut along_q, mut both) = (s, p, q, t);
    repeat!(turn in n - 1 => {
        both = both * (s + p + q + t) + power * t + along_p * (q + t) + along_q * (p + t);
        along_p = along_p * (s + p) + power * p;
        along_q = along_q * (s + q) + power * q;
        power = power * s;
    });
    both
}
