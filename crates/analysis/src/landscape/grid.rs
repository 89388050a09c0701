//! An objective of two variables, sampled at the corners of a grid of cells.

use super::samples;
use formula::Objective;
use math::geometry::{Range, Xy, xy};

pub const MAX_CELLS_A_SIDE: usize = 4096;

pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    /// `columns + 1` values a row, from the lowest y. Not finite where there is nothing to draw.
    pub values: Vec<f64>,
    /// The indices of the lowest and the highest finite value.
    pub extremes: Option<[usize; 2]>,
    xs: Vec<f64>,
    ys: Vec<f64>,
}

impl Grid {
    pub fn sample(objective: &Objective, window: [Range; 2], cells: [usize; 2]) -> Self {
        Self::of(|xs, ys| objective.values_on_grid(xs, ys), window, cells)
    }

    /// Of any function that gives its values row by row, for lists of x and of y.
    pub fn of(
        values: impl Fn(&[f64], &[f64]) -> Vec<f64>,
        window: [Range; 2],
        [columns, rows]: [usize; 2],
    ) -> Self {
        let even = |range: Range, cells: usize| {
            (0..=cells).map(|edge| range.at(edge as f64 / cells as f64)).collect()
        };
        let (xs, ys): (Vec<f64>, Vec<f64>) = (even(window[0], columns), even(window[1], rows));
        let values = values(&xs, &ys);
        Self { columns, rows, extremes: samples::extremes(&values), values, xs, ys }
    }

    /// Where `values[index]` was taken.
    #[inline]
    pub fn corner(&self, index: usize) -> Xy {
        xy(self.xs[index % self.xs.len()], self.ys[index / self.xs.len()])
    }

    /// A bound on the rounding error of `values[index]`.
    pub fn noise(&self, objective: &Objective, index: usize) -> f64 {
        let at = self.corner(index);
        objective.rounding(&[at.x, at.y]).value
    }

    /// The objective's one value, where rounding alone explains all that the samples differ by.
    pub fn constant(&self, objective: &Objective) -> Option<f64> {
        let [lowest, highest] = self.extremes?;
        let noise = self.noise(objective, lowest) + self.noise(objective, highest);
        samples::shared_value(self.values[lowest], self.values[highest], noise)
    }
}
