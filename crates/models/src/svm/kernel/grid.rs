//! The score over a grid in the plane, without a kernel's value for each pixel and support vector.

use super::Model;
use super::lanes::{Lanes, Vector};
use math::geometry::precise::Precise;

impl Model {
    /// The score at each (x, y), with a row of `xs` for each of `ys`. For two features only.
    pub fn score_grid(&self, xs: &[f64], ys: &[f64]) -> Vec<f64> {
        assert_eq!(self.examples().features(), 2);
        let rows = match self.kernel().is_gaussian() {
            true => self.sum_of_bumps(&Vector::of(xs), ys),
            false => self.expanded_polynomial(&Vector::of(xs), ys),
        };
        let mut scores = Vec::with_capacity(xs.len() * ys.len());
        for row in rows {
            scores.extend_from_slice(&row[..xs.len()]);
        }
        scores
    }

    /// A bump is (1 + u(x))(1 + v(y)), so the shifted kernel is (1 + v)u + v.
    fn sum_of_bumps(&self, xs: &Vector, ys: &[f64]) -> Vec<Vector> {
        let profile = |places: &Vector, peak: f64| {
            let mut profile = places.clone();
            repeat!(block in places.blocks() => {
                let step = places.block(block) - Lanes::all(peak);
                profile.set_block(block, step * step);
            });
            profile.exp_m1(-self.kernel().settings().1);
            profile
        };
        let mut rows = vec![Vector::zeros(xs.len()); ys.len()];
        let (ys, mut levels) = (Vector::of(ys), Vector::filled(ys.len(), self.shifted_b));
        for (&index, &weight) in self.carriers.iter().zip(self.weights.iter()) {
            let peak = self.examples().row(index);
            let (u, v) = (profile(xs, peak[0]), profile(&ys, peak[1]));
            levels.add_multiple(weight, &v);
            repeat!(row in rows.len() => if v[row] > -1.0 {
                rows[row].add_multiple(weight * (1.0 + v[row]), &u);
            });
        }
        let ones = Vector::filled(xs.len(), 1.0);
        repeat!(row in rows.len() => rows[row].add_multiple(levels[row], &ones));
        rows
    }

    /// Horner's rule in x and y, measured from the centre.
    fn expanded_polynomial(&self, xs: &Vector, ys: &[f64]) -> Vec<Vector> {
        let (coefficients, centre) = (self.coefficients(), &self.problem.centre);
        let row = |y: &f64| {
            let mut row = Vector::zeros(xs.len());
            for in_y in coefficients.iter().rev() {
                let term = in_y.iter().rev().fold(0.0, |sum, term| sum * (y - centre[1]) + term);
                repeat!(block in xs.blocks() => {
                    let x = xs.block(block) - Lanes::all(centre[0]);
                    row.set_block(block, row.block(block) * x + Lanes::all(term));
                });
            }
            row
        };
        ys.iter().map(row).collect()
    }

    /// The score's coefficient of (x − m₁)ʲ(y − m₂)ᵏ at `[j][k]`, by the multinomial theorem.
    /// The sums cancel, so they are kept to 32 digits.
    fn coefficients(&self) -> Vec<Vec<f64>> {
        let (degree, gamma, offset) = self.kernel().settings();
        let (degree, centre, of) = (degree as usize, &*self.problem.centre, Precise::of);
        let mut sums: Vec<_> = (0..=degree).map(|j| vec![of(0.0); degree + 1 - j]).collect();
        let mut add = |point: &[f64], weight: Precise| {
            let (x, y) = (of(gamma) * of(point[0]), of(gamma) * of(point[1]));
            let at_centre = x * of(centre[0]) + y * of(centre[1]) + of(offset);
            let [x, y, at_centre] = [x, y, at_centre].map(|base| {
                let mut powers = vec![of(1.0)];
                repeat!(power in degree => powers.push(powers[power] * base));
                powers
            });
            for (j, sums) in sums.iter_mut().enumerate() {
                for (k, sum) in sums.iter_mut().enumerate() {
                    *sum = *sum + weight * x[j] * y[k] * at_centre[degree - j - k];
                }
            }
        };
        let mut total = of(0.0);
        for (&index, &weight) in self.carriers.iter().zip(self.weights.iter()) {
            add(self.examples().row(index), of(weight));
            total = total + of(weight);
        }
        // The weights sum to zero only to within their rounding.
        add(centre, -total);
        let factorial = |n: usize| (1..=n).map(|factor| factor as f64).product::<f64>();
        let ways =
            |j, k| factorial(degree) / (factorial(j) * factorial(k) * factorial(degree - j - k));
        let coefficient = |j: usize, k: usize| match j + k {
            0 => self.shifted_b,
            _ => ways(j, k) * sums[j][k].rounded(),
        };
        (0..=degree).map(|j| (0..=degree - j).map(|k| coefficient(j, k)).collect()).collect()
    }
}
