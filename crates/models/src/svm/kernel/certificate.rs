//! What a set of feasible weights proves: a bound on the optimum from each side.

use super::problem::Problem;
use math::order;

/// A hard margin that is short of 1 by less than this is met, by stretching w.
const NEARLY_MET: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Certificate {
    /// The best b for the shifted kernel, or the midpoint where a range is best.
    pub b: f64,
    pub dual: f64,
    /// The primal value less the dual. It is summed from terms that are not negative.
    pub gap: f64,
    /// Whether the primal value is that of w stretched until no point has slack.
    pub is_stretched: bool,
    /// How far the rounding of the kernel's values may have moved either value.
    pub rounding: f64,
}

impl Certificate {
    pub fn of(problem: &Problem, weights: &[f64], residuals: &[f64]) -> Self {
        let (count, c) = (problem.count(), problem.c);
        let (mut total, mut pull, mut squares, mut positives) = (0.0, 0.0, 0.0, 0);
        let (mut highest_positive, mut lowest_negative) = (f64::NEG_INFINITY, f64::INFINITY);
        repeat!(index in count => {
            let (weight, residual) = (weights[index], residuals[index]);
            total += weight.abs();
            pull += weight * residual;
            squares += weight * weight * problem.sizes[index];
            if problem.examples.label(index) > 0.0 {
                highest_positive = highest_positive.max(residual);
                positives += 1;
            } else {
                lowest_negative = lowest_negative.min(residual);
            }
        });
        // ‖w‖² = Σaᵢ − Σβᵢrᵢ, and `margin` is the least functional margin under the best b.
        let (dual, margin) =
            ((total + pull) / 2.0, 1.0 + (lowest_negative - highest_positive) / 2.0);
        let stretched = (total - pull).max(0.0) / (2.0 * margin * margin);
        let hard = Self {
            b: (lowest_negative + highest_positive) / 2.0,
            dual,
            gap: if margin > 0.0 { (stretched - dual).max(0.0) } else { f64::INFINITY },
            is_stretched: true,
            rounding: f64::EPSILON * (squares + total),
        };
        if problem.is_hard() {
            return hard;
        }
        // The slack's slope in b is the number of residuals below b, less the number of positives.
        let sorted = order::sorted(&residuals[..count]);
        let (b, mut gap) = ((sorted[positives - 1] + sorted[positives]) / 2.0, 0.0);
        repeat!(index in count => {
            let shortfall = problem.examples.label(index) * (residuals[index] - b);
            let multiplier = weights[index].abs();
            gap += shortfall * if shortfall > 0.0 { c - multiplier } else { -multiplier };
        });
        // A great C would magnify slack that is only rounding.
        if (1.0 - NEARLY_MET..1.0).contains(&margin) && hard.gap < gap {
            return hard;
        }
        Self { b, gap, is_stretched: false, ..hard }
    }

    /// A bound on the error of either value, as a share of the optimum.
    pub fn error(&self) -> f64 {
        let error = (self.gap + self.rounding) / self.dual;
        if self.dual > 0.0 && error >= 0.0 { error } else { f64::INFINITY }
    }
}
