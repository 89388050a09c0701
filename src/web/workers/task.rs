//! A job in progress: which of its tiles are waiting, with a worker, or being finished here.

use super::pool::Pool;
use analysis::jit::TileInput;
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::thread::LocalKey;
use wasm_bindgen::JsValue;

/// A kind of job, whose runs are done a tile at a time. Each kind has a pool of its own.
pub trait Tiled: Sized + 'static {
    /// A tile that may have runs still to do on this thread.
    type Draft;
    type Tile;
    /// The workers' script, from the folder of the module.
    const SCRIPT: &str;
    /// Milliseconds after which a worker's tile is overdue.
    const PATIENCE: f64;
    /// If so, this thread waits for workers to start, and one that is on a dropped tile starts anew.
    const HAS_LONG_SLICES: bool = false;

    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>>;
    fn count(&self) -> usize;
    /// Whether it has enough work to start workers for.
    fn is_large(&self) -> bool;
    fn tile_from(&self, first: usize) -> Range<usize>;
    /// The WebAssembly module that a worker runs. Without one, all is done here.
    fn module(&self) -> Option<&JsValue>;
    fn input(&self, runs: Range<usize>) -> Option<TileInput>;
    fn read(&self, runs: Range<usize>, output: &[f64]) -> Self::Draft;
    fn draft_here(&self, runs: Range<usize>) -> Self::Draft;
    /// Does a slice of what is left.
    fn advance(&self, draft: &mut Self::Draft);
    fn is_complete(draft: &Self::Draft) -> bool;
    fn finish(&self, draft: Self::Draft) -> Self::Tile;
}

pub type OnTile<J> = Box<dyn FnMut(<J as Tiled>::Tile)>;

pub struct Task<J: Tiled> {
    pub job: J,
    pub is_urgent: bool,
    /// The first run that nobody has taken.
    next: Cell<usize>,
    /// The runs of each tile that is with a worker, and the time it was sent. The oldest is first.
    lent: RefCell<Vec<(Range<usize>, f64)>>,
    /// Those of workers that were retired.
    given_back: RefCell<Vec<Range<usize>>>,
    drafts: RefCell<Vec<J::Draft>>,
    on_tile: RefCell<OnTile<J>>,
}

impl<J: Tiled> Task<J> {
    pub fn new(job: J, is_urgent: bool, on_tile: OnTile<J>) -> Self {
        let (next, lent, given_back, drafts) = Default::default();
        Self { job, is_urgent, next, lent, given_back, drafts, on_tile: on_tile.into() }
    }

    pub fn has_untaken(&self) -> bool {
        self.next.get() < self.job.count() || !self.given_back.borrow().is_empty()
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
        if let Some(runs) = self.given_back.borrow_mut().pop() {
            return Some(runs);
        }
        let runs = self.job.tile_from(self.next.get());
        self.next.set(runs.end);
        Some(runs).filter(|runs| !runs.is_empty())
    }

    /// The next tile's runs and their batch, for a worker. The job must have a module.
    pub fn lend(&self, now: f64) -> Option<(Range<usize>, TileInput)> {
        let runs = self.take()?;
        self.lent.borrow_mut().push((runs.clone(), now));
        Some((runs.clone(), self.job.input(runs)?))
    }

    /// Offers a tile again, whose worker is gone.
    pub fn give_back(&self, runs: Range<usize>) {
        if self.recall(&runs) {
            self.given_back.borrow_mut().push(runs);
        }
    }

    /// False if the tile was done here in the meantime.
    fn recall(&self, runs: &Range<usize>) -> bool {
        let loan = self.lent.borrow().iter().position(|loan| loan.0 == *runs);
        loan.map(|loan| self.lent.borrow_mut().remove(loan)).is_some()
    }

    pub fn receive(&self, runs: Range<usize>, output: &[f64]) {
        if self.recall(&runs) {
            self.deliver(self.job.read(runs, output));
        }
    }

    /// Does a tile's worth of work on this thread: part of a draft, or else a new tile, or else
    /// the one that a worker is least likely to have started.
    pub fn work_here(&self) {
        let draft = self.drafts.borrow_mut().pop();
        if let Some(mut draft) = draft {
            self.job.advance(&mut draft);
            return self.deliver(draft);
        }
        let runs = self.take().or_else(|| self.lent.borrow_mut().pop().map(|loan| loan.0));
        if let Some(runs) = runs {
            self.deliver(self.job.draft_here(runs));
        }
    }

    fn deliver(&self, draft: J::Draft) {
        if J::is_complete(&draft) {
            self.on_tile.borrow_mut()(self.job.finish(draft));
        } else {
            self.drafts.borrow_mut().push(draft);
        }
    }
}
