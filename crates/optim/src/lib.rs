//! Update rules, schedules, batches and noise, and the stepper that makes runs of them.
//! `docs/reference/optimizers.md` has the rules.

pub mod batches;
mod built_in;
mod columns;
mod machine;
mod method;
mod newton;
mod noise;
mod number;
pub mod program;
mod rate;
mod repeats;
mod rule;
mod run;
mod schedule;
mod search;
mod stepper;
mod texts;
mod typed;
mod working;

pub use columns::Columns;
pub use machine::Machine;
pub use method::Method;
pub use newton::{newton_direction, solve_newton};
pub use noise::Noise;
pub use number::Number;
pub use rate::Rate;
pub use rule::Rule;
pub use run::{MAX_STEPS, Run, Runner};
pub use schedule::Schedule;
pub use search::{Armijo, first_minimum};
pub use stepper::{State, Stepper, Stop, Stride};
pub use texts::SHIPPED;
pub use working::{Working, worked_step};

/// False under the feature `plain`. The tests for other methods then fold away, and their code with them.
const HAS_OTHER_METHODS: bool = !cfg!(feature = "plain");
