//! Descent from many starts and at many rates at once, by WebAssembly written for the formula.
//!
//! A [`Job`] lists the runs. Its [`Recipe`] compiles to a module, which turns a [`Batch`] of runs
//! into a [`Draft`]. The tape evaluators finish the few runs that the module could not decide, and
//! the result is a [`Tile`]. Nothing here runs a module: see `docs/jit.md`.

mod cursor;
mod elementary;
mod emitter;
mod fate;
mod group;
mod job;
mod memory;
mod module;
mod operators;
mod recipe;
mod runs;
mod tile;
mod value;

pub use fate::{Fate, Watch};
pub use job::{Job, Rates, Starts};
pub use memory::{Batch, ROOM};
pub use recipe::Recipe;
pub use tile::{Draft, Tile};
