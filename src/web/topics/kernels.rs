//! Workers for the columns of the (γ, C) plane. Each runs a copy of this very module.

use super::{BLANK, Extension};
use crate::web::mount::{Mount, with_mount};
use crate::web::workers::{self, Pool, Tiled};
use analysis::jit::TileInput;
use std::any::Any;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Weak;
use std::thread::LocalKey;
use topics::descent::SLICE;
use topics::kernels::{Column, ColumnRunner, OnColumn, Rows, set_column_runner};
use wasm_bindgen::JsValue;

pub static EXTENSION: Extension = Extension {
    begin: |mount| set_column_runner(&mut mount.figure, Box::new(Workers(mount.me.clone()))),
    ..BLANK
};

thread_local! {
    static POOL: RefCell<Pool<Columns>> = RefCell::new(Pool::new());
}

/// Runs a figure's columns, and wakes it as they come in.
struct Workers(Weak<RefCell<Mount>>);

impl ColumnRunner for Workers {
    fn submit(&self, rows: Rows, gammas: Vec<f64>, mut on_column: OnColumn) -> Box<dyn Any> {
        let mount = self.0.clone();
        let deliver = move |column| {
            on_column(column);
            with_mount(&mount, &mut Mount::refresh_soon);
        };
        let job = Columns { rows, gammas, module: wasm_bindgen::module() };
        Box::new(workers::submit(job, Box::new(deliver)))
    }
}

/// A tile is one column.
struct Columns {
    rows: Rows,
    gammas: Vec<f64>,
    module: JsValue,
}

impl Tiled for Columns {
    type Draft = (usize, Column);
    type Tile = (usize, Vec<f64>);
    const SCRIPT: &str = "../column-worker.js";
    const PATIENCE: f64 = 10_000.0;

    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>> {
        &POOL
    }

    fn count(&self) -> usize {
        self.gammas.len()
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

    fn input(&self, runs: Range<usize>) -> Option<TileInput> {
        Some(TileInput { numbers: self.draft_here(runs).1.write(), output_length: Column::LENGTH })
    }

    fn read(&self, runs: Range<usize>, output: &[f64]) -> Self::Draft {
        let mut draft = self.draft_here(runs);
        draft.1.mistakes = output.into();
        draft
    }

    fn draft_here(&self, runs: Range<usize>) -> Self::Draft {
        (runs.start, Column::new(self.rows.clone(), self.gammas[runs.start]))
    }

    fn advance(&self, draft: &mut Self::Draft) {
        draft.1.advance(SLICE);
    }

    fn is_complete(draft: &Self::Draft) -> bool {
        draft.1.is_complete()
    }

    fn finish(&self, (place, column): Self::Draft) -> Self::Tile {
        (place, column.mistakes)
    }
}

/// What `www/column-worker.js` calls. It has none of the module's JavaScript, so these take and give
/// only numbers.
#[cfg(feature = "columns")]
mod in_worker {
    use super::{Column, RefCell, SLICE};
    use wasm_bindgen::prelude::wasm_bindgen;

    thread_local! {
        static TRAY: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    }

    /// The address of room for a column's input.
    #[wasm_bindgen(skip_typescript)]
    pub fn column_room(length: usize) -> *mut f64 {
        TRAY.with_borrow_mut(|tray| {
            tray.resize(length, 0.0);
            tray.as_mut_ptr()
        })
    }

    /// Works out that column, and gives the address of its mistakes.
    #[wasm_bindgen(skip_typescript)]
    pub fn run_column() -> *mut f64 {
        TRAY.with_borrow_mut(|tray| {
            let mut column = Column::read(tray);
            while !column.is_complete() {
                column.advance(SLICE);
            }
            *tray = column.mistakes;
            tray.as_mut_ptr()
        })
    }
}
