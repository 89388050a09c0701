//! All that a generated module depends on. Starts, rates and the number of steps are its input instead.

use super::job::Job;
use super::memory::FACTOR_ROOM;
use super::operators::Cost;
use super::update::Update;
use formula::Objective;
use optim::Rule;
use std::ops::Range;

/// Engines allow a function 50,000 locals, and an operation with its checks needs a few.
const MOST_OPERATIONS: usize = 5_000;

/// A formula up to this long is written out for several vectors.
const MOST_REPEATED_OPERATIONS: usize = 200;

/// The update and the checks of one step, in the units of [`Cost`].
const STEP_COST: f64 = 10.0;

#[derive(Clone)]
pub struct Recipe {
    pub(super) objective: Objective,
    pub(super) rule: Rule,
    update: Option<Update>,
    /// How many numbers the module reads for each step: none, or a share of the rate and the rule's clocks.
    pub(super) factor_count: usize,
    pub(super) is_tracked: bool,
    /// Of one step of one run.
    pub(super) cost: f64,
    /// A block of lanes is this many groups of `width` interleaved vectors.
    pub(super) groups: u32,
    pub(super) width: u32,
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.objective.text() == other.objective.text()
            && self.objective.variables() == other.objective.variables()
            && self.objective.constants() == other.objective.constants()
            && self.rule == other.rule
            && (self.factor_count, self.is_tracked) == (other.factor_count, other.is_tracked)
    }
}

impl Recipe {
    /// None where the job cannot be compiled, and is left to the tape.
    pub fn of(job: &Job) -> Option<Self> {
        let Job { objective, method, .. } = job;
        // A Hessian's tape is some three times as long as the gradient's.
        let (dimension, update) = (objective.dimension(), Update::of(&method.rule));
        let length = objective.cost() * if method.rule.is_newton() { 4 } else { 1 };
        let rule_length = dimension * update.as_ref().map_or(0, Update::length);
        let factor_count = if method.is_autonomous() {
            0
        } else {
            1 + update.as_ref().map_or(0, Update::clock_count)
        };
        // A typed schedule need not be in proportion to its first rate.
        let has_own_rates = method.searches() || method.schedule.is_typed() && job.rates.is_some();
        let is_too_long =
            length + rule_length > MOST_OPERATIONS || factor_count * method.steps > FACTOR_ROOM;
        if has_own_rates || is_too_long || !(1..=2).contains(&dimension) {
            return None;
        }
        let mut recipe = Self {
            objective: objective.clone(),
            rule: method.rule.clone(),
            update,
            factor_count,
            is_tracked: job.tracking.is_some(),
            cost: 0.0,
            groups: 1,
            width: 1,
        };
        let mut cost = Cost { total: STEP_COST, has_series: false };
        objective.carry_out(&mut cost, &[(); 2][..dimension], recipe.outputs())?;
        recipe
            .update()
            .into_iter()
            .cycle()
            .take(dimension)
            .for_each(|update| update.add_cost(&mut cost));
        recipe.cost = cost.total;
        // A series is one long chain, which only interleaving can overlap. A long formula has
        // enough independent work by itself.
        if length.max(rule_length) <= MOST_REPEATED_OPERATIONS {
            (recipe.groups, recipe.width) = if cost.has_series { (1, 8) } else { (8, 1) };
        }
        Some(recipe)
    }

    pub(super) fn update(&self) -> Option<&Update> {
        self.update.as_ref().filter(|_| !self.rule.is_direct())
    }

    pub(super) fn memory_count(&self) -> usize {
        self.update().map_or(0, Update::memory_count)
    }

    /// The outputs of the tape that each step needs. Only the value can show that a run has left
    /// the domain, as the slope 1/x of ln x does not.
    pub(super) fn outputs(&self) -> Range<usize> {
        let n = self.objective.dimension();
        let curvatures = if self.rule.is_newton() { n * (n + 1) / 2 } else { 0 };
        usize::from(self.objective.is_total())..1 + n + curvatures
    }

    /// Whether a run must stop at a singular Hessian, so that its fate is not taken for overflow.
    pub(super) fn stops_if_singular(&self) -> bool {
        self.is_tracked && self.rule.is_newton()
    }

    /// Otherwise a polynomial can only overflow, and a run that has overflowed stays so. Its steps
    /// need no checks.
    pub(super) fn is_checked(&self) -> bool {
        self.stops_if_singular()
            || self.objective.degree().is_none()
            || !self.objective.is_total()
            || self.update().is_some_and(Update::may_swallow_overflow)
    }
}
