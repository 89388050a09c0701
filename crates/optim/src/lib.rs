//! Update rules, schedules and batches, and the stepper that makes runs of them.
//! `docs/optimizers.md` has the rules.

pub mod batches;
mod method;
mod newton;
mod number;
mod rate;
mod repeats;
mod rule;
mod run;
mod schedule;
mod step;
mod stepper;
mod working;

pub use method::Method;
pub use newton::{newton_direction, solve_newton};
pub use number::Number;
pub use rate::Rate;
pub use rule::Rule;
pub use run::{MAX_STEPS, Run, Runner};
pub use schedule::Schedule;
pub use step::{Coordinate, StepFactors};
pub use stepper::{MOST_HALVINGS, SUFFICIENT_FALL, State, Stepper, Stop, Stride};
pub use working::{Working, worked_step};
