//! A run of any method in progress: its point, its memory, and the step to the next.

use super::arithmetic::Doubles;
use super::method::Method;
use super::rule::Rule;
use super::step::{Coordinate, Pace, newton_direction};
use super::update::update;
use formula::Objective;
use math::eigen::Curvature;
use math::geometry::Point;

/// Armijo's condition: a step must gain this share of the fall that the slope promises.
pub const SUFFICIENT_FALL: f64 = 1e-4;

/// A line search that fails after this many halvings takes no step.
pub const MOST_HALVINGS: usize = 60;

#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub at: Point,
    pub velocity: Point,
    pub squares: Point,
}

/// How a step was taken.
pub struct Stride {
    /// With the rate that backtracking chose: 0 if it found none.
    pub pace: Pace<f64>,
    /// The gradient, or for Newton H⁻¹∇J.
    pub slopes: Point,
    pub halvings: usize,
}

#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub objective: &'a Objective,
    pub method: &'a Method,
    pub state: State,
    /// The number of the iterate that it is at.
    pub step: usize,
}

impl<'a> Walker<'a> {
    pub fn new(objective: &'a Objective, start: Point, method: &'a Method) -> Self {
        let zero = Point::zero(start.len());
        Self {
            objective,
            method,
            state: State { at: start, velocity: zero, squares: zero },
            step: 0,
        }
    }

    /// Takes one step from a point with this value and gradient. The new point is not finite if
    /// there is no such step.
    pub fn advance(&mut self, value: f64, gradient: &Point) -> Stride {
        let rule = self.method.rule;
        let slopes = match rule {
            Rule::Newton => newton_slopes(self.objective, &self.state.at, *gradient),
            _ => *gradient,
        };
        let mut stride = Stride { pace: self.method.pace(self.step), slopes, halvings: 0 };
        if self.method.backtracks() && slopes.is_finite() {
            self.backtrack(&mut stride, value, gradient);
        }
        let State { at, velocity, squares } = &mut self.state;
        let memories = velocity.iter_mut().zip(squares.iter_mut());
        for ((at, (velocity, squares)), &slope) in at.iter_mut().zip(memories).zip(slopes.iter()) {
            let from = Coordinate { at: *at, velocity: *velocity, squares: *squares };
            let to = rule.step(&mut Doubles, &stride.pace, from, slope);
            (*at, *velocity, *squares) = (to.at, to.velocity, to.squares);
        }
        self.step += 1;
        stride
    }

    /// The point after `steps` more. Not finite if any of them overflows or leaves the domain.
    pub fn go_on(&mut self, steps: usize) -> Point {
        for _ in 0..steps {
            let (value, gradient) = self.objective.value_and_gradient(&self.state.at);
            if !value.is_finite() {
                return self.state.at * f64::NAN;
            }
            self.advance(value, &gradient);
        }
        self.state.at
    }

    /// Halves the rate until J(θ − αd) ≤ J(θ) − cα∇J·d. A direction that points uphill, as
    /// Newton's can, gets no step.
    fn backtrack(&self, stride: &mut Stride, value: f64, gradient: &Point) {
        let promised = SUFFICIENT_FALL * gradient.dot(&stride.slopes);
        let tries = if promised >= 0.0 { 1 + MOST_HALVINGS } else { 0 };
        for halvings in 0..tries {
            stride.halvings = halvings;
            let rate = stride.pace.rate;
            let trial = update(self.state.at, stride.slopes, rate);
            if self.objective.value(&trial) <= value - rate * promised {
                return;
            }
            stride.pace.rate *= 0.5;
        }
        stride.pace.rate = 0.0;
    }
}

/// H⁻¹∇J. Not finite where the Hessian is singular or undefined.
pub fn newton_slopes(objective: &Objective, at: &Point, mut gradient: Point) -> Point {
    let hessian = objective.hessian(at);
    match &hessian[..] {
        [only] => newton_direction(&mut Doubles, only, &mut gradient),
        [first, second] => {
            newton_direction(&mut Doubles, &[first[0], second[0], second[1]], &mut gradient);
        }
        _ => {
            let Some(curvature) = Curvature::of(&hessian) else {
                return gradient * f64::NAN;
            };
            let modes = curvature.eigenvectors.iter().zip(curvature.eigenvalues.iter());
            let add = |sum, (v, lambda): (&Point, &f64)| sum + *v * (gradient.dot(v) / lambda);
            return modes.fold(Point::zero(at.len()), add);
        }
    }
    gradient
}
