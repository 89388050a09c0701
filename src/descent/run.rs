//! The iterates that a figure shows.

use super::update::{Rate, update};
use crate::formula::Objective;
use crate::geometry::Point;

/// The most steps a run may have.
pub const MAX_STEPS: usize = 100_000;

/// The start and each step after it, with the objective's value there. All are finite.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub iterates: Vec<Point>,
    pub values: Vec<f64>,
}

impl Run {
    /// Gives `steps + 1` rows, or fewer where the run overflows or leaves the domain: none if
    /// the objective is not defined at the start. Check outside input against [`MAX_STEPS`].
    pub fn new(objective: &Objective, start: Point, rate: Rate, steps: usize) -> Self {
        let mut run = Self::default();
        let mut point = start;
        for _ in 0..=steps {
            let (value, gradient) = objective.value_and_gradient(&point);
            if !(point.is_finite() && value.is_finite()) {
                break;
            }
            run.iterates.push(point);
            run.values.push(value);
            point = update(point, gradient, rate.get());
        }
        run
    }
}
