//! A formula as something to minimise.

use super::Objective;
use crate::eval::Search;
use math::geometry::{MAX_DIMENSION, Point};
use math::loss::Loss;

/// About how many operations the gradient of a fit takes on one row.
const ROW_COST: usize = 16;

impl Loss for Objective {
    fn value(&self, at: &[f64]) -> f64 {
        Objective::value(self, at)
    }

    #[inline]
    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64 {
        let mut out = [0.0; 1 + MAX_DIMENSION];
        self.evaluate(&self.0.gradient, at, &mut out, Search::ForSlopes);
        gradient.copy_from_slice(&out[1..=at.len()]);
        out[0]
    }

    fn batch_gradient(&self, at: &[f64], rows: &[usize], gradient: &mut [f64]) {
        gradient.copy_from_slice(&self.gradient_over(at, rows));
    }

    fn hessian(&self, at: &[f64]) -> Option<Vec<Point>> {
        Some(Objective::hessian(self, at))
    }

    fn cost(&self) -> usize {
        Objective::cost(self)
    }

    fn batch_cost(&self, rows: usize) -> usize {
        rows * ROW_COST
    }
}
