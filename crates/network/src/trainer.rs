//! A network's run, which keeps its losses and not its iterates.

use crate::NetworkLoss;
use crate::newton::solve_newton;
use crate::passes::Rows;
use crate::vector::is_finite;
use math::loss::Loss;
use optim::batches::Batches;
use optim::{Columns, Method, Stepper, Stop};
use std::rc::Rc;

/// How many steps [`Trainer::finish`] may have to take again.
const BETWEEN_CHECKPOINTS: usize = 256;

/// Nothing but `stepper.state` and `stepper.step` passes between steps, so a checkpoint is restored
/// by setting them.
pub struct Trainer {
    pub stepper: Stepper<Vec<f64>>,
    loss: Rc<NetworkLoss>,
    batches: Option<Batches>,
    columns: Columns,
}

/// The finite part of a run.
pub struct Trained {
    /// Those of the last loss, or the first weights if there is none.
    pub weights: Vec<f64>,
    pub losses: Vec<f64>,
    pub stop: Stop,
}

impl Trainer {
    /// With `batches`, each gradient sees only some rows. Line searches and Hessians see them all.
    ///
    /// A method that [`Network::check_method`](crate::Network::check_method) refuses stops at its first step.
    pub fn new(
        loss: Rc<NetworkLoss>,
        start: Vec<f64>,
        method: &Method,
        batches: Option<Batches>,
    ) -> Self {
        Self { stepper: Stepper::new(start, method), loss, batches, columns: Columns::default() }
    }

    /// Pushes the loss of each iterate from `stepper.step` up to but not including `until`, and
    /// leaves the stepper at iterate `until`. With `until` past the method's steps it also pushes the
    /// last loss, stays at the last iterate, and gives [`Stop::Finished`].
    ///
    /// Only finite losses are pushed. A breakdown gives its stop, and leaves the stepper at the
    /// point that broke down. With batches each loss is its batch's, but for the first and last.
    pub fn advance(&mut self, until: usize, losses: &mut Vec<f64>) -> Option<Stop> {
        if self.stepper.step < until && !is_finite(&self.stepper.state.at) {
            return Some(Stop::Overflow);
        }
        while self.stepper.step < until {
            if let Err(stop) = self.step(losses) {
                return Some(stop);
            }
        }
        None
    }

    /// Takes all the steps that are left.
    pub fn finish(mut self) -> Trained {
        let (first, mut losses) = (self.stepper.step, Vec::new());
        let mut checkpoint = (self.stepper.state.clone(), first);
        let stop = loop {
            // The weights where a slice starts may be the ones that break down.
            let next = (self.stepper.state.clone(), self.stepper.step);
            let stop = self.advance(next.1 + BETWEEN_CHECKPOINTS, &mut losses);
            if first + losses.len() > next.1 {
                checkpoint = next;
            }
            if let Some(stop) = stop {
                break stop;
            }
        };
        if stop != Stop::Finished {
            (self.stepper.state, self.stepper.step) = checkpoint;
            self.advance((first + losses.len()).saturating_sub(1), &mut Vec::new());
        }
        Trained { weights: self.stepper.state.at, losses, stop }
    }

    fn step(&mut self, losses: &mut Vec<f64>) -> Result<(), Stop> {
        let (stepper, loss) = (&mut self.stepper, &*self.loss);
        let (at, step) = (&stepper.state.at, stepper.step);
        if step >= stepper.method.steps {
            losses.push(finite(loss.value(at))?);
            return Err(Stop::Finished);
        }
        let batch = self.batches.as_mut().map(|batches| Rows::listed(batches.rows_at(step)));
        let own = loss.evaluate(at, batch.unwrap_or(loss.rows()), Some(&mut stepper.gradient));
        let needs_all = batch.is_some() && (step == 0 || stepper.method.searches());
        let whole = if needs_all { finite(loss.value(at))? } else { own };
        losses.push(finite(if step == 0 { whole } else { own })?);
        let stride = stepper.descend_with(
            loss,
            whole,
            |at, slopes| solve_newton(loss, at, slopes),
            |machine, rate, at, memory, slopes| {
                self.columns.step(machine, rate, at, memory, slopes)
            },
        );
        match stride {
            Ok(_) => Ok(()),
            // A network has a slope at every point.
            Err(Stop::NoSlope) => Err(Stop::Overflow),
            Err(stop) => Err(stop),
        }
    }
}

fn finite(value: f64) -> Result<f64, Stop> {
    match value {
        _ if value.is_finite() => Ok(value),
        _ if value.is_nan() => Err(Stop::Undefined),
        _ => Err(Stop::Overflow),
    }
}
