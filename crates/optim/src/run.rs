//! The iterates that a figure shows.

use super::method::Method;
use super::update::{Rate, update};
use super::walker::Walker;
use formula::Objective;
use math::geometry::Point;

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

    /// As [`Self::new`] for any method. Newton's run also ends at a singular Hessian.
    pub fn of(objective: &Objective, start: Point, method: &Method) -> Self {
        Self::walk(objective, start, method, &mut |_, _, gradient| gradient)
    }

    /// As [`Self::of`], but the step that leaves iterate number `step` takes its gradient from
    /// `gradient(step, iterate)`, as for a mini-batch. Values and Hessians stay the objective's.
    pub fn driven(
        objective: &Objective,
        start: Point,
        method: &Method,
        mut gradient: impl FnMut(usize, &Point) -> Point,
    ) -> Self {
        Self::walk(objective, start, method, &mut |step, at, _| gradient(step, at))
    }

    fn walk(
        objective: &Objective,
        start: Point,
        method: &Method,
        choose_gradient: &mut dyn FnMut(usize, &Point, Point) -> Point,
    ) -> Self {
        let (mut run, mut walker) = (Self::default(), Walker::new(objective, start, method));
        for step in 0..=method.steps {
            let point = walker.state.at;
            let (value, gradient) = objective.value_and_gradient(&point);
            if !(point.is_finite() && value.is_finite()) {
                break;
            }
            run.iterates.push(point);
            run.values.push(value);
            if step < method.steps {
                walker.advance(value, &choose_gradient(step, &point, gradient));
            }
        }
        run
    }
}
