//! Compiled code and workers for a figure's many runs at once.

use super::{BLANK, Extension};
use crate::web::mount::{Mount, with_mount};
use crate::web::workers;
use analysis::jit::{Job, Tile};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Weak;
use topics::sweeps::{JobRunner, set_job_runner};

pub static EXTENSION: Extension = Extension {
    begin: |mount| set_job_runner(&mut mount.figure, Box::new(Workers(mount.me.clone()))),
    ..BLANK
};

/// Runs a figure's jobs, and wakes it as their tiles come in.
struct Workers(Weak<RefCell<Mount>>);

impl JobRunner for Workers {
    fn run(&self, job: &Job) -> Tile {
        workers::run_here(job)
    }

    fn submit(&self, job: Job, mut on_tile: Box<dyn FnMut(Tile)>) -> Box<dyn Any> {
        let mount = self.0.clone();
        let deliver = move |tile| {
            on_tile(tile);
            with_mount(&mount, &mut Mount::request_frame);
        };
        Box::new(workers::submit(workers::Runs::of(job), Box::new(deliver)))
    }
}
