//! Takes a step of any method, on any loss, in any number of parameters. Only the code that the
//! jit generates has a loop of its own, round the same `Rule::step`.

use super::method::Method;
use super::newton::solve_newton;
use super::rule::Rule;
use super::step::{Coordinate, StepFactors};
use math::geometry::Point;
use math::loss::Loss;
use std::ops::DerefMut;

/// Armijo's condition: a step must gain this share of the fall that the slope promises.
pub const SUFFICIENT_FALL: f64 = 1e-4;

/// A line search that fails after this many halvings takes no step.
pub const MOST_HALVINGS: usize = 60;

/// θ, and the two memories of a [`Coordinate`] for each parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State<V = Point> {
    pub at: V,
    pub velocity: V,
    pub squares: V,
}

/// Why a run goes no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has taken all the steps of its method.
    Finished,
    /// The loss has no value at the point reached.
    Undefined,
    /// The point or its value is too large for a double.
    Overflow,
    /// The gradient is not finite.
    NoSlope,
    /// Newton's method has met a Hessian that is singular or undefined.
    Singular,
}

/// How a step was taken.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// With the rate that backtracking chose: 0 if it found none.
    pub factors: StepFactors<f64>,
    pub halvings: usize,
    /// Of the loss. A Hessian counts as one for each parameter.
    pub evaluations: usize,
}

/// A run in progress. `V` holds a number for each parameter: with a [`Point`] the stepper is
/// `Copy`, and a `Vec<f64>` holds any number.
///
/// Nothing but `state` and `step` passes from one step to the next, so either may be changed.
#[derive(Clone, Copy, Debug)]
pub struct Stepper<V = Point> {
    pub method: Method,
    pub state: State<V>,
    /// The number of the iterate that it is at.
    pub step: usize,
    /// From the latest evaluation, so after a step that of the point it left.
    pub gradient: V,
    /// H⁻¹∇J, if the rule is Newton's.
    newton: V,
    /// The point that backtracking is trying.
    trial: V,
}

impl<V: Clone + DerefMut<Target = [f64]>> Stepper<V> {
    pub fn new(start: V, method: &Method) -> Self {
        let mut zero = start.clone();
        zero.fill(0.0);
        Self {
            method: *method,
            state: State { at: start, velocity: zero.clone(), squares: zero.clone() },
            step: 0,
            gradient: zero.clone(),
            newton: zero.clone(),
            trial: zero,
        }
    }

    /// One step that sees every row. It takes no notice of the method's number of steps.
    pub fn step(&mut self, loss: &dyn Loss) -> Result<Stride, Stop> {
        let value = self.evaluate(loss, None)?;
        self.descend(loss, value)
    }

    /// The first half of a step. Gives the whole loss's value, and keeps the gradient: that of
    /// the rows in `batch`, if there is one.
    pub fn evaluate(&mut self, loss: &dyn Loss, batch: Option<&[usize]>) -> Result<f64, Stop> {
        let value = match batch {
            None => loss.value_and_gradient(&self.state.at, &mut self.gradient),
            Some(rows) => {
                loss.batch_gradient(&self.state.at, rows, &mut self.gradient);
                loss.value(&self.state.at)
            }
        };
        match value {
            _ if value.is_finite() => Ok(value),
            _ if value.is_nan() => Err(Stop::Undefined),
            _ => Err(Stop::Overflow),
        }
    }

    /// The second half of a step, from a point with this value. If it fails, θ is not finite.
    pub fn descend(&mut self, loss: &dyn Loss, value: f64) -> Result<Stride, Stop> {
        let rule = self.method.rule;
        let mut stride =
            Stride { factors: self.method.factors(self.step), halvings: 0, evaluations: 1 };
        if rule == Rule::Newton {
            self.newton.copy_from_slice(&self.gradient);
            solve_newton(loss, &self.state.at, &mut self.newton);
            stride.evaluations += self.newton.len();
        }
        if self.method.backtracks() && is_finite(self.slopes()) {
            self.backtrack(loss, value, &mut stride);
        }

        let slopes = if rule == Rule::Newton { &self.newton } else { &self.gradient };
        let State { at, velocity, squares } = &mut self.state;
        let memories = velocity.iter_mut().zip(squares.iter_mut());
        let mut has_arrived = true;
        for ((at, (velocity, squares)), &slope) in at.iter_mut().zip(memories).zip(slopes.iter()) {
            let from = Coordinate { at: *at, velocity: *velocity, squares: *squares };
            let to = rule.step(&stride.factors, from, slope);
            (*at, *velocity, *squares) = (to.at, to.velocity, to.squares);
            has_arrived &= to.at.is_finite();
        }
        self.step += 1;
        match has_arrived {
            true => {
                loss.project(at);
                Ok(stride)
            }
            false if !is_finite(&self.gradient) => Err(Stop::NoSlope),
            false if !is_finite(slopes) => Err(Stop::Singular),
            false => Err(Stop::Overflow),
        }
    }

    /// What the rule was given in the latest step: the gradient, or for Newton H⁻¹∇J.
    pub fn slopes(&self) -> &V {
        if self.method.rule == Rule::Newton { &self.newton } else { &self.gradient }
    }

    /// Halves the rate until J(θ − αd) ≤ J(θ) − cα∇J·d. A direction that points uphill, as
    /// Newton's can, gets no step.
    fn backtrack(&mut self, loss: &dyn Loss, value: f64, stride: &mut Stride) {
        let rule = self.method.rule;
        let slopes = if rule == Rule::Newton { &self.newton } else { &self.gradient };
        let fall: f64 = self.gradient.iter().zip(slopes.iter()).map(|(g, d)| g * d).sum();
        let promised = SUFFICIENT_FALL * fall;
        let tries = if promised >= 0.0 { 1 + MOST_HALVINGS } else { 0 };
        for halvings in 0..tries {
            stride.halvings = halvings;
            stride.evaluations += 1;
            let from = self.state.at.iter().zip(slopes.iter());
            for (trial, (&at, &slope)) in self.trial.iter_mut().zip(from) {
                *trial = at - slope * stride.factors.rate;
            }
            if loss.value(&self.trial) <= value - stride.factors.rate * promised {
                return;
            }
            stride.factors.rate *= 0.5;
        }
        stride.factors.rate = 0.0;
    }
}

fn is_finite(numbers: &[f64]) -> bool {
    numbers.iter().all(|x| x.is_finite())
}
