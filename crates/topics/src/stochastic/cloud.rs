//! Many runs that differ only in their seed, made a slice to a frame.

use super::sampling::{Sampling, loss};
use crate::descent::{SLICE, method, on_plot, setup};
use figure::prelude::*;

use optim::{Run, Runner};
use std::cell::RefCell;
use std::rc::Rc;

pub const RUNS: usize = 200;
/// A longer run has only every so many of its points kept.
const MOST_KEPT: usize = 400;
/// What the draws and the records of a step cost, in the unit of [`Loss::cost`].
const STEP_COST: usize = 24;

#[derive(Default)]
pub struct Cloud {
    /// Each finished run's points on the main plot, at every `stride`th step from its last back.
    pub trails: Vec<Vec<Xy>>,
    pub stride: usize,
    pub steps: usize,
    /// The sum of their losses at each step that all have reached.
    totals: Vec<f64>,
    runner: Option<Runner>,
}

impl Cloud {
    pub fn of(figure: &Figure) -> Rc<RefCell<Self>> {
        figure.remember(
            (Same(loss(figure)), setup(figure).start, method(figure), Sampling::of(figure)),
            &|| {
                let steps = Sampling::of(figure).cut_short(&method(figure)).steps;
                let mut cloud = Self {
                    stride: 1 + steps / MOST_KEPT,
                    steps,
                    totals: vec![0.0; steps + 1],
                    ..Self::default()
                };
                cloud.advance(figure);
                RefCell::new(cloud)
            },
        )
    }

    pub fn is_whole(&self) -> bool {
        self.trails.len() == RUNS
    }

    /// False if there was nothing left to do.
    pub fn advance(&mut self, figure: &Figure) -> bool {
        let (own, loss, method, was_whole) =
            (Sampling::of(figure), &loss(figure), method(figure), self.is_whole());
        let step_cost = STEP_COST + loss.cost() + own.size.map_or(0, |size| loss.batch_cost(size));
        let run_cost =
            (own.rows + step_cost * (self.steps + 1)) * if method.searches() { 8 } else { 1 };
        let mut work = SLICE;
        while work > 0 && !self.is_whole() {
            // The first is the scene's own run. The others' seeds are far from those of its next draws.
            let seed = own.seed.wrapping_add((self.trails.len() as u32).wrapping_mul(0x9E37_79B1));
            let begin = || Sampling { seed, ..own }.runner(loss, setup(figure).start, &method);
            let mut runner = self.runner.take().unwrap_or_else(begin);
            if !runner.advance(work) {
                self.runner = Some(runner);
                break;
            }
            self.record(runner.run());
            work = work.saturating_sub(run_cost);
        }
        !was_whole
    }

    fn record(&mut self, run: &Run) {
        self.totals.truncate(run.values.len());
        self.totals.iter_mut().zip(&run.values).for_each(|(total, value)| *total += value);
        let kept = (self.step(0)..run.values.len()).step_by(self.stride);
        self.trails.push(kept.map(|step| on_plot(&run.iterates[step], run.values[step])).collect());
    }

    /// The step of a trail's point.
    pub fn step(&self, index: usize) -> usize {
        self.steps % self.stride + index * self.stride
    }

    /// The latest kept step up to `step`, and each run's point there, if it has got so far.
    pub fn at(&self, step: usize) -> (usize, Vec<Xy>) {
        let index = step.min(self.steps).saturating_sub(self.step(0)) / self.stride;
        (
            self.step(index),
            self.trails.iter().filter_map(|trail| trail.get(index).copied()).collect(),
        )
    }

    /// Empty until every run is made.
    pub fn mean_losses(&self) -> Vec<f64> {
        self.totals
            .iter()
            .map(|total| total / RUNS as f64)
            .take_while(|mean| self.is_whole() && mean.is_finite())
            .collect()
    }
}
