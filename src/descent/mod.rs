//! Gradient descent: a run, its verdict, and what each rate does from one start.
//!
//! `docs/verdicts.md` says how a verdict is decided.

mod basin;
mod chatter;
mod cycle;
mod decay;
mod escape;
mod finding;
mod glide;
mod model;
mod quadratic;
mod rest;
mod run;
mod search;
mod trail;
mod update;
mod verdict;
mod wander;
mod wording;
mod zones;

pub use decay::Decay;
pub use quadratic::thresholds;
pub use run::{MAX_STEPS, Run};
pub use update::{Rate, update};
pub use verdict::{Divergence, Outcome, Verdict};
pub use zones::{Band, Zone, Zones};
