//! The call that runs descent from every cell of a grid.

use super::options::Options;
use super::{Answer, numbers, object, refusal};
use crate::web::workers::{Ticket, submit_urgently};
use analysis::jit::{Job, Recipe, Starts, Tile};
use js_sys::{Float64Array, Promise};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// In the units of [`Job::work`]: about half a minute on one processor.
const MOST_WORK: f64 = 5e11;

/// A run that a module gives up is one whose points need the tape's closer look, which is this
/// many times slower than its first.
const CLOSER_LOOK: f64 = 10.0;

/// How many of the numbers in the result are written while the first tiles are with the workers.
const TOUCHED_AHEAD: u32 = 300_000;

#[wasm_bindgen(js_name = fateMap)]
pub fn fate_map(options: JsValue) -> Answer<Promise> {
    let known =
        ["objective", "variables", "window", "size", "rate", "steps", "optimizer", "schedule"];
    let options = Options::new(options, &known)?;
    let (objective, window) = options.objective_in_window()?;
    if window.len() != 2 {
        return Err(refusal("A fate map needs an objective of two variables."));
    }
    let (size, method) = (options.size()?, options.method()?);
    let starts = Starts::grid(&window, &size);
    let job = Job { objective, method, starts, rates: None, tracking: None };
    let recipe = Recipe::of(&job);
    let mut work = job.work(recipe.as_ref()) * job.count() as f64;
    if work > MOST_WORK {
        return Err(too_much());
    }
    let rerun_work = recipe.map_or(0.0, |_| CLOSER_LOOK * job.work(None));
    let ends = Float64Array::new_with_length(2 * job.count() as u32);
    let size = numbers(&[size[0] as f64, size[1] as f64]);
    let map = object(&[("ends", ends.clone().into()), ("size", size)]);
    let promise = Promise::new(&mut |resolve, reject| {
        // The callback holds its own ticket, so the job lives until the promise is settled.
        let ticket: Rc<Cell<Option<Ticket>>> = Rc::default();
        let (held, ends, map, mut missing) =
            (ticket.clone(), ends.clone(), map.clone(), job.count());
        let on_tile = move |tile: Tile| {
            let (from, to) = (2 * tile.runs.start as u32, 2 * tile.runs.end as u32);
            ends.subarray(from, to).copy_from(&tile.ends);
            missing -= tile.runs.len();
            work += rerun_work * tile.runs_by_tape as f64;
            let _ = match missing {
                0 => resolve.call1(&JsValue::UNDEFINED, &map),
                _ if work > MOST_WORK => reject.call1(&JsValue::UNDEFINED, &too_much()),
                _ => return,
            };
            held.take();
        };
        ticket.set(Some(submit_urgently(job.clone(), Box::new(on_tile))));
    });
    // New memory is slow to touch. The best time is now, while the module is not yet optimised.
    ends.fill(0.0, 0, TOUCHED_AHEAD);
    Ok(promise)
}

fn too_much() -> JsValue {
    refusal(
        "This fate map is past the limit of 500 billion operations. Use a smaller size, fewer steps or a shorter formula.",
    )
}
