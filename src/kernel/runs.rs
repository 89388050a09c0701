//! A kernel's one function: for each block of lanes, every step of their runs.
//!
//! It reads and writes the planes that `batch.rs` lists, in their order.

use super::batch::{Header, PACE_LENGTH};
use super::emitter::Value::Constant;
use super::emitter::{Emitter, Sink, VECTOR_BYTES, Value, offset};
use super::operators::Evaluation;
use super::recipe::Recipe;
use crate::descent::{Arithmetic, Coordinate, Pace, Rule, newton_direction};
use std::ops::Range;
use wasm_encoder::BlockType::Empty;

// The function's integer locals.
/// How far into each plane the block is, in bytes.
const BLOCK: u32 = 0;
/// The address of the block in the next plane.
const CURSOR: u32 = 1;
const STEP: u32 = 2;
const STEPS: u32 = 3;
/// The number of the last iterate before the tail, which may be −1.
const BEFORE_TAIL: u32 = 4;
const PLANE_BYTES: u32 = 5;
pub const COUNTERS: u32 = 6;

/// Whether a block is at rest is asked once in this many steps. A power of two.
const STEPS_BETWEEN_LOOKS: i32 = 16;

/// The variables of a block of runs.
struct Runs<'r> {
    recipe: &'r Recipe,
    state: Vec<Coordinate<Value>>,
    rate: Value,
    /// The mask of runs that have met a doubt. Their points are NaN from then on.
    is_stopped: Value,
    /// The last iterate that was evaluated before a run stopped, and its number.
    last: Vec<Value>,
    last_step: Value,
    /// See [`Watch`](super::Watch).
    busy_steps: Value,
}

pub fn write_runs(it: &mut Emitter, recipe: &Recipe) {
    for (local, field) in [
        (STEPS, Header::Steps),
        (BEFORE_TAIL, Header::BeforeTail),
        (PLANE_BYTES, Header::PlaneBytes),
    ] {
        read_integer(it, field);
        it.code.local_set(local);
    }
    it.code.loop_(Empty);
    read_integer(it, Header::PlanesAddress);
    it.code.local_get(BLOCK).i32_add().local_set(CURSOR).i32_const(0).local_set(STEP);
    let runs = Runs::load(it, recipe);

    it.code.block(Empty).loop_(Empty);
    if recipe.is_watched {
        it.code.local_get(STEP).local_get(BEFORE_TAIL).i32_gt_s().if_(Empty);
        runs.state.iter().for_each(|coordinate| store_plane(it, coordinate.at));
        it.code.end();
    }
    it.code.local_get(STEP).local_get(STEPS).i32_eq().br_if(1);
    runs.step(it);
    it.code.br(0).end().end();

    runs.finish(it);
    let block_bytes = (it.width * VECTOR_BYTES) as i32;
    it.code.local_get(BLOCK).i32_const(block_bytes).i32_add().local_tee(BLOCK);
    it.code.local_get(PLANE_BYTES).i32_lt_u().br_if(0).end().end();
}

impl<'r> Runs<'r> {
    fn load(it: &mut Emitter, recipe: &'r Recipe) -> Self {
        let zero = |it: &mut Emitter| it.variable(Constant(0.0));
        let axes = 0..recipe.objective.dimension();
        let coordinate =
            |_| Coordinate { at: load_plane(it), velocity: zero(it), squares: zero(it) };
        Self {
            recipe,
            state: axes.clone().map(coordinate).collect(),
            rate: load_plane(it),
            is_stopped: zero(it),
            last: axes.map(|_| zero(it)).collect(),
            last_step: zero(it),
            busy_steps: zero(it),
        }
    }

    /// Outputs of the tape at the present point. If it `is_checked`, runs stop at a doubt.
    fn evaluate(&self, it: &mut Emitter, outputs: Range<usize>, is_checked: bool) -> Vec<Value> {
        let point: Vec<Value> = self.state.iter().map(|coordinate| coordinate.at).collect();
        // At a kink the usual slopes stand, but round starts fall on kinks far more often than
        // later iterates do. So those get the closer look, which finds kinks that cancel.
        it.code.i32_const(0).local_get(STEP).i32_eqz().i32_sub().i32x4_splat();
        let is_start = it.share();
        let mut evaluation = Evaluation::new(it);
        let results = self.recipe.objective.carry_out(&mut evaluation, &point, outputs);
        let results = results.expect("a recipe has a tape");
        if is_checked {
            let doubts = evaluation.doubts(&[&point[..], &results].concat(), is_start);
            let step = step_number(it);
            for (&kept, &new) in self.last.iter().zip(&point).chain([(&self.last_step, &step)]) {
                let value = it.select(self.is_stopped, kept, new);
                it.assign(kept, value);
            }
            it.update(self.is_stopped, Sink::v128_or, doubts);
        }
        results
    }

    fn step(&self, it: &mut Emitter) {
        let Recipe { rule, is_watched, .. } = *self.recipe;
        let (outputs, is_checked) = (self.recipe.outputs(), !self.recipe.is_polynomial());
        let mut results = self.evaluate(it, outputs.clone(), is_checked);
        let (slopes, hessian) = results[1 - outputs.start..].split_at_mut(self.state.len());
        if rule == Rule::Newton {
            newton_direction(it, hessian, slopes);
        }
        let pace = self.pace(it);
        let mut next = Vec::new();
        for (&from, &slope) in self.state.iter().zip(&*slopes) {
            let mut to = rule.step(it, &pace, from, slope);
            if is_checked {
                // A lane with every bit set is a NaN.
                to.at = it.apply(Sink::v128_or, &[to.at, self.is_stopped]);
            }
            next.push(to);
        }
        it.code.local_get(STEP).i32_const(1).i32_add().local_set(STEP);
        if is_watched {
            self.watch(it, &next);
        }
        self.skip_if_at_rest(it, &next);
        for (from, to) in self.state.iter().zip(next) {
            it.assign(from.at, to.at);
            it.assign(from.velocity, to.velocity);
            it.assign(from.squares, to.squares);
        }
    }

    fn pace(&self, it: &mut Emitter) -> Pace<Value> {
        if !self.recipe.is_paced {
            return Pace { rate: self.rate, corrections: [Constant(1.0); 2] };
        }
        let [share, first, second] = [0, 1, 2].map(|index| {
            it.code.local_get(STEP).i32_const(8 * PACE_LENGTH as i32).i32_mul();
            it.code.v128_load64_splat(offset(Header::Paces.address() + 8 * index));
            it.share()
        });
        Pace { rate: it.mul(self.rate, share), corrections: [first, second] }
    }

    fn watch(&self, it: &mut Emitter, next: &[Coordinate<Value>]) {
        let [settle, escape] = [Header::Settle, Header::Escape].map(|field| {
            it.code.i32_const(0).v128_load64_splat(offset(field.address()));
            it.share()
        });
        let mut is_within = |bound, measure: &dyn Fn(&mut Emitter, usize) -> Value| {
            let mut all = None;
            for axis in 0..next.len() {
                let measured = measure(it, axis);
                let size = it.abs(measured);
                let this = it.apply(Sink::f64x2_le, &[size, bound]);
                all = Some(all.map_or(this, |all| it.apply(Sink::v128_and, &[all, this])));
            }
            all.expect("there is a variable")
        };
        let is_inside = is_within(escape, &|_, axis| self.state[axis].at);
        let is_still = is_within(settle, &|it, axis| it.sub(next[axis].at, self.state[axis].at));
        let is_busy = it.apply(Sink::v128_andnot, &[is_inside, is_still]);
        let step = step_number(it);
        let count = it.apply(Sink::v128_and, &[is_busy, step]);
        it.update(self.busy_steps, Sink::f64x2_pmax, count);
    }

    /// Jumps to the tail if no later step can change anything: each run is NaN, or else did not
    /// move and has no memory to move it. No schedule raises the rate.
    fn skip_if_at_rest(&self, it: &mut Emitter, next: &[Coordinate<Value>]) {
        it.code.block(Empty);
        it.code.local_get(STEP).i32_const(STEPS_BETWEEN_LOOKS - 1).i32_and().br_if(0);
        it.code.local_get(STEP).local_get(BEFORE_TAIL).i32_ge_s().br_if(0);
        let has_memory = !matches!(self.recipe.rule, Rule::Gd | Rule::Newton);
        let mut distance = Constant(if has_memory { 1.0 } else { 0.0 });
        for (from, to) in self.state.iter().zip(next) {
            let change = it.sub(to.at, from.at);
            let size = it.abs(change);
            distance = it.add(distance, size);
        }
        let is_moving = it.less(Constant(0.0), distance);
        it.any(is_moving);
        it.code.br_if(0).local_get(BEFORE_TAIL).local_set(STEP).end();
    }

    fn finish(&self, it: &mut Emitter) {
        self.evaluate(it, 0..1, true);
        self.last.iter().for_each(|&coordinate| store_plane(it, coordinate));
        let stop = it.select(self.is_stopped, self.last_step, Constant(-1.0));
        store_plane(it, stop);
        if self.recipe.is_watched {
            store_plane(it, self.busy_steps);
        }
    }
}

fn read_integer(it: &mut Emitter, field: Header) {
    it.code.i32_const(0).f64_load(offset(field.address())).i32_trunc_f64_s();
}

fn step_number(it: &mut Emitter) -> Value {
    it.code.local_get(STEP).f64_convert_i32_s().f64x2_splat();
    it.share()
}

fn load_plane(it: &mut Emitter) -> Value {
    let value = it.each(&mut |it, vector| {
        it.code.local_get(CURSOR).v128_load(offset(vector * VECTOR_BYTES));
    });
    next_plane(it);
    value
}

fn store_plane(it: &mut Emitter, value: Value) {
    for vector in 0..it.width {
        it.code.local_get(CURSOR);
        it.get(value, vector);
        it.code.v128_store(offset(vector * VECTOR_BYTES));
    }
    next_plane(it);
}

fn next_plane(it: &mut Emitter) {
    it.code.local_get(CURSOR).local_get(PLANE_BYTES).i32_add().local_set(CURSOR);
}
