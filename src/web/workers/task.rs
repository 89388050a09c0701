//! A job in progress: which of its tiles are waiting, with a worker, or being finished here.

use super::kernels::Kernel;
use crate::kernel::{Batch, Draft, Job, Recipe, Tile};
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

pub struct Task {
    job: Job,
    pub kernel: Option<Rc<Kernel>>,
    pub is_urgent: bool,
    tile_size: usize,
    /// The first tile that nobody has taken.
    next: Cell<usize>,
    /// Tiles that are with workers, each with the time it was sent. The oldest is first.
    lent: RefCell<Vec<(usize, f64)>>,
    /// Tiles with runs that wait for the tape.
    drafts: RefCell<Vec<Draft>>,
    on_tile: RefCell<Box<dyn FnMut(Tile)>>,
}

impl Task {
    pub fn new(job: Job, is_urgent: bool, on_tile: Box<dyn FnMut(Tile)>) -> Self {
        let kernel = Recipe::of(&job).and_then(Kernel::of);
        let tile_size = job.tile_size(kernel.as_ref().map(|kernel| &kernel.recipe));
        let (next, lent, drafts) = Default::default();
        Self { job, kernel, is_urgent, tile_size, next, lent, drafts, on_tile: on_tile.into() }
    }

    pub fn tile_count(&self) -> usize {
        self.job.count().div_ceil(self.tile_size)
    }

    fn runs(&self, tile: usize) -> Range<usize> {
        tile * self.tile_size..self.job.count().min((tile + 1) * self.tile_size)
    }

    pub fn has_untaken(&self) -> bool {
        self.next.get() < self.tile_count()
    }

    pub fn has_drafts(&self) -> bool {
        !self.drafts.borrow().is_empty()
    }

    /// When the oldest tile that is with a worker was sent.
    pub fn lent_since(&self) -> Option<f64> {
        self.lent.borrow().first().map(|loan| loan.1)
    }

    fn take(&self) -> Option<usize> {
        self.has_untaken().then(|| self.next.replace(self.next.get() + 1))
    }

    /// The next tile and its batch, for a worker.
    pub fn lend(&self, now: f64) -> Option<(usize, Batch)> {
        let (kernel, tile) = (self.kernel.as_ref()?, self.take()?);
        self.lent.borrow_mut().push((tile, now));
        Some((tile, Batch::new(&self.job, &kernel.recipe, self.runs(tile))))
    }

    /// Takes a worker's output, unless the tile was done here in the meantime.
    pub fn receive(&self, tile: usize, output: &[f64]) {
        let loan = self.lent.borrow().iter().position(|loan| loan.0 == tile);
        if let Some(loan) = loan {
            self.lent.borrow_mut().remove(loan);
            self.deliver(Draft::read(&self.job, self.runs(tile), output));
        }
    }

    pub fn draft_here(&self, tile: usize) -> Draft {
        let by_kernel = self.kernel.as_ref().and_then(|kernel| {
            let output = kernel.run(&Batch::new(&self.job, &kernel.recipe, self.runs(tile)))?;
            Some(Draft::read(&self.job, self.runs(tile), &output))
        });
        by_kernel.unwrap_or_else(|| Draft::blank(&self.job, self.runs(tile)))
    }

    /// Does a tile's worth of work on this thread: part of a draft, or else a new tile, or else
    /// the one that a worker is least likely to have started.
    pub fn work_here(&self) {
        let draft = self.drafts.borrow_mut().pop();
        if let Some(mut draft) = draft {
            draft.advance(&self.job, self.job.tile_size(None));
            return self.deliver(draft);
        }
        let tile = self.take().or_else(|| self.lent.borrow_mut().pop().map(|loan| loan.0));
        if let Some(tile) = tile {
            self.deliver(self.draft_here(tile));
        }
    }

    fn deliver(&self, draft: Draft) {
        if draft.is_complete() {
            self.on_tile.borrow_mut()(draft.finish(&self.job));
        } else {
            self.drafts.borrow_mut().push(draft);
        }
    }
}
