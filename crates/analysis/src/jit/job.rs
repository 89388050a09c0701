//! Many runs of one method on one objective, and how they are cut into tiles.

use super::fate::Tracking;
use super::memory::{LANES_A_BLOCK, PLANE_ROOM};
use super::recipe::Recipe;
use formula::Objective;
use math::geometry::{Point, Range};
use optim::{Method, Rate};

/// A tile is a millisecond or two of work, so that stale work ends soon and an engine can swap in
/// its optimised code early. In the units of [`Job::work`].
const TILE_WORK: f64 = 3e7;
const MOST_TILE_RUNS: usize = 8192;

/// The most iterates that are kept of each run.
pub const LONGEST_TAIL: usize = 1024;

/// A run for each start at each rate. They are numbered with the first variable changing fastest,
/// then the second, then the rate.
#[derive(Clone)]
pub struct Job {
    pub objective: Objective,
    pub method: Method,
    /// With a coordinate for each variable.
    pub starts: Starts,
    /// Take the place of the method's rate.
    pub rates: Option<Rates>,
    /// Without it, only the runs' ends are recorded.
    pub tracking: Option<Tracking>,
}

/// The values of each variable, in every combination.
#[derive(Clone, Debug)]
pub struct Starts(pub Vec<Vec<f64>>);

impl Starts {
    pub fn at(point: &[f64]) -> Self {
        Self(point.iter().map(|&x| vec![x]).collect())
    }

    /// The centres of a grid's cells. `size` counts the cells along each variable.
    pub fn grid(window: &[Range], size: &[usize]) -> Self {
        let centres = |(range, &cells): (&Range, &usize)| {
            (0..cells).map(|cell| range.at((cell as f64 + 0.5) / cells as f64)).collect()
        };
        Self(window.iter().zip(size).map(centres).collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).product()
    }
}

#[derive(Clone, Debug)]
pub struct Rates(pub Vec<Rate>);

impl Job {
    /// The number of runs.
    pub fn count(&self) -> usize {
        self.starts.count() * self.rates.as_ref().map_or(1, |rates| rates.0.len())
    }

    pub fn start(&self, mut run: usize) -> Point {
        let coordinate = |values: &Vec<f64>| {
            let value = values[run % values.len()];
            run /= values.len();
            value
        };
        self.starts.0.iter().map(coordinate).collect()
    }

    pub fn rate(&self, run: usize) -> Rate {
        self.rates.as_ref().map_or(self.method.rate, |rates| rates.0[run / self.starts.count()])
    }

    /// How many of each run's last iterates are kept.
    pub fn tail(&self) -> usize {
        self.tracking
            .map_or(0, |tracking| tracking.tail.min(LONGEST_TAIL).min(self.method.steps + 1))
    }

    /// What one run costs, compiled or else by the tape. The unit is a product in generated code.
    pub fn work(&self, recipe: Option<&Recipe>) -> f64 {
        let hessian = if self.method.rule.is_newton() { 4.0 } else { 1.0 };
        let search = if self.method.searches() { 4.0 } else { 1.0 };
        let by_tape = (1000.0 + 50.0 * self.objective.cost() as f64) * hessian * search;
        recipe.map_or(by_tape, |recipe| recipe.cost) * (self.method.steps + 1) as f64
    }

    /// The tile that begins at run number `first`. Tiles are small at first, since an engine swaps
    /// in its optimised code only between them, and again at the end, so that all threads finish
    /// together.
    pub fn tile_from(&self, first: usize, recipe: Option<&Recipe>) -> std::ops::Range<usize> {
        let (count, largest) = (self.count(), self.tile_size(recipe));
        let size = (first.min(count - first) / 4).max(largest / 8);
        first..count.min(first + size.max(1).next_multiple_of(LANES_A_BLOCK).min(largest))
    }

    /// The most runs to take at a time.
    pub fn tile_size(&self, recipe: Option<&Recipe>) -> usize {
        let planes = (self.tail() + 2) * self.objective.dimension() + 3;
        let size = (TILE_WORK / self.work(recipe)) as usize;
        let size = size.min(MOST_TILE_RUNS).min(PLANE_ROOM / planes);
        let block = if recipe.is_some() { LANES_A_BLOCK } else { 1 };
        (size / block).max(1) * block
    }
}
