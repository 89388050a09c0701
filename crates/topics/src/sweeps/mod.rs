//! Every start and every rate at once.

mod basins;
pub mod ending;
mod jobs;
mod patches;
mod rates;
mod sorter;
mod strip;

pub use jobs::{JobRunner, set_job_runner};

use crate::descent::problem;
use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "sweeps",
    instruments: &[&rates::RATES, &rates::SPEEDS, &basins::BASINS, &strip::FATES],
    ..Topic::BLANK
};

/// Mini-batches make each run its own story, so there is no one picture of them all.
fn applies(figure: &Figure) -> bool {
    !problem(figure).is_noisy(figure)
}
