//! The very steps that a figure shows, carried on within a budget and kept for the detectors.
//!
//! Work is counted, never timed, so a verdict is the same on every machine.

use super::ground::slope::{Descent, slope_noise};
use super::recurrence::Recurrence;
use formula::Objective;
use math::geometry::Point;
use optim::Method;
use optim::Rule;
use optim::Schedule;
use optim::Walker;

/// The budget, in operations of the gradient's tape.
const WORK: usize = 700_000;
/// What a step costs besides its gradient, in the same unit.
const STEP_OVERHEAD: usize = 30;
/// However dear the formula, it gets this much.
const FEWEST_STEPS: usize = 1024;
const FEWEST_LEAPS: usize = 256;
/// What a leap costs for each variable, in steps.
const STEPS_PER_LEAP: usize = 7;
/// Single steps are exact, so this many are taken before any leap.
pub const OPENING: usize = 512;
/// The steps over which a symmetry must have been exact.
const SYMMETRY_STEPS: usize = 64;

pub struct Journey<'a> {
    pub objective: &'a Objective,
    pub method: &'a Method,
    pub walker: Walker<'a>,
    pub start: Point,
    /// Successive iterates, from the start or from the latest leap. Never empty.
    pub points: Vec<Point>,
    /// The estimated number of steps before the first of them.
    pub skipped: f64,
    /// The iterates from the start, once the run has leapt.
    before_leaps: Vec<Point>,
    /// The budget in steps, and what is left of it.
    pub budget: usize,
    pub steps_left: usize,
    pub leaps_left: usize,
    /// The number of `points` at which leaps are next worth trying.
    pub next_leap: usize,
    pub search: LineSearch,
}

/// What backtracking did in the latest stage.
#[derive(Default)]
pub struct LineSearch {
    pub halved: bool,
    pub longest_try: f64,
    /// Set once it has found no step: whether its direction was uphill.
    pub blocked: Option<bool>,
}

impl<'a> Journey<'a> {
    pub fn new(objective: &'a Objective, start: Point, method: &'a Method) -> Self {
        let steps = (WORK / (objective.cost() + STEP_OVERHEAD)).max(FEWEST_STEPS);
        let budget = match method.rule {
            _ if method.decay == Schedule::Cosine => method.steps,
            Rule::Newton => steps / start.len().pow(2).max(3),
            Rule::Adam { .. } => steps / 2,
            _ => steps,
        };
        Self {
            objective,
            method,
            walker: Walker::new(objective, start, method),
            start,
            points: vec![start],
            skipped: 0.0,
            before_leaps: Vec::new(),
            budget,
            steps_left: budget,
            leaps_left: (steps / (STEPS_PER_LEAP * (1 + start.len()))).max(FEWEST_LEAPS),
            next_leap: OPENING,
            search: LineSearch::default(),
        }
    }

    /// Takes `steps` more steps, or fewer if the run can go no further. False if it breaks down.
    pub fn extend(&mut self, steps: usize) -> bool {
        let (backtracks, is_memoryless) = (self.method.backtracks(), self.is_memoryless());
        self.search = LineSearch::default();
        self.points.reserve(steps);
        for left in (0..steps).rev() {
            let from = self.walker.state.at;
            let (value, gradient) = self.objective.value_and_gradient(&from);
            let stride = self.walker.advance(value, &gradient);
            let state = &self.walker.state;
            if !(value.is_finite() && state.at.is_finite() && state.squares.is_finite()) {
                return false;
            }
            if backtracks {
                if stride.pace.rate == 0.0 {
                    self.search.blocked = Some(gradient.dot(&stride.slopes) < 0.0);
                    break;
                }
                self.search.halved |= stride.halvings > 0;
                if left < steps / 4 {
                    let tried = self.method.rate.get() * stride.slopes.norm();
                    self.search.longest_try = self.search.longest_try.max(tried);
                }
            }
            self.points.push(state.at);
            self.steps_left = self.steps_left.saturating_sub(1 + stride.halvings / 4);
            if is_memoryless && state.at == from {
                break;
            }
        }
        true
    }

    /// Goes on from `point`, about `steps` beyond here. For a rule with no memory.
    pub fn leap_to(&mut self, point: Point, steps: f64) {
        self.skipped += self.steps() as f64 + steps;
        self.walker.state.at = point;
        let left = std::mem::replace(&mut self.points, vec![point]);
        if self.before_leaps.is_empty() {
            self.before_leaps = left;
        }
    }

    /// The iterates from the start on, up to any leap.
    pub fn opening(&self) -> &[Point] {
        if self.before_leaps.is_empty() { &self.points } else { &self.before_leaps }
    }

    /// Whether each step is the same function of the point alone.
    pub fn is_memoryless(&self) -> bool {
        self.method.is_linear() && self.recurrence().momentum == 0.0
    }

    /// Whether the latest step went nowhere, and so will every other.
    pub fn is_stuck(&self) -> bool {
        self.is_memoryless() && self.steps() > 0 && self.back(0) == self.back(1)
    }

    pub fn is_over(&self) -> bool {
        self.steps_left == 0 || self.search.blocked.is_some() || self.is_stuck()
    }

    pub fn steps(&self) -> usize {
        self.points.len() - 1
    }

    pub fn here(&self) -> Point {
        self.back(0)
    }

    /// The iterate `steps` before the latest.
    pub fn back(&self, steps: usize) -> Point {
        self.points[self.steps().saturating_sub(steps)]
    }

    /// The latest `count` iterates, or all that there are.
    pub fn latest(&self, count: usize) -> &[Point] {
        &self.points[self.points.len().saturating_sub(count)..]
    }

    /// The step that led to the iterate `steps` before the latest.
    pub fn step(&self, steps: usize) -> Point {
        self.back(steps) - self.back(steps + 1)
    }

    pub fn longest_step(&self, steps: usize) -> f64 {
        (0..steps).map(|back| self.step(back).norm()).fold(0.0, f64::max)
    }

    /// The distance from the start.
    pub fn length(&self) -> f64 {
        (self.here() - self.start).norm()
    }

    /// The greatest distance from `centre` among the latest `count` iterates.
    pub fn spread(&self, centre: Point, count: usize) -> f64 {
        self.latest(count).iter().map(|point| (*point - centre).norm()).fold(0.0, f64::max)
    }

    /// The rate of the next step, before any backtracking.
    pub fn rate(&self) -> f64 {
        self.method.pace(self.walker.step).rate
    }

    pub fn recurrence(&self) -> Recurrence {
        Recurrence::of(self.method.rule)
    }

    /// The run as plain descent, or for any other method only its ground.
    pub fn descent(&self) -> Descent<'a> {
        let rate = if self.method.is_plain() { self.rate() } else { 0.0 };
        Descent { objective: self.objective, start: self.start, rate }
    }

    /// How far rounding alone can move one step from here.
    pub fn rounding(&self) -> f64 {
        let (objective, here) = (self.objective, self.here());
        let noise = slope_noise(objective, &here, &objective.gradient(&here)).max_norm();
        f64::EPSILON * here.max_norm() + self.descent().rate * noise + f64::MIN_POSITIVE
    }

    /// The same run with the same memory, moved to `point`.
    pub fn moved_to(&self, point: Point) -> Walker<'a> {
        let mut walker = self.walker;
        walker.state.at = point;
        walker
    }

    /// Whether even rounding gives the run no part along `direction`. That takes a symmetry that
    /// doubles keep exactly: a coordinate with no slope, or two in a fixed ratio, as x = −y.
    pub fn keeps_out(&self, direction: &Point) -> bool {
        let (first, now) = (self.objective.gradient(&self.start), [self.here()]);
        let slope = self.objective.gradient(&now[0]);
        let seen = || self.opening().iter().take(SYMMETRY_STEPS).chain(&now);
        let is_still = |i: usize| slope[i] == 0.0 && seen().all(|point| point[i] == self.start[i]);
        (0..first.len()).filter(|&lead| !is_still(lead)).all(|lead| {
            let part = |i: usize| {
                let ratio = if i == lead { 1.0 } else { first[i] / first[lead] };
                let is_tied = seen().chain([&slope]).all(|point| point[i] == ratio * point[lead]);
                if is_tied { ratio } else { 0.0 }
            };
            let motion: Point = (0..first.len()).map(part).collect();
            motion.dot(direction).abs() <= 1e-9 * motion.norm()
        })
    }
}
