//! Runs a [`Job`] in the browser: here and now, or tile by tile on a pool of workers.

mod compiled;
mod pool;
mod remote;
mod task;

use analysis::jit::{Job, Tile};
use std::rc::Rc;
use task::Task;

/// Keeps a submitted job going. Once it is dropped, no more tiles arrive or are started.
#[must_use = "dropping the ticket drops the job"]
pub struct Ticket {
    _task: Rc<Task>,
}

/// Every run of the job as one tile, on this thread. For a coarse first picture.
pub fn run_here(job: &Job) -> Tile {
    let task = Task::new(job.clone(), false, Box::new(drop));
    let mut whole = Tile::default();
    while let Some(runs) = task.take() {
        whole.append(task.draft_here(runs).finish(job));
    }
    whole
}

/// Gives `on_tile` each tile once, in any order, and never during this call. The newest job goes
/// first. This thread does only the work that no worker can.
pub fn submit(job: Job, on_tile: Box<dyn FnMut(Tile)>) -> Ticket {
    start(Task::new(job, false, on_tile))
}

/// As [`submit`], but this thread takes its share of the tiles.
pub fn submit_urgently(job: Job, on_tile: Box<dyn FnMut(Tile)>) -> Ticket {
    start(Task::new(job, true, on_tile))
}

fn start(task: Task) -> Ticket {
    let task = Rc::new(task);
    pool::add(&task);
    Ticket { _task: task }
}
