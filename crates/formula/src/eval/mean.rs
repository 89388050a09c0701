//! The mean of a tape's outputs over rows of data, 64 rows at a time.

use super::careful::{Search, Trouble};
use super::rounding::SMALLEST;
use super::tape::{LANES, MOST_OUTPUTS, Tape};
use crate::rows::{Digest, Rows};
use math::geometry::Point;
use math::geometry::precise::Precise;
use std::cell::RefCell;

/// Roundings of each term, in its share, its product and the compensated sum.
const ULPS_OF_SUM: f64 = 4.0;
/// The same where a digest's rows and shares are themselves computed.
const ULPS_OF_DIGEST: f64 = 128.0;

pub struct Mean {
    pub rows: Rows,
    digest: Option<Box<dyn Digest>>,
    /// Whether every row has a value and none is negative, so that one overflow settles the mean.
    only_adds: bool,
    spare: RefCell<Rows>,
}

impl Mean {
    pub fn new(rows: Rows, digest: Option<Box<dyn Digest>>, only_adds: bool) -> Self {
        Self { rows, digest, only_adds, spare: RefCell::default() }
    }

    pub fn usual_rows(&self) -> usize {
        self.digest.as_deref().unwrap_or(&self.rows).usual_rows()
    }

    fn rows_at<'a>(&'a self, point: &[f64], spare: &'a mut Rows) -> &'a Rows {
        spare.clear();
        self.digest.as_deref().unwrap_or(&self.rows).rows_at(point, spare)
    }

    /// A mean has no value where any row has none, and a kink where any row has one.
    pub fn evaluate(&self, tape: &Tape, point: &[f64], out: &mut [f64], search: Search) -> Trouble {
        let spare = &mut self.spare.borrow_mut();
        self.average(tape, point, self.rows_at(point, spare), out, search)
    }

    pub fn evaluate_batch(&self, tape: &Tape, point: &[f64], batch: &[usize], out: &mut [f64]) {
        assert!(!batch.is_empty(), "a batch has at least one row");
        let rows = &mut *self.spare.borrow_mut();
        rows.clear();
        let total: f64 = batch.iter().map(|&index| self.rows.shares[index]).sum();
        for &index in batch {
            rows.push(&self.rows.row(index).collect::<Point>(), self.rows.shares[index] / total);
        }
        self.average(tape, point, rows, out, Search::ForSlopes);
    }

    fn average(
        &self,
        tape: &Tape,
        point: &[f64],
        rows: &Rows,
        out: &mut [f64],
        search: Search,
    ) -> Trouble {
        assert_eq!(point.len(), tape.parameters, "a point has one coordinate for each variable");
        let mut registers = tape.lanes();
        registers.iter_mut().zip(point).for_each(|(register, &x)| register.fill(x));
        let sums = &mut [Precise::default(); MOST_OUTPUTS][..tape.outputs.len()];
        let mut trouble = Trouble::None;
        for (start, shares) in (0..).step_by(LANES).zip(rows.shares.chunks(LANES)) {
            let used = shares.len();
            let alarm = tape.run_rows(&mut registers, &rows.columns, start..start + used);
            for (sum, &output) in sums.iter_mut().zip(&tape.outputs) {
                let terms = registers[output].iter().zip(shares).zip(&alarm);
                for ((term, share), _) in terms.filter(|it| !it.1.is_nan()) {
                    sum.accumulate(term * share);
                }
            }
            for lane in (0..used).filter(|&lane| alarm[lane].is_nan()) {
                let inputs: Point = point.iter().copied().chain(rows.row(start + lane)).collect();
                trouble = trouble.max(tape.evaluate_carefully(&inputs, out, search));
                let is_settled = trouble == Trouble::Overflow && self.only_adds && sums.len() == 1;
                if is_settled || trouble == Trouble::Undefined {
                    return trouble;
                }
                for (sum, term) in sums.iter_mut().zip(&*out) {
                    sum.accumulate(term * shares[lane]);
                }
            }
        }
        out.iter_mut().zip(sums).for_each(|(slot, sum)| *slot = sum.rounded());
        trouble
    }

    /// A bound for each output: the mean of the rows' own bounds, and what averaging adds.
    pub fn rounding(&self, tape: &Tape, point: &[f64]) -> Vec<f64> {
        let spare = &mut self.spare.borrow_mut();
        let rows = self.rows_at(point, spare);
        let ulps = if self.digest.is_some() { ULPS_OF_DIGEST } else { ULPS_OF_SUM };
        // Each product may underflow, and so lose the smallest double.
        let mut bounds = vec![rows.len() as f64 * SMALLEST; tape.outputs.len()];
        let mut terms = bounds.clone();
        for (index, share) in rows.shares.iter().enumerate() {
            let inputs: Point = point.iter().copied().chain(rows.row(index)).collect();
            tape.evaluate(&inputs, &mut terms, Search::ForSlopes);
            for ((bound, own), term) in bounds.iter_mut().zip(tape.rounding(&inputs)).zip(&terms) {
                *bound += share * (own + ulps * f64::EPSILON * term.abs());
            }
        }
        bounds
    }
}
