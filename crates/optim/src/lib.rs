//! Update rules, schedules, batches and runs. `docs/optimizers.md` has the rules.

mod arithmetic;
pub mod batches;
mod method;
mod newton;
mod repeats;
mod rule;
mod run;
mod schedule;
mod step;
mod stepper;
mod update;
mod walker;
mod working;

pub use arithmetic::{Arithmetic, Doubles};
pub use method::Method;
pub use newton::{newton_direction, solve_newton};
pub use rule::Rule;
pub use run::{MAX_STEPS, Run, Runner};
pub use schedule::Schedule;
pub use step::{Coordinate, Pace};
pub use stepper::{MOST_HALVINGS, SUFFICIENT_FALL, State, Stepper, Stop, Stride};
pub use update::{Rate, update};
pub use walker::{Walker, newton_slopes};
pub use working::{Working, working};
