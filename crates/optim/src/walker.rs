//! A [`Stepper`] that carries its objective.

use super::method::Method;
use super::newton::solve_newton;
use super::step::Pace;
use super::stepper::{State, Stepper};
use formula::Objective;
use math::geometry::Point;

pub struct Walked {
    pub pace: Pace<f64>,
    pub slopes: Point,
    pub halvings: usize,
}

#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub objective: &'a Objective,
    pub method: &'a Method,
    pub state: State,
    pub step: usize,
}

impl<'a> Walker<'a> {
    pub fn new(objective: &'a Objective, start: Point, method: &'a Method) -> Self {
        Self { objective, method, state: Stepper::new(start, method).state, step: 0 }
    }

    pub fn advance(&mut self, value: f64, gradient: &Point) -> Walked {
        let mut stepper = Stepper::new(self.state.at, self.method);
        (stepper.state, stepper.step, stepper.gradient) = (self.state, self.step, *gradient);
        let (pace, halvings) = match stepper.descend(self.objective, value) {
            Ok(stride) => (stride.pace, stride.halvings),
            Err(_) => (self.method.pace(self.step), 0),
        };
        (self.state, self.step) = (stepper.state, stepper.step);
        Walked { pace, slopes: *stepper.slopes(), halvings }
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
}

/// H⁻¹∇J. Not finite where the Hessian is singular or undefined.
pub fn newton_slopes(objective: &Objective, at: &Point, mut gradient: Point) -> Point {
    solve_newton(objective, at, &mut gradient);
    gradient
}
