//! A kernel's one function: for each block of lanes, every step of their runs.
//!
//! A block is a few groups, which take each step one after another. A group fits in the registers,
//! and the processor overlaps it with the next.
//!
//! It reads and writes the planes that `batch.rs` lists, in their order.

use super::batch::{Header, PACE_LENGTH};
use super::emitter::Value::Constant;
use super::emitter::{Emitter, Sink, VECTOR_BYTES, Value, offset};
use super::operators::Evaluation;
use super::recipe::{MOST_GROUPS, Recipe};
use optim::{Arithmetic, Coordinate, Pace, Rule, newton_direction};
use std::ops::Range;
use wasm_encoder::BlockType::Empty;

// The function's integer locals.
/// How far into each plane the block is, in bytes.
const BLOCK: u32 = 0;
const STEP: u32 = 1;
const STEPS: u32 = 2;
/// The number of the last iterate before the tail, which may be −1.
const BEFORE_TAIL: u32 = 3;
const PLANE_BYTES: u32 = 4;
/// The first of one for each group: its address in the next plane.
const CURSORS: u32 = 5;
pub const COUNTERS: u32 = CURSORS + MOST_GROUPS;

/// Whether a block is at rest is asked once in this many steps. A power of two.
const STEPS_BETWEEN_LOOKS: i32 = 16;

/// The variables of a group of runs, whose vectors are interleaved.
struct Runs<'r> {
    recipe: &'r Recipe,
    cursor: u32,
    state: Vec<Coordinate<Value>>,
    rate: Value,
    /// The mask of runs that have met a doubt. Their points are NaN from then on.
    is_stopped: Value,
    /// The last iterate that was evaluated before a run stopped, and its number.
    last: Vec<Value>,
    last_step: Value,
    /// See [`Watch`](super::Watch).
    busy_steps: Value,
    /// The point at the last look for rest.
    seen: Vec<Value>,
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
    it.code.loop_(Empty).i32_const(0).local_set(STEP);
    let groups: Vec<Runs> = (0..recipe.groups).map(|group| Runs::load(it, recipe, group)).collect();

    it.code.block(Empty).loop_(Empty);
    skip_if_at_rest(it, &groups);
    if recipe.is_watched {
        it.code.local_get(STEP).local_get(BEFORE_TAIL).i32_gt_s().if_(Empty);
        for runs in &groups {
            runs.state.iter().for_each(|coordinate| store_plane(it, runs.cursor, coordinate.at));
        }
        it.code.end();
    }
    it.code.local_get(STEP).local_get(STEPS).i32_eq().br_if(1);
    groups.iter().for_each(|runs| runs.step(it));
    it.code.local_get(STEP).i32_const(1).i32_add().local_set(STEP).br(0).end().end();

    groups.iter().for_each(|runs| runs.finish(it));
    next_block(it, recipe.groups);
    check_ends(it, recipe);
    it.code.end();
}

/// Ends a loop over the planes, which takes this many groups at a time.
fn next_block(it: &mut Emitter, groups: u32) {
    it.code
        .local_get(BLOCK)
        .i32_const((groups * it.width * VECTOR_BYTES) as i32)
        .i32_add()
        .local_tee(BLOCK);
    it.code.local_get(PLANE_BYTES).i32_lt_u().br_if(0).end();
}

/// Stops at its last iterate any run whose value there is in doubt. In a loop of its own the formula
/// is written once and not for each group, which an engine takes less time to compile.
fn check_ends(it: &mut Emitter, recipe: &Recipe) {
    let dimension = recipe.objective.dimension() as i32;
    it.code.i32_const(0).local_set(BLOCK).loop_(Empty);
    // Before the ends come the planes of the start, of the tail and of the rate.
    it.code.local_get(STEPS).local_get(BEFORE_TAIL).i32_sub().i32_const(1).i32_add();
    it.code.i32_const(dimension).i32_mul().i32_const(1).i32_add().local_get(PLANE_BYTES).i32_mul();
    read_integer(it, Header::PlanesAddress);
    it.code.i32_add().local_get(BLOCK).i32_add().local_set(CURSORS);
    let end: Vec<Value> = (0..dimension).map(|_| load_plane(it, CURSORS)).collect();
    it.code.local_get(CURSORS).local_set(CURSORS + 1);
    let stop = load_plane(it, CURSORS + 1);
    let doubts = evaluate(it, recipe, &end, 0..1, true).1;
    let (is_going, last_step) = (it.less(stop, Constant(0.0)), step_number(it, 0));
    let stops_here = it.apply(Sink::v128_and, &[is_going, doubts]);
    let stop = it.select(stops_here, last_step, stop);
    store_plane(it, CURSORS, stop);
    next_block(it, 1);
}

/// Outputs of the tape at a point and, if it `is_checked`, the mask of lanes that are in doubt.
fn evaluate(
    it: &mut Emitter,
    recipe: &Recipe,
    point: &[Value],
    outputs: Range<usize>,
    is_checked: bool,
) -> (Vec<Value>, Value) {
    // At a kink the usual slopes stand, but round starts fall on kinks far more often than
    // later iterates do. So those get the closer look, which finds kinks that cancel.
    let is_start = is_checked.then(|| {
        it.code.i32_const(0).local_get(STEP).i32_eqz().i32_sub().i32x4_splat();
        it.share()
    });
    let mut evaluation = Evaluation::new(it);
    let results =
        recipe.objective.carry_out(&mut evaluation, point, outputs).expect("a recipe has a tape");
    let doubts = is_start.map(|is_start| evaluation.doubts(&[point, &results].concat(), is_start));
    (results, doubts.unwrap_or(Constant(0.0)))
}

/// A block whose runs are all NaN, or back where they were at the last look, repeats itself. So it
/// skips whole rounds, leaving one before the tail in which to count its busy steps.
fn skip_if_at_rest(it: &mut Emitter, groups: &[Runs]) {
    it.code.block(Empty).local_get(STEP).i32_const(STEPS_BETWEEN_LOOKS - 1).i32_and().br_if(0);
    let is_moving = it.variable(Constant(0.0));
    for runs in groups {
        let is_group_moving = runs.look(it);
        it.update(is_moving, Sink::v128_or, is_group_moving);
    }
    it.any(is_moving);
    it.code.br_if(0);
    let target = |it: &mut Emitter| {
        it.code.local_get(BEFORE_TAIL).i32_const(STEPS_BETWEEN_LOOKS).i32_sub();
        it.code.i32_const(-STEPS_BETWEEN_LOOKS).i32_and();
    };
    target(it);
    it.code.local_get(STEP).i32_le_s().br_if(0);
    target(it);
    it.code.local_set(STEP).end();
}

impl<'r> Runs<'r> {
    fn load(it: &mut Emitter, recipe: &'r Recipe, group: u32) -> Self {
        let cursor = CURSORS + group;
        read_integer(it, Header::PlanesAddress);
        it.code.i32_const((group * it.width * VECTOR_BYTES) as i32).i32_add();
        it.code.local_get(BLOCK).i32_add().local_set(cursor);
        // What a recipe never changes takes no local.
        let zero = |it: &mut Emitter, changes: bool| {
            if changes { it.variable(Constant(0.0)) } else { Constant(0.0) }
        };
        let (remembers, stops) = (recipe.has_memory(), recipe.is_checked());
        let axes = 0..recipe.objective.dimension();
        let coordinate = |_| Coordinate {
            at: load_plane(it, cursor),
            velocity: zero(it, remembers),
            squares: zero(it, remembers),
        };
        Self {
            recipe,
            cursor,
            state: axes.clone().map(coordinate).collect(),
            rate: load_plane(it, cursor),
            is_stopped: zero(it, stops),
            last: axes.clone().map(|_| zero(it, stops)).collect(),
            last_step: zero(it, stops),
            busy_steps: zero(it, recipe.is_watched),
            seen: axes.map(|_| it.variable(Constant(f64::INFINITY))).collect(),
        }
    }

    /// Keeps the present point for each run that is still going, and stops those in doubt.
    fn stop(&self, it: &mut Emitter, point: &[Value], doubts: Value) {
        let step = step_number(it, 0);
        for (&kept, &new) in self.last.iter().zip(point).chain([(&self.last_step, &step)]) {
            let value = it.select(self.is_stopped, kept, new);
            it.assign(kept, value);
        }
        it.update(self.is_stopped, Sink::v128_or, doubts);
    }

    fn step(&self, it: &mut Emitter) {
        let Recipe { rule, is_watched, .. } = *self.recipe;
        let (outputs, is_checked) = (self.recipe.outputs(), self.recipe.is_checked());
        let point: Vec<Value> = self.state.iter().map(|coordinate| coordinate.at).collect();
        let (mut results, doubts) = evaluate(it, self.recipe, &point, outputs.clone(), is_checked);
        if is_checked {
            self.stop(it, &point, doubts);
        }
        let (slopes, hessian) = results[1 - outputs.start..].split_at_mut(self.state.len());
        if rule == Rule::Newton {
            newton_direction(it, hessian, slopes);
        }
        if self.recipe.stops_if_singular() {
            // Every slope shares the divisor, and x − x is NaN unless x is finite.
            let zero = it.sub(slopes[0], slopes[0]);
            let is_singular = it.apply(Sink::f64x2_ne, &[zero, zero]);
            it.update(self.is_stopped, Sink::v128_or, is_singular);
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
        if is_watched {
            self.watch(it, &next);
        }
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
        let mut is_busy = it.apply(Sink::v128_andnot, &[is_inside, is_still]);
        if self.recipe.stops_if_singular() {
            is_busy = it.apply(Sink::v128_andnot, &[is_busy, self.is_stopped]);
        }
        let step = step_number(it, 1);
        let count = it.apply(Sink::v128_and, &[is_busy, step]);
        it.update(self.busy_steps, Sink::f64x2_pmax, count);
    }

    /// The mask of runs that are not NaN and may not be repeating themselves. With a memory or a
    /// changing pace, the same point need not have the same future.
    fn look(&self, it: &mut Emitter) -> Value {
        let is_fixed_map = !self.recipe.has_memory() && !self.recipe.is_paced;
        let mut distance = Constant(if is_fixed_map { 0.0 } else { 1.0 });
        for (coordinate, &seen) in self.state.iter().zip(&self.seen) {
            let change = it.sub(coordinate.at, seen);
            let size = it.abs(change);
            distance = it.add(distance, size);
            it.assign(seen, coordinate.at);
        }
        it.less(Constant(0.0), distance)
    }

    fn finish(&self, it: &mut Emitter) {
        let points = self.state.iter().map(|coordinate| coordinate.at);
        let if_stopped = self.last.iter().copied().chain([self.last_step]);
        for (stopped, going) in if_stopped.zip(points.chain([Constant(-1.0)])) {
            let value = if self.recipe.is_checked() {
                it.select(self.is_stopped, stopped, going)
            } else {
                going
            };
            store_plane(it, self.cursor, value);
        }
        if self.recipe.is_watched {
            store_plane(it, self.cursor, self.busy_steps);
        }
    }
}

fn read_integer(it: &mut Emitter, field: Header) {
    it.code.i32_const(0).f64_load(offset(field.address())).i32_trunc_f64_s();
}

fn step_number(it: &mut Emitter, ahead: i32) -> Value {
    it.code.local_get(STEP).i32_const(ahead).i32_add().f64_convert_i32_s().f64x2_splat();
    it.share()
}

fn load_plane(it: &mut Emitter, cursor: u32) -> Value {
    let value = it.each(&mut |it, vector| {
        it.code.local_get(cursor).v128_load(offset(vector * VECTOR_BYTES));
    });
    next_plane(it, cursor);
    value
}

fn store_plane(it: &mut Emitter, cursor: u32, value: Value) {
    for vector in 0..it.width {
        it.code.local_get(cursor);
        it.get(value, vector);
        it.code.v128_store(offset(vector * VECTOR_BYTES));
    }
    next_plane(it, cursor);
}

fn next_plane(it: &mut Emitter, cursor: u32) {
    it.code.local_get(cursor).local_get(PLANE_BYTES).i32_add().local_set(cursor);
}
