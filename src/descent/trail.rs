//! Plain iteration for a verdict: the very steps that a figure shows, carried on.

use super::finding::Finding;
use super::update::{Descent, update};
use crate::geometry::Point;

pub(super) struct Trail {
    /// Successive iterates; never empty.
    pub points: Vec<Point>,
    /// The estimated number of steps before the first point: 0 unless the run leapt there.
    pub skipped: f64,
}

impl Trail {
    pub fn new(first: Point, skipped: f64) -> Self {
        Self { points: vec![first], skipped }
    }

    pub fn steps(&self) -> usize {
        self.points.len() - 1
    }

    /// The iterate `steps` before the latest.
    pub fn back(&self, steps: usize) -> Point {
        self.points[self.steps().saturating_sub(steps)]
    }

    /// The length of the longest of the latest `steps`.
    pub fn longest_step(&self, steps: usize) -> f64 {
        (0..steps).map(|back| (self.back(back) - self.back(back + 1)).norm()).fold(0.0, f64::max)
    }

    /// Whether the latest step went nowhere.
    pub fn is_stuck(&self) -> bool {
        self.steps() > 0 && self.back(0) == self.back(1)
    }

    /// Takes `steps` more steps, or fewer if it gets stuck. Gives a finding if the run
    /// overflows or leaves the domain.
    pub fn extend(&mut self, descent: Descent, steps: usize) -> Option<Finding> {
        self.points.reserve(steps);
        let mut point = self.back(0);
        for _ in 0..steps {
            let (value, gradient) = descent.objective.value_and_gradient(&point);
            let next = update(point, gradient, descent.rate);
            if !(value.is_finite() && next.is_finite()) {
                return Some(self.breakdown(descent, value, &gradient));
            }
            self.points.push(next);
            if next == point {
                break;
            }
            point = next;
        }
        None
    }

    /// Why no step can be taken from the latest point, which has this value and gradient.
    pub fn breakdown(&self, descent: Descent, value: f64, gradient: &Point) -> Finding {
        let objective = descent.objective;
        let step_overflows = value.is_finite() && gradient.is_finite();
        if !step_overflows && !objective.overflows_at(&self.back(0)) {
            if objective.is_saturated_at(&self.back(0)) {
                return Finding::Saturates;
            }
            let step = self.steps() + usize::from(value.is_finite());
            return Finding::LeavesDomain {
                step: self.skipped + step as f64,
                counted: self.skipped == 0.0,
            };
        }
        if self.steps() == 0 && !value.is_finite() {
            return Finding::StartTooLarge;
        }
        let value_at = |steps| objective.value(&self.back(steps));
        let falls = if value.is_nan() { value_at(1) < value_at(2) } else { value < value_at(1) };
        // A formula can overflow inside while its value is modest, as ln(1 + eˣ) does.
        let speeds_away =
            self.steps() < 3 || self.back(0).max_norm() > 1.5 * self.back(3).max_norm();
        let huge = value_at(1).abs() > 1e200 || value.abs() > 1e200 && value.is_finite();
        let has_swung_far = self.back(2).max_norm() > 1e30 * (1.0 + descent.start.max_norm());
        match (speeds_away || huge, falls) {
            (false, _) => Finding::OutOfBudget,
            (true, true) => Finding::Falls,
            (true, false) if has_swung_far || is_thrown_back(descent, self.back(0), gradient) => {
                Finding::Swings { growth: None }
            }
            (true, false) => Finding::Overflows,
        }
    }
}

/// Whether the vast step from a wall with this `gradient` meets another wall, which throws the run
/// back across. On (eʷ − 5)² it meets a plateau instead, and the swings end.
fn is_thrown_back(descent: Descent, from: Point, gradient: &Point) -> bool {
    let Descent { objective, rate, .. } = descent;
    let steepest = gradient.max_norm();
    let share = |&slope: &f64| if slope.is_infinite() { slope.signum() } else { slope / steepest };
    let way = gradient.iter().map(share).collect::<Point>() * -1.0;
    let distance = (4.0 * from.max_norm()).max(1e150);
    let there = objective.gradient(&(from + way * distance));
    let parts = there.iter().zip(way.iter()).filter(|(_, way)| **way != 0.0);
    let rise: f64 = parts.map(|(slope, way)| slope * way).sum();
    objective.degree().is_some() || rate * rise > distance
}
