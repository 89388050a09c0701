//! The generated code for a group of runs, whose vectors are interleaved.

use super::cursor::STEP;
use super::emitter::{Emitter, Sink, Value, offset};
use super::memory::Header;
use super::operators::Evaluation;
use super::recipe::Recipe;
use optim::newton_direction;

pub struct Group<'a> {
    it: &'a Emitter<'a>,
    recipe: &'a Recipe,
    /// Its place in the block.
    index: u32,
    axes: Vec<Axis<'a>>,
    rate: Value<'a>,
    /// The mask of runs that have met a doubt. Their points are NaN from then on.
    is_stopped: Value<'a>,
    /// The number of the last iterate that was evaluated before a run stopped.
    last_step: Value<'a>,
    /// See [`Tracking`](super::Tracking).
    busy_steps: Value<'a>,
    /// The point at the last look for rest.
    seen: Vec<Value<'a>>,
}

/// What a group keeps of one variable.
struct Axis<'a> {
    /// θ, and then each memory.
    now: Vec<Value<'a>>,
    /// At iterate number `last_step`.
    last: Value<'a>,
}

impl<'a> Group<'a> {
    pub fn load(it: &'a Emitter<'a>, recipe: &'a Recipe, index: u32) -> Self {
        // What a recipe never changes takes no local.
        let zero = |changes: bool| if changes { it.variable(0.0) } else { it.constant(0.0) };
        let stops = recipe.is_checked();
        let mut axes = Vec::new();
        for axis in 0..recipe.objective.dimension() {
            let mut now = vec![it.load(axis, index)];
            now.extend((0..recipe.memory_count()).map(|_| it.variable(0.0)));
            axes.push(Axis { now, last: zero(stops) });
        }
        let (rate, busy_steps) = (it.load(axes.len(), index), zero(recipe.is_tracked));
        let (is_stopped, last_step) = (zero(stops), zero(stops));
        let seen = axes.iter().map(|_| it.variable(f64::INFINITY)).collect();
        Self { it, recipe, index, axes, rate, is_stopped, last_step, busy_steps, seen }
    }

    pub fn step(&self) {
        let Self { recipe, is_stopped, .. } = *self;
        let point: Vec<_> = self.axes.iter().map(|axis| axis.now[0]).collect();
        let mut evaluation = Evaluation::of(&recipe.objective, &point, recipe.outputs());
        if recipe.is_checked() {
            self.stop(evaluation.doubts());
        }
        let derivatives = &mut evaluation.outputs[1 - recipe.outputs().start..];
        let (slopes, hessian) = derivatives.split_at_mut(point.len());
        if recipe.rule.is_newton() {
            newton_direction(hessian, slopes);
        }
        if recipe.stops_if_singular() {
            // Every slope shares the divisor.
            is_stopped.set(is_stopped.or(slopes[0].is_not_finite()));
        }
        let (factors, mut next) = (self.factors(), Vec::new());
        for (axis, &slope) in self.axes.iter().zip(&*slopes) {
            let mut to = match recipe.update() {
                Some(update) => update.write(self.it, &factors, &axis.now, slope),
                None => vec![axis.now[0] - slope * factors[0]],
            };
            if recipe.is_checked() {
                // A lane with every bit set is a NaN.
                to[0] = to[0].or(is_stopped);
            }
            next.push(to);
        }
        if recipe.is_tracked {
            self.count_if_busy(&next);
        }
        // A slope may be another variable's own local, so none is set until all have stepped.
        for (Axis { now, .. }, to) in self.axes.iter().zip(next) {
            now.iter().zip(to).for_each(|(now, to)| now.set(to));
        }
    }

    /// Keeps the present point for each run that is still going, and stops those in doubt.
    fn stop(&self, doubts: Value<'a>) {
        let step = self.it.step_number(0);
        for axis in &self.axes {
            axis.last.set(self.is_stopped.select(axis.last, axis.now[0]));
        }
        self.last_step.set(self.is_stopped.select(self.last_step, step));
        self.is_stopped.set(self.is_stopped.or(doubts));
    }

    /// The rate, and then the rule's clocks.
    fn factors(&self) -> Vec<Value<'a>> {
        let count = self.recipe.factor_count as u32;
        let read = |index: u32| {
            self.it.code().local_get(STEP).i32_const(8 * count as i32).i32_mul();
            self.it.code().v128_load64_splat(offset(Header::Factors.address() + 8 * index));
            self.it.share()
        };
        let rate = if count == 0 { self.rate } else { self.rate * read(0) };
        [rate].into_iter().chain((1..count).map(read)).collect()
    }

    fn count_if_busy(&self, next: &[Vec<Value<'a>>]) {
        let is_within = |bound: Header, measure: &dyn Fn(usize) -> Value<'a>| {
            self.it.code().i32_const(0).v128_load64_splat(offset(bound.address()));
            let bound = self.it.share();
            let along = |axis| measure(axis).abs().binary(Sink::f64x2_le, bound);
            (1..next.len()).fold(along(0), |all, axis| all.and(along(axis)))
        };
        let is_inside = is_within(Header::Escape, &|axis| self.axes[axis].now[0]);
        let is_still = is_within(Header::Settle, &|axis| next[axis][0] - self.axes[axis].now[0]);
        let mut is_busy = is_inside.binary(Sink::v128_andnot, is_still);
        if self.recipe.stops_if_singular() {
            is_busy = is_busy.binary(Sink::v128_andnot, self.is_stopped);
        }
        let count = is_busy.and(self.it.step_number(1));
        self.busy_steps.set(self.busy_steps.binary(Sink::f64x2_pmax, count));
    }

    /// The mask of runs that are not NaN and may not be repeating themselves. With a memory or a
    /// changing rate, the same point need not have the same future.
    pub fn look(&self) -> Value<'a> {
        let is_fixed_map = self.recipe.memory_count() == 0 && self.recipe.factor_count == 0;
        let mut distance = self.it.constant(if is_fixed_map { 0.0 } else { 1.0 });
        for (axis, &seen) in self.axes.iter().zip(&self.seen) {
            distance = distance + (axis.now[0] - seen).abs();
            seen.set(axis.now[0]);
        }
        distance.binary(Sink::f64x2_gt, 0.0)
    }

    pub fn store_point(&self) {
        for (plane, axis) in self.axes.iter().enumerate() {
            self.it.store(plane, self.index, axis.now[0]);
        }
    }

    pub fn store_end(&self) {
        let store = |plane, stopped, going| match self.recipe.is_checked() {
            true => self.it.store(plane, self.index, self.is_stopped.select(stopped, going)),
            false => self.it.store(plane, self.index, going),
        };
        for (plane, axis) in self.axes.iter().enumerate() {
            store(plane, axis.last, axis.now[0]);
        }
        store(self.axes.len(), self.last_step, self.it.constant(-1.0));
        if self.recipe.is_tracked {
            self.it.store(self.axes.len() + 1, self.index, self.busy_steps);
        }
    }
}
