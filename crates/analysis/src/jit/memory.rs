//! What goes into a module's memory and what comes out. All of it is doubles.
//!
//! First comes a [`Header`]. Then come planes, each with one number for every lane:
//!
//! | Planes | |
//! |---|---|
//! | in | each coordinate of the start; the rate |
//! | out | each coordinate of each iterate of the tail |
//! | | each coordinate of the end, or of the iterate at which the run stopped |
//! | | the number of that iterate, or −1; if tracked, the number of busy steps |

use super::job::Job;
use super::recipe::Recipe;
use optim::{MAX_STEPS, Rate};
use std::ops::Range;

/// A plane's length is a multiple of this, which the block of every module divides.
pub const LANES_A_BLOCK: usize = 16;
/// For the factors of every step. Adam has three: a share of the rate, and its two corrections.
pub const FACTOR_ROOM: usize = 3 * MAX_STEPS;
/// How many numbers the planes may hold, and how many the whole of input and output.
pub const PLANE_ROOM: usize = 1 << 17;
pub const ROOM: usize = PLANE_ROOM + (Header::Factors as usize + FACTOR_ROOM) + 2;
/// The formula's constants come after them, each in both lanes of a vector.
pub const CONSTANTS_ADDRESS: u32 = 8 * ROOM as u32;

/// Whether a block is at rest is asked once in this many steps. A power of two.
pub const STEPS_BETWEEN_LOOKS: i32 = 16;

#[derive(Clone, Copy)]
pub enum Header {
    Steps,
    /// The number of the last iterate before the tail, which may be −1.
    BeforeTail,
    /// Where a block at rest goes on from: a round before the tail, in which to count busy steps.
    SkipTo,
    PlaneBytes,
    StartsAddress,
    EndsAddress,
    Settle,
    Escape,
    /// Those of each step, if the recipe has any.
    Factors,
}

impl Header {
    pub fn address(self) -> u32 {
        8 * self as u32
    }
}

/// Copy `numbers` to the start of the module's memory and call `run`. The output follows the input.
pub struct TileInput {
    pub numbers: Vec<f64>,
    pub output_length: usize,
}

impl TileInput {
    /// `runs` is at most [`Job::tile_size`] long, and the job has at most [`MAX_STEPS`] steps.
    pub fn new(job: &Job, recipe: &Recipe, runs: Range<usize>) -> Self {
        let (dimension, steps) = (job.objective.dimension(), job.method.steps);
        let lanes = runs.len().next_multiple_of(LANES_A_BLOCK);
        let listed_steps = if recipe.factor_count > 0 { steps } else { 0 };
        let starts =
            (Header::Factors as usize + recipe.factor_count * listed_steps).next_multiple_of(2);
        let tails = starts + (dimension + 1) * lanes;
        let ends = tails + job.tail() * dimension * lanes;
        let before_tail = steps as i32 - job.tail() as i32;
        let skip_to = (before_tail / STEPS_BETWEEN_LOOKS - 1) * STEPS_BETWEEN_LOOKS;
        let (settle, escape) =
            job.tracking.map_or((0.0, 0.0), |tracking| (tracking.settle, tracking.escape));
        let mut input = Vec::with_capacity(tails);
        input.extend_from_slice(&[steps as f64, before_tail.into(), skip_to.into()]);
        input.extend_from_slice(&[8.0 * lanes as f64, 8.0 * starts as f64, 8.0 * ends as f64]);
        input.extend_from_slice(&[settle, escape]);

        // A lane's rate is multiplied by the step's. A lone rate goes into the factors, where the
        // schedule rounds it exactly as in a single run.
        let one = Rate::new(1.0).expect("1 is a rate");
        let is_in_factors = recipe.factor_count > 0 && job.rates.is_none();
        let (method, mut update) = (
            job.method.with_rate(if is_in_factors { job.method.rate } else { one }),
            recipe.update().cloned(),
        );
        for step in 0..listed_steps {
            input.push(method.rate_at(step));
            update.iter_mut().for_each(|update| update.push_clocks(step, &mut input));
        }
        input.resize(starts, 0.0);

        let rates = match &job.rates {
            Some(rates) => rates.0.iter().map(|rate| rate.get()).collect(),
            None => vec![if is_in_factors { 1.0 } else { job.method.rate.get() }],
        };
        let mut repeats = 1;
        for values in job.starts.0.iter().chain([&rates]) {
            push_plane(&mut input, values, repeats, runs.start..runs.start + lanes);
            repeats *= values.len();
        }
        let planes = (job.tail() + 1) * dimension + 1 + usize::from(recipe.is_tracked);
        Self { numbers: input, output_length: planes * lanes }
    }
}

/// Pushes part of the endless list that cycles through `values`, giving each `repeats` times.
fn push_plane(input: &mut Vec<f64>, values: &[f64], repeats: usize, mut part: Range<usize>) {
    while !part.is_empty() {
        let (index, filled) = (part.start / repeats % values.len(), input.len());
        if repeats == 1 {
            input.extend_from_slice(&values[index..values.len().min(index + part.len())]);
        } else {
            input.push(values[index]);
            // Doubling is a few block copies, where a loop would store each number by itself.
            let end = filled + part.len().min(repeats - part.start % repeats);
            while input.len() < end {
                input.extend_from_within(filled..input.len().min(filled + end - input.len()));
            }
        }
        part.start += input.len() - filled;
    }
}
