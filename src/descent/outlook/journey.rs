//! The very steps that a figure shows, carried on and kept for a verdict.

use super::breakdown;
use super::fate::Fate;
use super::recurrence::Recurrence;
use crate::descent::finding::{Approach, Finding, Limit, Place};
use crate::descent::method::Method;
use crate::descent::model::{Mode, Model};
use crate::descent::rest;
use crate::descent::rule::Rule;
use crate::descent::trail::Trail;
use crate::descent::update::Descent;
use crate::descent::walker::Walker;
use crate::formula::Objective;
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;

/// The budget, in operations of the gradient's tape.
const WORK: usize = 1_000_000;
/// What a step costs besides its gradient, in the same unit.
const STEP_OVERHEAD: usize = 50;
/// However dear the formula, it gets this many plain steps' worth.
const FEWEST_STEPS: usize = 1024;

pub(super) struct Journey<'a> {
    pub walker: Walker<'a>,
    pub trail: Trail,
    /// In the latest stage: whether a rate was halved, and the longest step that was tried.
    pub halved: bool,
    pub longest_try: f64,
    /// Set once a line search has found no step: whether its direction was uphill.
    pub blocked: Option<bool>,
    work_left: usize,
}

impl<'a> Journey<'a> {
    pub fn new(objective: &'a Objective, start: Point, method: &'a Method) -> Self {
        Self {
            walker: Walker::new(objective, start, method),
            trail: Trail::new(start, 0.0),
            halved: false,
            longest_try: 0.0,
            blocked: None,
            work_left: WORK.max(FEWEST_STEPS * (objective.cost() + STEP_OVERHEAD)),
        }
    }

    pub fn is_over(&self) -> bool {
        self.work_left == 0 || self.blocked.is_some()
    }

    /// Takes up to `steps` more steps. Gives the fate of a run that breaks down.
    pub fn extend(&mut self, steps: usize) -> Option<Fate> {
        let Walker { objective, method, .. } = self.walker;
        let weight = match method.rule {
            Rule::Newton => objective.dimension().pow(2).max(3),
            Rule::Adam { .. } => 2,
            _ => 1,
        };
        (self.halved, self.longest_try) = (false, 0.0);
        self.trail.points.reserve(steps);
        for left in (0..steps).rev() {
            let (value, gradient) = objective.value_and_gradient(&self.here());
            let stride = self.walker.advance(value, &gradient);
            let state = &self.walker.state;
            if !(value.is_finite() && state.at.is_finite() && state.squares.is_finite()) {
                return Some(breakdown::explain(self, value, &gradient, &stride));
            }
            let mut work = weight * (objective.cost() + STEP_OVERHEAD);
            if method.backtracks() {
                if stride.pace.rate == 0.0 {
                    self.blocked = Some(gradient.dot(&stride.slopes) < 0.0);
                    break;
                }
                work += (1 + stride.halvings) * (objective.cost() + STEP_OVERHEAD) / 8;
                self.halved |= stride.halvings > 0;
                if left < steps / 4 {
                    let tried = method.rate.get() * stride.slopes.norm();
                    self.longest_try = self.longest_try.max(tried);
                }
            }
            self.trail.points.push(state.at);
            self.work_left = self.work_left.saturating_sub(work);
            if self.work_left == 0 {
                break;
            }
        }
        None
    }

    pub fn start(&self) -> Point {
        self.trail.points[0]
    }

    pub fn here(&self) -> Point {
        self.trail.back(0)
    }

    /// The distance from the start.
    pub fn length(&self) -> f64 {
        (self.here() - self.start()).norm()
    }

    /// The greatest distance from `centre` among the latest `steps` iterates.
    pub fn spread(&self, centre: Point, steps: usize) -> f64 {
        let latest = self.trail.points.iter().rev().take(steps);
        latest.map(|point| (*point - centre).norm()).fold(0.0, f64::max)
    }

    /// The rate of the next step, before any backtracking.
    pub fn rate(&self) -> f64 {
        self.walker.method.pace(self.trail.steps()).rate
    }

    /// Plain descent on the same ground, for the analyses that both share.
    pub fn descent(&self, rate: f64) -> Descent<'a> {
        Descent { objective: self.walker.objective, start: self.start(), rate }
    }

    /// The finding for a run that ends at the stationary point `at`.
    pub fn arrival(&self, at: Point) -> Finding {
        let Walker { objective, method, .. } = self.walker;
        let mut found = rest::examine(self.descent(0.0), &self.trail.points, at);
        let (Finding::Settles(limit), Some(model)) = (&mut found, Model::at(objective, at)) else {
            return found;
        };
        let recurrence = Recurrence::of(method.rule);
        let newton = method.rule == Rule::Newton;
        let regular = matches!(limit.place, Place::Smooth(kind) if kind != PointKind::Undecided);
        let mut slowest = f64::INFINITY;
        for mode in &model.modes {
            let Some(crossings) = self.crossings(&model, mode) else { continue };
            // In several variables a path can cross once just by bending around its limit.
            limit.overshoots |= crossings > usize::from(at.len() > 1);
            if method.is_linear() && regular {
                let pull = self.rate() * if newton { 1.0 } else { mode.curvature };
                limit.overshoots |= pull > recurrence.borders()[0];
                slowest = slowest.min(recurrence.shrinkage(pull));
            }
        }
        limit.approach = match *limit {
            Limit { approach: Approach::Lands(step), .. }
                if self.trail.points[step..].iter().all(|point| *point == at) =>
            {
                Approach::Lands(step)
            }
            Limit { approach: Approach::Balanced, .. } if !newton => Approach::Balanced,
            _ if slowest > 0.0 && slowest <= 1.0 => {
                Approach::Geometric { pull: slowest, exact: false }
            }
            _ => Approach::Gradual,
        };
        found
    }

    /// How often the run has passed `limit` along `mode`. `None` if it was never off it.
    fn crossings(&self, limit: &Model, mode: &Mode) -> Option<usize> {
        let length = (limit.at - self.start()).norm();
        let sides = self.trail.points.iter().map(|point| rest::side(point, limit, mode, length));
        let mut sides = sides.filter(|&side| side != 0.0);
        let mut last = sides.next()?;
        Some(sides.filter(|&side| side != std::mem::replace(&mut last, side)).take(2).count())
    }
}
