//! Many runs of a rule, as the work of a pool.

use super::compiled::Compiled;
use super::{Pool, Tiled};
use analysis::jit::{Job, PartialTile, Recipe, Tile, TileInput};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::thread::LocalKey;
use wasm_bindgen::JsValue;

thread_local! {
    static POOL: RefCell<Pool<Runs>> = RefCell::new(Pool::new());
}

pub struct Runs {
    job: Job,
    compiled: Option<Rc<Compiled>>,
}

impl Runs {
    pub fn of(job: Job) -> Self {
        Self { compiled: Recipe::of(&job).and_then(Compiled::of), job }
    }

    fn recipe(&self) -> Option<&Recipe> {
        self.compiled.as_ref().map(|compiled| &compiled.recipe)
    }
}

impl Tiled for Runs {
    /// Its unfinished runs wait for the tape.
    type Draft = PartialTile;
    type Tile = Tile;
    const SCRIPT: &str = "../worker.js";
    const PATIENCE: f64 = 400.0;

    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>> {
        &POOL
    }

    fn count(&self) -> usize {
        self.job.count()
    }

    fn is_large(&self) -> bool {
        self.compiled.is_some() && self.job.count() > self.job.tile_size(self.recipe())
    }

    fn tile_from(&self, first: usize) -> Range<usize> {
        self.job.tile_from(first, self.recipe())
    }

    fn module(&self) -> Option<&JsValue> {
        Some(&self.compiled.as_ref()?.module)
    }

    fn input(&self, runs: Range<usize>) -> Option<TileInput> {
        Some(TileInput::new(&self.job, self.recipe()?, runs))
    }

    fn read(&self, runs: Range<usize>, output: &[f64]) -> PartialTile {
        PartialTile::read(&self.job, runs, output)
    }

    fn draft_here(&self, runs: Range<usize>) -> PartialTile {
        match self.compiled.as_ref().and_then(|it| it.run(&self.input(runs.clone())?)) {
            Some(output) => self.read(runs, &output),
            None => PartialTile::blank(&self.job, runs),
        }
    }

    fn advance(&self, draft: &mut PartialTile) {
        draft.advance(&self.job, self.job.tile_size(None));
    }

    fn is_complete(draft: &PartialTile) -> bool {
        draft.is_complete()
    }

    fn finish(&self, draft: PartialTile) -> Tile {
        draft.finish(&self.job)
    }
}
