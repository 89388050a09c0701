//! Rows of the shifted Gram matrix, computed when asked for and kept within a bound on memory.

use super::lanes::Vector;
use super::points::Points;
use super::problem::Problem;

const KEPT_BYTES: usize = 128 << 20;

pub struct Gram {
    points: Points,
    /// Each kept row, and when it was last used.
    rows: Vec<Option<(Vector, u64)>>,
    kept: Vec<usize>,
    clock: u64,
}

impl Gram {
    pub fn new(problem: &Problem) -> Self {
        let points = Points::new(problem, &Vec::from_iter(0..problem.count()));
        Self { points, rows: vec![None; problem.count()], kept: Vec::new(), clock: 0 }
    }

    pub fn kept_row(&self, index: usize) -> Option<&Vector> {
        self.rows[index].as_ref().map(|kept| &kept.0)
    }

    /// Takes from the residuals what a change in one weight adds to the scores. Returns the work.
    pub fn apply(
        &mut self,
        problem: &Problem,
        index: usize,
        change: f64,
        residuals: &mut Vector,
    ) -> usize {
        let mut work = residuals.len();
        if self.rows[index].is_none() {
            self.make_room();
            self.kept.push(index);
            work += self.points.row_work();
        }
        let compute = || (self.points.row(problem.examples.row(index)), 0);
        let (row, used) = self.rows[index].get_or_insert_with(compute);
        self.clock += 1;
        *used = self.clock;
        residuals.add_multiple(-change, row);
        work
    }

    /// Drops the row that has gone unused for longest, if one more would not fit.
    fn make_room(&mut self) {
        if self.kept.len() < KEPT_BYTES / (size_of::<f64>() * self.rows.len()) {
            return;
        }
        let used = |&place: &usize| self.rows[self.kept[place]].as_ref().map(|kept| kept.1);
        if let Some(oldest) = (0..self.kept.len()).min_by_key(used) {
            self.rows[self.kept.swap_remove(oldest)] = None;
        }
    }
}
