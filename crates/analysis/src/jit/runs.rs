//! A module's one function: for each block of lanes, every step of their runs.
//!
//! A block is a few groups, which take each step one after another. A group fits in the registers,
//! and the processor overlaps it with the next.

use super::cursor::{BEFORE_TAIL, BLOCK, PLANE_BYTES, SKIP_TO, STEP, STEPS};
use super::emitter::{Emitter, VECTOR_BYTES};
use super::group::Group;
use super::memory::{Header, STEPS_BETWEEN_LOOKS};
use super::operators::Evaluation;
use super::recipe::Recipe;
use wasm_encoder::BlockType::Empty;

pub fn write_runs<'a>(it: &'a Emitter<'a>, recipe: &'a Recipe) {
    let dimension = recipe.objective.dimension();
    for (local, field) in [
        (STEPS, Header::Steps),
        (BEFORE_TAIL, Header::BeforeTail),
        (SKIP_TO, Header::SkipTo),
        (PLANE_BYTES, Header::PlaneBytes),
    ] {
        it.push_integer(field);
        it.code().local_set(local);
    }
    it.code().loop_(Empty).i32_const(0).local_set(STEP);
    it.seek(Header::StartsAddress);
    let groups: Vec<_> = (0..recipe.groups).map(|index| Group::load(it, recipe, index)).collect();
    it.pass_planes(dimension + 1);

    it.code().block(Empty).loop_(Empty);
    skip_if_at_rest(it, &groups);
    if recipe.is_tracked {
        it.code().local_get(STEP).local_get(BEFORE_TAIL).i32_gt_s().if_(Empty);
        groups.iter().for_each(Group::store_point);
        it.pass_planes(dimension);
        it.code().end();
    }
    it.code().local_get(STEP).local_get(STEPS).i32_eq().br_if(1);
    groups.iter().for_each(Group::step);
    it.code().local_get(STEP).i32_const(1).i32_add().local_set(STEP).br(0).end().end();

    groups.iter().for_each(Group::store_end);
    next_block(it, recipe.groups);
    check_ends(it, recipe);
    it.code().end();
}

/// Ends a loop over the planes, which takes this many groups at a time.
fn next_block(it: &Emitter, groups: u32) {
    let bytes = groups * it.width * VECTOR_BYTES;
    it.code().local_get(BLOCK).i32_const(bytes as i32).i32_add().local_tee(BLOCK);
    it.code().local_get(PLANE_BYTES).i32_lt_u().br_if(0).end();
}

/// A block whose runs are all NaN, or back where they were at the last look, repeats itself.
fn skip_if_at_rest<'a>(it: &'a Emitter<'a>, groups: &[Group<'a>]) {
    it.code().block(Empty).local_get(STEP).i32_const(STEPS_BETWEEN_LOOKS - 1).i32_and().br_if(0);
    groups.iter().fold(it.constant(0.0), |is_moving, group| is_moving.or(group.look())).push_any();
    it.code().br_if(0).local_get(SKIP_TO).local_get(STEP).i32_le_s().br_if(0);
    it.code().local_get(SKIP_TO).local_set(STEP).end();
}

/// Stops at its last iterate any run whose value there is in doubt. In a loop of its own the formula
/// is written once and not for each group, which an engine takes less time to compile.
fn check_ends<'a>(it: &'a Emitter<'a>, Recipe { objective, .. }: &Recipe) {
    it.code().i32_const(0).local_set(BLOCK).loop_(Empty);
    it.seek(Header::EndsAddress);
    let end: Vec<_> = (0..objective.dimension()).map(|axis| it.load(axis, 0)).collect();
    let stop = it.load(end.len(), 0);
    let stops_here = Evaluation::of(objective, &end, 0..1).doubts().and(stop.less(0.0));
    it.store(end.len(), 0, stops_here.select(it.step_number(0), stop));
    next_block(it, 1);
}
