//! A formula as something to minimise.

use crate::Objective;
use math::geometry::Point;
use math::loss::Loss;

/// About how many operations the gradient of a fit takes on one row.
const ROW_COST: usize = 16;

impl Loss for Objective {
    fn value(&self, at: &[f64]) -> f64 {
        Objective::value(self, at)
    }

    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64 {
        let (value, slopes) = Objective::value_and_gradient(self, at);
        gradient.copy_from_slice(&slopes);
        value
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
