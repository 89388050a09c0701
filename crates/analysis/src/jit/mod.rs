//! Descent from many starts and at many rates at once, by WebAssembly written for the formula.
//!
//! A [`Job`] lists the runs, and is done a tile at a time. Its [`Recipe`] compiles to a module, which
//! turns a [`TileInput`] into a [`PartialTile`]. The tape evaluators finish the few runs that the
//! module could not decide, and the result is a [`Tile`]. Nothing here runs a module: see `docs/contributing/jit.md`.
//!
//! The module's code is written from the outside in by `module`, `runs`, `group`, `update`, `operators` and
//! `elementary`, in terms of `value`, `cursor` and `emitter`.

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
mod update;
mod value;

pub use fate::{Fate, Tracking};
pub use job::{Job, Rates, Starts};
pub use memory::{ROOM, TileInput};
pub use recipe::Recipe;
pub use tile::{PartialTile, Tile};
