//! All that is left to chance in a scene's run.

use super::keys::settings;
use crate::dataset::data_settings;
use crate::descent::{confined, has_landscape, objective, problem};
use crate::export::python::{self, Scripted};
use crate::regression::{Total, regression};
use figure::prelude::*;
use math::loss::Loss;
use optim::batches::Batches;
use optim::{Method, Noise, Runner};
use std::rc::Rc;

/// Rows times steps. A run past this is cut short, so that the slider keeps up.
pub const MOST_WORK: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Sampling {
    /// Of a fit's training set. 0 for a formula.
    pub rows: usize,
    /// None where a step sees every row.
    pub size: Option<usize>,
    pub is_shuffled: bool,
    pub is_summed: bool,
    pub noise: f64,
    pub seed: u32,
}

impl Sampling {
    pub fn of(scene: &Scene) -> Self {
        let (rows, data, own) =
            (problem(scene).training_rows(), data_settings(scene), settings(scene));
        let noise = if has_landscape(scene) { own.noise } else { 0.0 };
        Self {
            rows,
            size: data.batch.filter(|&size| size < rows),
            is_shuffled: !own.is_unshuffled,
            is_summed: regression(scene).is_some_and(|fit| fit.total == Total::Sum),
            noise,
            seed: data.seed,
        }
    }

    /// Whether every step has the true gradient.
    pub fn is_exact(self) -> bool {
        self.size.is_none() && self.noise == 0.0
    }

    /// Whether another seed gives another run.
    pub fn is_random(self) -> bool {
        self.size.is_some() && self.is_shuffled || self.noise > 0.0
    }

    pub fn batches(self) -> Option<Batches> {
        let batches = Batches::new(self.rows, self.size?, self.seed);
        let batches = if self.is_summed { batches.summed() } else { batches };
        Some(if self.is_shuffled { batches } else { batches.unshuffled() })
    }

    /// In Python, the rows of each of so many steps.
    pub fn listed_rows(self, steps: usize) -> Option<String> {
        let mut batches = self.batches()?;
        let rows = |step| python::list(batches.rows_at(step).iter().map(usize::to_string));
        Some(python::list((0..steps).map(rows)))
    }

    pub fn noise(self) -> Option<Noise> {
        (self.noise > 0.0).then(|| Noise::new(self.noise, self.seed))
    }

    pub fn steps_per_epoch(self) -> usize {
        self.size.map_or(1, |size| self.rows.div_ceil(size))
    }

    /// `method` with no more steps than its batches allow.
    pub fn cut_short(self, method: &Method) -> Method {
        method.with_steps(self.size.map_or(method.steps, |size| method.steps.min(MOST_WORK / size)))
    }

    pub fn runner(self, loss: &Rc<dyn Loss>, start: Point, method: &Method) -> Runner {
        Runner::new(loss.clone(), start, &self.cut_short(method), self.batches())
            .with_noise(self.noise())
    }
}

/// What a run steps on: the objective, within any constraints.
pub fn loss(figure: &Figure) -> Rc<dyn Loss> {
    confined(figure).unwrap_or_else(|| objective(figure).clone())
}

/// For an exported script, which then needs no generator of ours.
pub fn write_draws(scene: &Scene, run: &mut Scripted) {
    let sampling = Sampling::of(scene);
    run.method = sampling.cut_short(&run.method);
    run.is_summed = sampling.is_summed;
    let steps = 0..run.method.steps;
    run.rows = sampling.listed_rows(run.method.steps);
    run.noise = sampling.noise().map(|mut noise| {
        python::list(steps.map(|_| {
            let mut draw = Point::zero(objective(scene).dimension());
            noise.add_to(&mut draw);
            python::list(draw.iter().map(|&it| exact(it)))
        }))
    });
}
