//! Gradient descent: a run, its verdict, and what each rate does from one start.
//!
//! `docs/verdicts.md` says how a verdict is decided, and `docs/optimizers.md` has the other
//! update rules.

mod arithmetic;
mod method;
mod rule;
mod run;
mod schedule;
mod step;
mod update;
mod verdict;
mod walker;
mod working;
mod zones;

pub use arithmetic::{Arithmetic, Doubles};
pub use method::Method;
pub use rule::Rule;
pub use run::{MAX_STEPS, Run};
pub use schedule::Schedule;
pub use step::{Coordinate, Pace, newton_direction};
pub use update::{Rate, update};
pub use verdict::{Divergence, Outcome, Verdict, thresholds};
pub use walker::{MOST_HALVINGS, SUFFICIENT_FALL};
pub use working::{Working, working};
pub use zones::{Band, Zone, Zones};
