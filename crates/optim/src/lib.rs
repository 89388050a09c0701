//! Update rules, schedules, batches and runs. `docs/optimizers.md` has the rules.

mod arithmetic;
pub mod batches;
mod method;
mod rule;
mod run;
mod schedule;
mod step;
mod update;
mod walker;
mod working;

pub use arithmetic::{Arithmetic, Doubles};
pub use method::Method;
pub use rule::Rule;
pub use run::{MAX_STEPS, Run};
pub use schedule::Schedule;
pub use step::{Coordinate, Pace, newton_direction};
pub use update::{Rate, update};
pub use walker::{MOST_HALVINGS, SUFFICIENT_FALL, State, Walker, newton_slopes};
pub use working::{Working, working};
