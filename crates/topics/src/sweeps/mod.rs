//! Every start and every rate at once.

mod basins;
pub mod ending;
mod jobs;
mod patches;
mod rates;
mod sorter;
mod strip;

pub use jobs::{JobRunner, set_job_runner};

use crate::descent::runs;
use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "sweeps",
    instruments: &[&rates::RATES, &rates::SPEEDS, &basins::BASINS, &strip::FATES],
    ..Topic::BLANK
};

/// A job knows only the objective and the rule, and nothing of batches.
fn applies(figure: &Figure) -> bool {
    runs(figure).is_ordinary(figure)
}
