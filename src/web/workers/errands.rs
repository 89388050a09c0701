//! Workers for a figure's errands. Each runs a copy of this very module.

use super::{Pool, Tiled};
use crate::web::mount::{Mount, with_mount};
use crate::web::topics::TOPICS;
use analysis::jit::TileInput;
use figure::errands::{Courier, Errand, Labour, OnAnswer};
use std::any::Any;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Weak;
use std::thread::LocalKey;
use topics::descent::SLICE;
use wasm_bindgen::JsValue;

thread_local! {
    static POOL: RefCell<Pool<Errands>> = RefCell::new(Pool::new());
}

pub fn hire(mount: &mut Mount) {
    mount.figure.set_courier(Box::new(Workers(mount.me.clone())));
}

/// Runs a figure's errands, and wakes it as their answers come in.
struct Workers(Weak<RefCell<Mount>>);

impl Courier for Workers {
    fn send(&self, errands: Vec<Errand>, mut on_answer: OnAnswer) -> Box<dyn Any> {
        let mount = self.0.clone();
        let deliver = move |answer| {
            on_answer(answer);
            with_mount(&mount, &mut Mount::refresh_soon);
        };
        let job = Errands { errands, module: wasm_bindgen::module() };
        Box::new(super::submit(job, Box::new(deliver)))
    }
}

/// A tile is one errand.
struct Errands {
    errands: Vec<Errand>,
    module: JsValue,
}

impl Tiled for Errands {
    /// An errand's place, and its answer or else the labour towards that.
    type Draft = (usize, Result<Vec<f64>, Labour>);
    type Tile = (usize, Vec<f64>);
    const SCRIPT: &str = "../errand-worker.js";
    /// The least slice of the largest network on the largest table takes minutes on any thread.
    const PATIENCE: f64 = f64::INFINITY;
    const HAS_LONG_SLICES: bool = true;

    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>> {
        &POOL
    }

    fn count(&self) -> usize {
        self.errands.len()
    }

    fn is_large(&self) -> bool {
        true
    }

    fn tile_from(&self, first: usize) -> Range<usize> {
        first..self.count().min(first + 1)
    }

    fn module(&self) -> Option<&JsValue> {
        Some(&self.module)
    }

    /// The errand's numbers, after the place of its topic.
    fn input(&self, runs: Range<usize>) -> Option<TileInput> {
        let errand = &self.errands[runs.start];
        let topic = TOPICS.iter().position(|it| it.name == errand.topic.name)?;
        let numbers = [&[topic as f64], &errand.numbers[..]].concat();
        Some(TileInput { numbers, output_length: errand.longest_answer })
    }

    fn read(&self, runs: Range<usize>, output: &[f64]) -> Self::Draft {
        (runs.start, Ok(output.into()))
    }

    fn draft_here(&self, runs: Range<usize>) -> Self::Draft {
        (runs.start, Err(self.errands[runs.start].begin()))
    }

    fn advance(&self, (_, draft): &mut Self::Draft) {
        if let Some(answer) = draft.as_mut().err().and_then(|labour| labour(SLICE)) {
            *draft = Ok(answer);
        }
    }

    fn is_complete(draft: &Self::Draft) -> bool {
        draft.1.is_ok()
    }

    fn finish(&self, (place, answer): Self::Draft) -> Self::Tile {
        (place, answer.unwrap_or_default())
    }
}

/// What `www/errand-worker.js` calls. It has none of the module's JavaScript, so these take and give
/// only numbers.
#[cfg(feature = "errands")]
mod in_worker {
    use super::{RefCell, SLICE, TOPICS};
    use wasm_bindgen::prelude::wasm_bindgen;

    thread_local! {
        static TRAY: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    }

    /// The address of the tray, once it has this length.
    #[wasm_bindgen(skip_typescript)]
    pub fn errand_tray(length: usize) -> *mut f64 {
        TRAY.with_borrow_mut(|tray| {
            tray.resize(length, 0.0);
            tray.as_mut_ptr()
        })
    }

    /// Replaces the errand on the tray with its answer.
    #[wasm_bindgen(skip_typescript)]
    pub fn run_errand() {
        let mut labour = TRAY.with_borrow(|tray| (TOPICS[tray[0] as usize].errand)(&tray[1..]));
        loop {
            if let Some(answer) = labour(SLICE) {
                return TRAY.set(answer);
            }
        }
    }
}
