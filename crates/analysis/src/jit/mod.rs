//! Descent from many starts and at many rates at once, by WebAssembly written for the formula.
//!
//! A [`Job`] lists the runs. Its [`Recipe`] compiles to a module, which turns a [`Batch`] of runs
//! into a [`Draft`]. The tape evaluators finish the few runs that the module could not decide, and
//! the result is a [`Tile`]. Nothing here runs a module: see `docs/kernels.md`.

mod batch;
mod elementary;
mod emitter;
mod fate;
mod job;
mod module;
mod operators;
mod recipe;
mod runs;
mod tile;

pub use batch::{Batch, ROOM};
pub use fate::{Fate, Watch};
pub use job::{Job, Rates, Starts};
pub use recipe::Recipe;
pub use tile::{Draft, Tile};
