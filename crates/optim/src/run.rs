//! The iterates that a figure shows, made at once or a slice at a time.

use super::batches::Batches;
use super::method::Method;
use super::noise::Noise;
use super::rate::Rate;
use super::repeats::Repeats;
use super::stepper::{Stepper, Stop};
use formula::Objective;
use math::geometry::Point;
use math::loss::Loss;
use std::rc::Rc;

/// The most steps a run may have.
pub const MAX_STEPS: usize = 100_000;

/// The work of a step besides its evaluations, in the unit of [`Loss::cost`].
const STEP_COST: usize = 16;

/// The start and each step after it, with the loss's value there. All are finite.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub iterates: Vec<Point>,
    pub values: Vec<f64>,
    /// As the run left it, once it has ended: at the last iterate if it took all its steps, and
    /// otherwise at the point that stopped it.
    pub stepper: Option<Stepper>,
}

/// Runs are equal if their rows are, whatever made them.
impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        self.iterates == other.iterates && self.values == other.values
    }
}

impl Run {
    /// Gives `method.steps + 1` rows, or fewer if the run comes to a [`Stop`]: none if the loss
    /// is not defined at the start. Check outside input against [`MAX_STEPS`].
    pub fn of(objective: &Objective, start: Point, method: &Method) -> Self {
        Runner::new(Rc::new(objective.clone()), start, method, None).finish()
    }

    /// As [`Self::of`], for plain descent at a constant rate.
    pub fn new(objective: &Objective, start: Point, rate: Rate, steps: usize) -> Self {
        Self::of(objective, start, &Method { steps, ..Method::plain(rate) })
    }
}

/// A run that can be left unfinished and taken up again. How it is sliced changes no row.
pub struct Runner {
    loss: Rc<dyn Loss>,
    batches: Option<Batches>,
    noise: Option<Noise>,
    stepper: Stepper,
    repeats: Repeats,
    /// A row that the stepper has skipped is a copy of the one so many before it.
    period: usize,
    run: Run,
    stop: Option<Stop>,
}

impl Runner {
    /// With `batches`, each gradient sees only some rows. Values and Hessians see them all.
    pub fn new(
        loss: Rc<dyn Loss>,
        start: Point,
        method: &Method,
        batches: Option<Batches>,
    ) -> Self {
        let (stepper, run) = (Stepper::new(start, method), Run::default());
        let stop = (!start.is_finite()).then_some(Stop::Overflow);
        Self {
            loss,
            batches,
            noise: None,
            repeats: Repeats::new(&stepper),
            stepper,
            period: 0,
            run,
            stop,
        }
    }

    /// With noise in each gradient.
    pub fn with_noise(self, noise: Option<Noise>) -> Self {
        Self { noise, ..self }
    }

    /// Adds rows until they have taken `work`, in the unit of [`Loss::cost`], and at least one.
    /// True once the run has ended.
    pub fn advance(&mut self, mut work: usize) -> bool {
        let cost = self.loss.cost();
        while self.stop.is_none() {
            match self.add_row(cost) {
                Ok(spent) if spent >= work => return false,
                Ok(spent) => work -= spent,
                Err(stop) => self.stop = Some(stop),
            }
        }
        self.run.stepper = Some(self.stepper.clone());
        true
    }

    /// The rows so far.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// None until the run has ended.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    pub fn finish(mut self) -> Run {
        while !self.advance(usize::MAX) {}
        self.run
    }

    /// Records the present iterate and steps on from it. Gives the work that this took.
    fn add_row(&mut self, cost: usize) -> Result<usize, Stop> {
        let Self { run, stepper, .. } = self;
        let (loss, row) = (&*self.loss, run.values.len());
        if row < stepper.step {
            run.iterates.push(run.iterates[row - self.period]);
            run.values.push(run.values[row - self.period]);
            return Ok(STEP_COST);
        }

        let batch = self.batches.as_mut().map(|batches| batches.rows_at(row));
        let (value, batch) = (stepper.evaluate(loss, batch)?, batch.map(<[usize]>::len));
        run.iterates.push(stepper.state.at);
        run.values.push(value);
        let last = stepper.method.steps;
        if row == last {
            return Err(Stop::Finished);
        }
        if let Some((batches, rows)) = self.batches.as_ref().zip(batch) {
            stepper.gradient.iter_mut().for_each(|slope| *slope *= batches.weight(rows));
        }
        if let Some(noise) = &mut self.noise {
            noise.add_to(&mut stepper.gradient);
        }
        let mut work = STEP_COST + stepper.descend(loss, value)?.evaluations * cost;
        match batch {
            Some(rows) => work += loss.batch_cost(rows),
            None if self.noise.is_some() => {}
            None => self.period = self.repeats.skip(stepper, last).unwrap_or(0),
        }
        Ok(work)
    }
}
