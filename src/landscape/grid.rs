//! An objective of two variables, sampled at the corners of a grid of cells.

use super::samples;
use crate::formula::Objective;
use crate::geometry::{Range, Xy, xy};

pub const MAX_CELLS_A_SIDE: usize = 4096;

pub struct Grid {
    pub window: [Range; 2],
    pub columns: usize,
    pub rows: usize,
    /// `columns + 1` values a row, from the lowest y. Not finite where there is nothing to draw.
    pub values: Vec<f64>,
}

impl Grid {
    pub fn sample(objective: &Objective, window: [Range; 2], [columns, rows]: [usize; 2]) -> Self {
        let mut grid = Self { window, columns, rows, values: Vec::new() };
        let xs: Vec<f64> = (0..=columns).map(|column| grid.corner(column).x).collect();
        let mut ys = xs.clone();
        let mut values = vec![0.0; xs.len() * (rows + 1)];
        for (row, out) in values.chunks_mut(xs.len()).enumerate() {
            ys.fill(grid.corner(row * xs.len()).y);
            objective.values(&[&xs, &ys], out);
        }
        grid.values = values;
        grid
    }

    /// Where `values[index]` was taken.
    pub fn corner(&self, index: usize) -> Xy {
        let (row, column) = (index / (self.columns + 1), index % (self.columns + 1));
        xy(
            self.window[0].at(column as f64 / self.columns as f64),
            self.window[1].at(row as f64 / self.rows as f64),
        )
    }

    /// A bound on the rounding error of `values[index]`.
    pub fn noise(&self, objective: &Objective, index: usize) -> f64 {
        let at = self.corner(index);
        objective.rounding(&[at.x, at.y]).value
    }

    /// The objective's one value, where rounding alone explains all that the samples differ by.
    pub fn constant(&self, objective: &Objective) -> Option<f64> {
        let [lowest, highest] = samples::extremes(&self.values)?;
        let noise = self.noise(objective, lowest) + self.noise(objective, highest);
        samples::shared_value(self.values[lowest], self.values[highest], noise)
    }
}
