//! Every start and every rate at once.

pub mod basins;
mod census;
pub mod ending;
mod patches;
pub mod rates;

use super::Figure;
use analysis::jit::{Draft, Job, Recipe, Tile};
use optim::{Method, Schedule};
use std::any::Any;

/// What runs a figure's jobs. A browser has compiled kernels and workers for it.
pub trait Runner {
    /// Every run of the job, now.
    fn run(&self, job: &Job) -> Tile;

    /// Hands over each tile as it is done, for as long as the returned ticket is kept.
    fn submit(&self, job: Job, on_tile: Box<dyn FnMut(Tile)>) -> Box<dyn Any>;
}

impl Figure {
    pub fn set_runner(&mut self, runner: Box<dyn Runner>) {
        self.runner = Some(runner);
    }

    fn run_job(&self, job: &Job) -> Tile {
        match &self.runner {
            Some(runner) => runner.run(job),
            None => Draft::blank(job, 0..job.count()).finish(job),
        }
    }

    /// How many of a job's runs fit in `work`, whose unit is a product in a kernel.
    fn affordable_runs(&self, job: &Job, work: f64) -> f64 {
        work / job.work(Recipe::of(job).filter(|_| self.runner.is_some()).as_ref())
    }

    /// The scene's method, followed for `steps` steps unless its schedule ends with the run.
    pub(super) fn followed_for(&self, steps: usize) -> Method {
        let method = self.scene.method();
        Method {
            steps: if method.decay == Schedule::Cosine { method.steps } else { steps },
            ..method
        }
    }

    /// The size of the view, which tolerances are shares of.
    fn extent(&self) -> f64 {
        self.scene.window.iter().map(|range| range.width()).fold(f64::MAX, f64::min)
    }

    /// How far the view reaches from the origin.
    fn view_radius(&self) -> f64 {
        let ends = self.scene.window.iter().flat_map(|range| range.ends());
        ends.fold(0.0, |most, end| end.abs().max(most))
    }

    /// The [`horizon`] of runs from the scene's start.
    fn horizon(&self) -> f64 {
        horizon(self.view_radius().max(self.scene.start.max_norm()))
    }
}

/// Further than this from the origin, a run that began within `radius` of it has escaped.
fn horizon(radius: f64) -> f64 {
    (1e6 * radius.max(1.0)).min(1e300)
}

/// Mini-batches make each run its own story, so there is no one picture of them all.
fn applies(figure: &Figure) -> bool {
    figure.scene.batch().is_none()
}
