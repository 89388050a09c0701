//! A grid over a window, and the cells that each edge crosses.

use super::edge::{Ruler, value_at};
use formula::Objective;
use math::geometry::{Range, Xy, xy};

/// A grid that reaches a little past the window. Its lines avoid round numbers, where edges tend to be.
pub(super) struct Cells {
    xs: Vec<f64>,
    /// Two zeros for one variable.
    ys: Vec<f64>,
    pub cell: Xy,
}

impl Cells {
    pub fn new(window: &[Range], cells: usize) -> Self {
        let lines = |range: &Range, offset: f64| {
            Vec::from_iter(
                (0..=cells + 1).map(|line| range.at((line as f64 - offset) / cells as f64)),
            )
        };
        let xs = lines(&window[0], 0.382);
        let ys = window.get(1).map_or(vec![0.0; 2], |range| lines(range, 0.586));
        Self { cell: xy(xs[1] - xs[0], ys[1] - ys[0]), xs, ys }
    }

    fn columns(&self) -> usize {
        self.xs.len() - 1
    }

    pub fn corners(&self) -> impl Iterator<Item = Xy> {
        self.ys.iter().flat_map(|&y| self.xs.iter().map(move |&x| xy(x, y)))
    }

    /// At each of the corners.
    pub fn values(&self, function: &Objective) -> Vec<f64> {
        match function.dimension() {
            1 => self.corners().map(|at| value_at(function, at)).collect(),
            _ => function.values_on_grid(&self.xs, &self.ys),
        }
    }

    pub fn centre(&self, cell: usize) -> Xy {
        xy(self.xs[cell % self.columns()], self.ys[cell / self.columns()]) + self.cell * 0.5
    }

    /// The cell and its neighbours.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns(), self.ys.len() - 1);
        let beside = |index: usize, count: usize| index.saturating_sub(1)..count.min(index + 2);
        beside(cell / columns, rows).flat_map(move |row| {
            beside(cell % columns, columns).map(move |column| row * columns + column)
        })
    }

    /// For each cell, a bit for each edge whose function has both signs at its corners, or ends there.
    pub fn crossed_by(&self, edges: &[Objective], ruler: &Ruler) -> Vec<u128> {
        let (columns, stride) = (self.columns(), self.xs.len());
        let mut crossed = vec![0; columns * (self.ys.len() - 1)];
        for (index, edge) in edges.iter().enumerate() {
            let sides = Vec::from_iter(
                self.values(edge)
                    .iter()
                    .map(|&it| 1u8 << (u8::from(it > 0.0) + 2 * u8::from(it.is_nan()))),
            );
            ruler.work.update(|work| work.saturating_add(sides.len() * (edge.cost() / 8 + 1)));
            for (row, cells) in crossed.chunks_mut(columns).enumerate() {
                let (below, above) = (&sides[row * stride..], &sides[(row + 1) * stride..]);
                for (column, mask) in cells.iter_mut().enumerate() {
                    let seen =
                        below[column] | below[column + 1] | above[column] | above[column + 1];
                    if !seen.is_power_of_two() {
                        *mask |= 1 << index;
                    }
                }
            }
        }
        crossed
    }
}
