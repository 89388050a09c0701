//! A job in progress: which of its tiles are waiting, with a worker, or being finished here.

use super::compiled::Compiled;
use analysis::jit::{Job, PartialTile, Recipe, Tile, TileInput};
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

pub struct Task {
    job: Job,
    pub compiled: Option<Rc<Compiled>>,
    pub is_urgent: bool,
    /// The first run that nobody has taken.
    next: Cell<usize>,
    /// The runs of each tile that is with a worker, and the time it was sent. The oldest is first.
    lent: RefCell<Vec<(Range<usize>, f64)>>,
    /// Tiles with runs that wait for the tape.
    drafts: RefCell<Vec<PartialTile>>,
    on_tile: RefCell<Box<dyn FnMut(Tile)>>,
}

impl Task {
    pub fn new(job: Job, is_urgent: bool, on_tile: Box<dyn FnMut(Tile)>) -> Self {
        let compiled = Recipe::of(&job).and_then(Compiled::of);
        let (next, lent, drafts) = Default::default();
        Self { job, compiled, is_urgent, next, lent, drafts, on_tile: on_tile.into() }
    }

    /// Whether it has enough compiled work to share among threads.
    pub fn is_large(&self) -> bool {
        self.compiled
            .as_ref()
            .is_some_and(|it| self.job.count() > self.job.tile_size(Some(&it.recipe)))
    }

    pub fn has_untaken(&self) -> bool {
        self.next.get() < self.job.count()
    }

    pub fn has_drafts(&self) -> bool {
        !self.drafts.borrow().is_empty()
    }

    /// When the oldest tile that is with a worker was sent.
    pub fn lent_since(&self) -> Option<f64> {
        self.lent.borrow().first().map(|loan| loan.1)
    }

    /// The runs of the next tile.
    pub fn take(&self) -> Option<Range<usize>> {
        let recipe = self.compiled.as_ref().map(|compiled| &compiled.recipe);
        let runs = self.job.tile_from(self.next.get(), recipe);
        self.next.set(runs.end);
        Some(runs).filter(|runs| !runs.is_empty())
    }

    /// The next tile's runs and their batch, for a worker.
    pub fn lend(&self, now: f64) -> Option<(Range<usize>, TileInput)> {
        let (compiled, runs) = (self.compiled.as_ref()?, self.take()?);
        self.lent.borrow_mut().push((runs.clone(), now));
        Some((runs.clone(), TileInput::new(&self.job, &compiled.recipe, runs)))
    }

    /// Takes a worker's output, unless the tile was done here in the meantime.
    pub fn receive(&self, runs: Range<usize>, output: &[f64]) {
        let loan = self.lent.borrow().iter().position(|loan| loan.0 == runs);
        if let Some(loan) = loan {
            self.lent.borrow_mut().remove(loan);
            self.deliver(PartialTile::read(&self.job, runs, output));
        }
    }

    pub fn draft_here(&self, runs: Range<usize>) -> PartialTile {
        let output = self.compiled.as_ref().and_then(|compiled| {
            compiled.run(&TileInput::new(&self.job, &compiled.recipe, runs.clone()))
        });
        match output {
            Some(output) => PartialTile::read(&self.job, runs, &output),
            None => PartialTile::blank(&self.job, runs),
        }
    }

    /// Does a tile's worth of work on this thread: part of a draft, or else a new tile, or else
    /// the one that a worker is least likely to have started.
    pub fn work_here(&self) {
        let draft = self.drafts.borrow_mut().pop();
        if let Some(mut draft) = draft {
            draft.advance(&self.job, self.job.tile_size(None));
            return self.deliver(draft);
        }
        let runs = self.take().or_else(|| self.lent.borrow_mut().pop().map(|loan| loan.0));
        if let Some(runs) = runs {
            self.deliver(self.draft_here(runs));
        }
    }

    fn deliver(&self, draft: PartialTile) {
        if draft.is_complete() {
            self.on_tile.borrow_mut()(draft.finish(&self.job));
        } else {
            self.drafts.borrow_mut().push(draft);
        }
    }
}
