//! Many runs as one job, and the scales that a job is tracked by.

use crate::descent::{method, window};
use analysis::jit::{Job, PartialTile, Recipe, Tile};
use figure::prelude::*;
use optim::Method;
use std::any::Any;

/// What runs a figure's jobs. A browser has compiled code and workers for it.
pub trait JobRunner {
    /// Every run of the job, now.
    fn run(&self, job: &Job) -> Tile;
    /// Hands over each tile as it is done, for as long as the returned ticket is kept.
    fn submit(&self, job: Job, on_tile: Box<dyn FnMut(Tile)>) -> Box<dyn Any>;
}

pub fn set_job_runner(figure: &mut Figure, runner: Box<dyn JobRunner>) {
    *figure.lasting.edit() = Some(runner);
}

pub fn job_runner(figure: &Figure) -> Option<&dyn JobRunner> {
    figure.lasting.get::<Option<Box<dyn JobRunner>>>().as_deref()
}

pub fn run_job(figure: &Figure, job: &Job) -> Tile {
    match job_runner(figure) {
        Some(runner) => runner.run(job),
        None => PartialTile::blank(job, 0..job.count()).finish(job),
    }
}

/// How many of a job's runs fit in `work`, whose unit is a product in compiled code.
pub fn affordable_runs(figure: &Figure, job: &Job, work: f64) -> f64 {
    work / job.work(job_runner(figure).and(Recipe::of(job)).as_ref())
}

/// The scene's method, followed for `steps` steps unless its schedule ends with the run.
pub fn followed_for(scene: &Scene, steps: usize) -> Method {
    let method = method(scene);
    Method { steps: if method.schedule.reads_length() { method.steps } else { steps }, ..method }
}

/// The size of the view, which tolerances are shares of.
pub fn extent(scene: &Scene) -> f64 {
    window(scene).iter().map(|range| range.width()).fold(f64::MAX, f64::min)
}

/// How far the view reaches from the origin.
pub fn view_radius(scene: &Scene) -> f64 {
    let ends = window(scene).iter().flat_map(|range| range.ends());
    ends.fold(0.0, |most, end| end.abs().max(most))
}

/// Further than this from the origin, a run that began within `radius` of it has escaped.
pub fn horizon(radius: f64) -> f64 {
    (1e6 * radius.max(1.0)).min(1e300)
}
