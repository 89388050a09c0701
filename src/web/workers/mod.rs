//! Runs a job in the browser: here and now, or tile by tile on a pool of workers.

mod compiled;
pub mod errands;
mod pool;
mod remote;
mod runs;
mod task;

pub use pool::Pool;
pub use runs::Runs;
pub use task::Tiled;

use analysis::jit::{Job, Tile};
use std::rc::Rc;
use task::{OnTile, Task};

/// Keeps a submitted job going. Once it is dropped, no more tiles arrive or are started.
#[must_use = "dropping the ticket drops the job"]
pub struct Ticket<J: Tiled = Runs> {
    _task: Rc<Task<J>>,
}

/// Every run of the job as one tile, on this thread. For a coarse first picture.
pub fn run_here(job: &Job) -> Tile {
    let task = Task::new(Runs::of(job.clone()), false, Box::new(drop));
    let mut whole = Tile::default();
    while let Some(runs) = task.take() {
        whole.append(task.job.draft_here(runs).finish(job));
    }
    whole
}

/// Gives `on_tile` each tile once, in any order, and never during this call. The newest job goes
/// first. This thread does only the work that no worker can.
pub fn submit<J: Tiled>(job: J, on_tile: OnTile<J>) -> Ticket<J> {
    start(Task::new(job, false, on_tile))
}

/// As [`submit`], but this thread takes its share of the tiles.
pub fn submit_urgently(job: Job, on_tile: OnTile<Runs>) -> Ticket {
    start(Task::new(Runs::of(job), true, on_tile))
}

fn start<J: Tiled>(task: Task<J>) -> Ticket<J> {
    let task = Rc::new(task);
    pool::add(&task);
    Ticket { _task: task }
}
