//! Rows of the shifted Gram matrix, computed when asked for and kept within a bound on memory.

use super::lanes::Vector;
use super::points::Points;
use super::problem::Problem;
use std::rc::Rc;

/// For the rows, and a working set with its factor.
const MOST_BYTES: usize = 160 << 20;

pub struct Gram {
    problem: Problem,
    points: Points,
    /// Each kept row, and when it was last used.
    rows: Vec<Option<(Rc<Vector>, u64)>>,
    kept: Vec<usize>,
    clock: u64,
    /// How many rows there is room for.
    capacity: usize,
    /// Multiplications and additions since this was last taken.
    pub work: usize,
}

impl Gram {
    pub fn new(problem: &Problem) -> Self {
        // WebAssembly's memory is slow to grow, so it grows once for many rows and not for each.
        let likely_bytes = size_of::<f64>() * problem.count() * (problem.count() / 3).min(1000);
        if !problem.is_linear() {
            std::hint::black_box(Vec::<u8>::with_capacity(likely_bytes.min(MOST_BYTES / 8)));
        }
        let (points, rows) = (
            Points::new(problem, &Vec::from_iter(0..problem.count())),
            vec![None; problem.count()],
        );
        Self {
            problem: problem.clone(),
            points,
            rows,
            kept: Vec::new(),
            clock: 0,
            capacity: capacity(MOST_BYTES, problem.count()),
            work: 0,
        }
    }

    /// Whether a row that is computed now will still be here after `others` more.
    pub fn would_keep(&self, others: usize) -> bool {
        others < self.capacity
    }

    pub fn has_row(&self, index: usize) -> bool {
        self.rows[index].is_some()
    }

    pub fn row(&mut self, index: usize) -> Rc<Vector> {
        if !self.has_row(index) {
            self.keep_at_most(self.capacity - 1);
            self.kept.push(index);
            self.work += self.points.row_work();
        }
        let compute = || (Rc::new(self.points.row(self.problem.examples.row(index))), 0);
        let (row, used) = self.rows[index].get_or_insert_with(compute);
        self.clock += 1;
        *used = self.clock;
        row.clone()
    }

    /// Brings the residuals up to date with some of the `changes` in weights, and removes those.
    pub fn apply(&mut self, changes: &mut Vec<(usize, f64)>, residuals: &mut Vector) {
        if self.problem.is_linear() {
            let w = self.problem.weighted_sum(&std::mem::take(changes));
            residuals.add_multiple(-self.problem.kernel.settings().1, &self.points.dots(&w));
            self.work += self.points.row_work();
        } else if let Some((index, change)) = changes.pop() {
            residuals.add_multiple(-change, &self.row(index));
            self.work += residuals.len();
        }
    }

    /// Makes way for a working set, unless it has every point and so shares these rows.
    pub fn leave_room_for(&mut self, members: usize) {
        let taken = if members == self.rows.len() { 0 } else { 12 * members * members };
        self.capacity = capacity(MOST_BYTES.saturating_sub(taken), self.rows.len());
        self.keep_at_most(self.capacity);
    }

    /// Drops the rows that have gone unused for longest.
    fn keep_at_most(&mut self, count: usize) {
        while self.kept.len() > count {
            let used = |&place: &usize| self.rows[self.kept[place]].as_ref().map(|kept| kept.1);
            let oldest = (0..self.kept.len()).min_by_key(used).unwrap_or(0);
            self.rows[self.kept.swap_remove(oldest)] = None;
        }
    }
}

fn capacity(bytes: usize, count: usize) -> usize {
    (bytes / (size_of::<f64>() * count)).max(1)
}
