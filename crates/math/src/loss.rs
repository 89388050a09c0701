//! What an optimiser needs to know of the function that it minimises.

use crate::geometry::Point;

/// A function J of any number of parameters. Every slice of numbers has one for each parameter.
pub trait Loss {
    /// NaN where J is undefined, and infinite where it overflows.
    fn value(&self, at: &[f64]) -> f64;

    /// Returns the value and writes ∇J, or at a kink a subgradient.
    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64;

    /// Writes the gradient as these rows of data alone estimate it. A loss that is not a mean
    /// over rows has only its whole gradient to give.
    fn batch_gradient(&self, at: &[f64], _rows: &[usize], gradient: &mut [f64]) {
        self.value_and_gradient(at, gradient);
    }

    /// The second derivatives by rows, for Newton's method. A loss has none to give if it has more
    /// parameters than a [`Point`] holds.
    fn hessian(&self, _at: &[f64]) -> Option<Vec<Point>> {
        None
    }

    /// Moves a point that a step has reached to the nearest one that is allowed.
    fn project(&self, _at: &mut [f64]) {}

    /// Roughly how many arithmetic operations a value and gradient take.
    fn cost(&self) -> usize;

    /// The same for the gradient of a batch of so many rows.
    fn batch_cost(&self, _rows: usize) -> usize {
        self.cost()
    }
}
