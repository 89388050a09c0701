//! Following a run on any objective until there is evidence of where it ends.
//!
//! The run takes plain steps in stages of doubling length, and after each is tested for capture
//! by a point or a cycle. A slow run is followed by leaps. Work is counted, never timed, so the
//! verdict is the same on every machine.

use super::basin::{self, Capture};
use super::bounds::Bounds;
use super::chatter::{self, Slide};
use super::finding::{Approach, Finding, Limit, Place};
use super::glide::{self, End, Glide};
use super::model::Model;
use super::run::MAX_STEPS;
use super::trail::Trail;
use super::update::Descent;
use super::{cycle, escape, rest, wander};
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;

/// The budget for plain steps, in operations of the gradient's tape.
const WORK: usize = 700_000;
/// What a step costs besides its gradient, in the same unit.
const STEP_OVERHEAD: usize = 30;
/// However dear the formula, it gets this much.
const FEWEST_STEPS: usize = 1024;
const FEWEST_LEAPS: usize = 256;
/// What a leap costs for each variable, in steps.
const STEPS_PER_LEAP: usize = 7;

const FIRST_STAGE: usize = 32;
/// Plain steps are exact, so this many are always taken before any leap.
const OPENING: usize = 512;

pub(super) fn follow(descent: Descent) -> Finding {
    let steps = (WORK / (descent.objective.cost() + STEP_OVERHEAD)).max(FEWEST_STEPS);
    let mut search = Search {
        descent,
        trail: Trail::new(descent.start, 0.0),
        opening: Vec::new(),
        steps_left: steps,
        leaps_left: (steps / (STEPS_PER_LEAP * (1 + descent.start.len()))).max(FEWEST_LEAPS),
        next_glide: OPENING,
        has_slid: false,
    };
    match search.run() {
        Finding::LeavesDomain { step, counted: false }
            if step < 1.1 * MAX_STEPS.min(5 * steps) as f64 =>
        {
            recount(descent, step)
        }
        Finding::Settles(limit)
            if limit.place == Place::Smooth(PointKind::Undecided)
                && descent.objective.is_saturated_at(&limit.at) =>
        {
            Finding::Saturates
        }
        found => found,
    }
}

/// The exact step at which a run leaves the domain, given an estimate.
fn recount(descent: Descent, estimate: f64) -> Finding {
    let mut trail = Trail::new(descent.start, 0.0);
    let ending = trail.extend(descent, (1.2 * estimate) as usize);
    ending.unwrap_or(Finding::OutOfBudget)
}

struct Search<'a> {
    descent: Descent<'a>,
    trail: Trail,
    /// The iterates from the start, once the trail has been restarted beyond a glide.
    opening: Vec<Point>,
    steps_left: usize,
    leaps_left: usize,
    /// The length of trail at which leaps are next worth trying.
    next_glide: usize,
    has_slid: bool,
}

impl Search<'_> {
    fn run(&mut self) -> Finding {
        while self.steps_left > 0 {
            let stage = self.trail.steps().max(FIRST_STAGE).min(self.steps_left);
            self.steps_left -= stage;
            if let Some(found) = self.trail.extend(self.descent, stage) {
                return found;
            }
            if let Some(found) = self.inspect() {
                return found;
            }
        }
        wander::judge(self.descent, &self.trail).unwrap_or(Finding::OutOfBudget)
    }

    fn inspect(&mut self) -> Option<Finding> {
        let (descent, here) = (self.descent, self.trail.back(0));
        let stuck = self.trail.is_stuck();
        let Some(model) = Model::at(descent.objective, here) else {
            let level = stuck && descent.objective.gradient(&here).max_norm() == 0.0;
            return level.then(|| self.rest_at(here, 0.0));
        };
        // Far out, rounding can leave in doubt which side of a kink the run is on, and so hide a
        // slope that is plainly moving it.
        if model.is_stationary() && self.trail.longest_step(1) > 1e-9 * (1.0 + here.norm()) {
            return None;
        }
        if model.is_stationary() && stuck || self.only_jitters(&model) {
            return Some(self.rest_at(here, 0.0));
        }
        match basin::capture(descent, &model) {
            Some(Capture::Point(at)) => return Some(self.rest_at(at, 0.0)),
            Some(Capture::Cycle(found)) => return Some(found),
            None => {}
        }
        if let Some(found) = cycle::capture(descent, &self.trail, self.steps_left == 0) {
            return Some(found);
        }
        if !stuck && self.trail.steps() < self.next_glide {
            return None;
        }
        if let [slope] = *model.gradient
            && let Some(found) = escape::along_ray(descent, here, Point::new(&[-slope.signum()]))
        {
            return Some(found);
        }
        if chatter::is_chattering(descent, &self.trail, &model) {
            return self.slide(&model);
        }
        let found = self.glide(&model);
        found.or_else(|| self.trail.is_stuck().then_some(Finding::OutOfBudget))
    }

    /// Whether the run has reached a point that holds it, and moves only by rounding.
    fn only_jitters(&self, model: &Model) -> bool {
        let Descent { rate, .. } = self.descent;
        let recent = &self.trail.points[self.trail.steps().saturating_sub(16)..];
        let margin = (2.0 - rate * model.stiffest()).clamp(1e-3, 1.0);
        let holds = model.modes.iter().all(|mode| {
            let stiff = rate * mode.curvature;
            (mode.slope == 0.0 || stiff > 1.0) && stiff > -1e-9 && stiff < 2.0
        });
        holds
            && Bounds::of(recent).size().max_norm() * margin <= 8.0 * self.descent.jitter(&model.at)
    }

    fn glide(&mut self, from: &Model) -> Option<Finding> {
        let mut glide = Glide::begin(self.descent, from, glide::ORDINARY)?;
        match glide.follow(&mut self.leaps_left) {
            End::Arrives => Some(self.arrival(from, &glide)),
            End::Escapes(found) => Some(found),
            End::OutOfBudget => None,
            End::Quickens => {
                // Plain steps are exact, so they are preferred where they can get as far.
                if glide.steps < (self.steps_left / 2).max(self.trail.steps() / 4) as f64 {
                    self.next_glide = self.trail.steps() + glide.steps as usize;
                    return None;
                }
                self.resume(glide.here.at, glide.steps);
                self.next_glide = FIRST_STAGE;
                None
            }
        }
    }

    fn slide(&mut self, from: &Model) -> Option<Finding> {
        // Plain steps are exact, so they get the first quarter of the budget.
        if self.has_slid || 3 * self.trail.steps() < self.steps_left && self.trail.skipped == 0.0 {
            return None;
        }
        match chatter::slide(self.descent, &self.trail, from, &mut self.steps_left)? {
            Slide::Falls => return Some(Finding::Falls),
            Slide::Reaches(point, steps) => self.resume(point, steps),
        }
        self.has_slid = true;
        None
    }

    /// Goes on with plain steps from `point`, about `steps` beyond the end of the trail.
    fn resume(&mut self, point: Point, steps: f64) {
        let skipped = self.trail.skipped + self.trail.steps() as f64 + steps;
        let left = std::mem::replace(&mut self.trail, Trail::new(point, skipped));
        if self.opening.is_empty() {
            self.opening = left.points;
        }
    }

    fn arrival(&mut self, from: &Model, glide: &Glide) -> Finding {
        let mut found = self.rest_at(glide.here.at, glide.visible_steps);
        if let Finding::Settles(Limit { place: Place::Valley { .. }, .. }) = found
            && let Some(mut precise) = Glide::begin(self.descent, from, glide::PRECISE)
            && let End::Arrives = precise.follow(&mut self.leaps_left)
        {
            found = self.rest_at(precise.here.at, precise.visible_steps);
        }
        found
    }

    /// The finding for a run that ends at `at`, having leapt over `leapt` steps since the trail.
    fn rest_at(&self, at: Point, leapt: f64) -> Finding {
        let opening = if self.opening.is_empty() { &self.trail.points } else { &self.opening };
        let mut found = rest::examine(self.descent, opening, at);
        let delay = self.trail.skipped + leapt;
        if let Finding::Settles(limit) = &mut found {
            // Whether a run lands exactly on a kink depends on rounding that leaps do not copy.
            let on_kink = |point: &Point| self.descent.objective.kink_at(point);
            if limit.place == Place::Kink && delay > 0.0 && !opening.last().is_some_and(on_kink) {
                return Finding::OutOfBudget;
            }
            // The speed near the limit would mislead if nearly all the time goes on getting near.
            if let Approach::Geometric { pull, .. } = limit.approach
                && delay.is_finite()
                && delay > (1e3 / pull).max(MAX_STEPS as f64)
            {
                limit.approach = Approach::Delayed(delay);
            }
        }
        found
    }
}
