//! Takes a step of any method, on any loss, in any number of parameters. Only the code that the
//! jit generates has a loop of its own.

use super::machine::Machine;
use super::method::Method;
use super::newton::solve_newton;
use super::schedule::Schedule;
use super::search::first_minimum;
use math::geometry::Point;
use math::loss::Loss;
use std::ops::DerefMut;

/// An exact search first tries a move of this share of the point's size.
const FIRST_STRIDE: f64 = 1e-3;

/// θ, and each of the rule's memories for each parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct State<V = Point> {
    pub at: V,
    pub memory: Vec<V>,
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
    /// A typed rule or schedule has no value, as for 0/0.
    NoStep,
    /// An exact search has found that its line falls without end.
    NoMinimum,
}

/// How a step was taken.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// After any line search: 0 if that found no rate.
    pub rate: f64,
    /// How often backtracking shrank the rate.
    pub shrinkings: usize,
    /// Of the loss. A Hessian counts as one for each parameter.
    pub evaluations: usize,
}

/// A run in progress. `V` holds a number for each parameter: a [`Point`] up to eight, and a
/// `Vec<f64>` any number.
///
/// Nothing but `state` and `step` passes from one step to the next, so either may be changed.
#[derive(Clone)]
pub struct Stepper<V = Point> {
    pub method: Method,
    pub state: State<V>,
    /// The number of the iterate that it is at.
    pub step: usize,
    /// From the latest evaluation, so after a step that of the point it left.
    pub gradient: V,
    /// What Newton's method or an exact search stepped along.
    direction: V,
    /// The point that a line search is trying, and the gradient there.
    trial: [V; 2],
    /// None where a step is just θ − αd.
    machine: Option<Machine>,
}

impl<V: std::fmt::Debug> std::fmt::Debug for Stepper<V> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?} at step {}", self.state, self.step)
    }
}

impl<V: Clone + DerefMut<Target = [f64]>> Stepper<V> {
    pub fn new(start: V, method: &Method) -> Self {
        let mut zero = start.clone();
        zero.fill(0.0);
        let machine = (!method.rule.is_direct()).then(|| method.rule.machine());
        let memory = vec![zero.clone(); machine.as_ref().map_or(0, |it| it.program.memories.len())];
        Self {
            method: method.clone(),
            state: State { at: start, memory },
            step: 0,
            gradient: zero.clone(),
            direction: zero.clone(),
            trial: [zero.clone(), zero],
            machine,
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
        self.descend_with(
            loss,
            value,
            |at, slopes| solve_newton(loss, at, slopes),
            #[inline(always)]
            |machine, rate, at, memory, slopes| machine.step(rate, at, memory, slopes),
        )
    }

    /// The same with arithmetic that suits many parameters: `solve` does the work of
    /// [`solve_newton`], and `apply` that of [`Machine::step`].
    #[inline(always)]
    pub fn descend_with(
        &mut self,
        loss: &dyn Loss,
        value: f64,
        solve: impl FnOnce(&[f64], &mut [f64]),
        mut apply: impl FnMut(&mut Machine, f64, &mut [f64], &mut [V], &[f64]),
    ) -> Result<Stride, Stop> {
        let mut stride =
            Stride { rate: self.method.rate_at(self.step), shrinkings: 0, evaluations: 1 };
        self.step += 1;
        if self.method.rule.is_newton() {
            self.direction.copy_from_slice(&self.gradient);
            solve(&self.state.at, &mut self.direction);
            stride.evaluations += self.direction.len();
        }
        let (searches, State { at, memory }) = (self.method.searches(), &mut self.state);
        if let Some(machine) = self.machine.as_mut().filter(|_| !self.method.rule.is_direct()) {
            machine.set_step(self.step as f64);
            if searches {
                // The rule's own step gives the direction, and the search its length.
                self.direction.copy_from_slice(at);
                apply(machine, stride.rate, &mut self.direction, memory, &self.gradient);
                self.direction
                    .iter_mut()
                    .zip(at.iter())
                    .for_each(|(to, from)| *to = (from - *to) / stride.rate);
            } else {
                apply(machine, stride.rate, at, memory, &self.gradient);
            }
        }
        let has_minimum =
            !searches || !is_finite(self.slopes()) || self.search(loss, value, &mut stride);
        if searches || self.method.rule.is_direct() {
            let slopes = if self.has_own_direction() { &self.direction } else { &self.gradient };
            self.state
                .at
                .iter_mut()
                .zip(slopes.iter())
                .for_each(|(at, slope)| *at -= slope * stride.rate);
        }
        if !is_finite(&self.state.at) {
            return Err(if has_minimum { self.why_stopped() } else { Stop::NoMinimum });
        }
        loss.project(&mut self.state.at);
        Ok(stride)
    }

    #[cold]
    fn why_stopped(&self) -> Stop {
        let has_overflowed = |numbers: &V| numbers.iter().any(|x| x.is_infinite());
        let is_undefined = self.state.at.iter().any(|x| x.is_nan())
            && !self.state.memory.iter().any(has_overflowed)
            || !self.method.rate_at(self.step - 1).is_finite();
        match is_finite(&self.gradient) {
            false => Stop::NoSlope,
            true if self.method.rule.is_newton() && !is_finite(&self.direction) => Stop::Singular,
            true if self.method.is_opaque() && is_undefined => Stop::NoStep,
            true => Stop::Overflow,
        }
    }

    fn has_own_direction(&self) -> bool {
        self.method.rule.is_newton() || self.method.is_exact() && !self.method.rule.is_direct()
    }

    /// The d of the latest step θ − αd: Newton's, that of a rule under an exact search, or else the gradient.
    pub fn slopes(&self) -> &V {
        if self.has_own_direction() { &self.direction } else { &self.gradient }
    }

    /// Chooses the rate. False, with an infinite rate, if the line falls without end.
    fn search(&mut self, loss: &dyn Loss, value: f64, stride: &mut Stride) -> bool {
        let direction = if self.has_own_direction() { &self.direction } else { &self.gradient };
        let (at, [trial, gradient], evaluations) =
            (&self.state.at, &mut self.trial, &mut stride.evaluations);
        let along = |gradient: &[f64]| {
            -gradient.iter().zip(direction.iter()).map(|(g, d)| g * d).sum::<f64>()
        };
        let mut move_by = |rate: f64, trial: &mut V| {
            *evaluations += 1;
            trial
                .iter_mut()
                .zip(at.iter().zip(direction.iter()))
                .for_each(|(to, (at, d))| *to = at - d * rate);
        };
        if let Schedule::Backtracking(armijo) = self.method.schedule {
            let start = [value, along(&self.gradient)];
            (stride.rate, stride.shrinkings) = armijo.search(stride.rate, start, &mut |rate| {
                move_by(rate, trial);
                loss.value(trial)
            });
            return true;
        }
        let size = |numbers: &[f64]| numbers.iter().fold(0.0, |most: f64, x| most.max(x.abs()));
        let first_stride = (FIRST_STRIDE * size(at).max(1.0) / size(direction)).min(1e300);
        let mut probe = |rate| {
            move_by(rate, trial);
            let height = loss.value_and_gradient(trial, gradient);
            // A line that leaves the doubles has fallen all the way there.
            [if is_finite(trial) { height } else { f64::NEG_INFINITY }, along(gradient)]
        };
        // The step's own gradient may be a noisy one.
        let found = first_minimum(probe(0.0), first_stride, &mut probe);
        stride.rate = found.unwrap_or(f64::INFINITY);
        found.is_some()
    }
}

fn is_finite(numbers: &[f64]) -> bool {
    numbers.iter().all(|x| x.is_finite())
}
