//! What a set of feasible weights proves: a bound on the optimum from each side.

use super::pairs::TINY;
use super::problem::Problem;
use math::order;

/// A hard margin that is this close to 1 is met, by stretching w.
const NEARLY_MET: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Certificate {
    /// The best b for the shifted kernel, or the midpoint where a range is best.
    pub b: f64,
    pub primal: f64,
    pub dual: f64,
    /// The primal value less the dual. It is summed from terms that are not negative.
    pub gap: f64,
    /// Where the primal value is that of w scaled until the least margin is 1, how far that is from 1.
    pub stretch: Option<f64>,
    /// How far the rounding of the kernel's values may have moved either value.
    pub rounding: f64,
    /// Σaᵢ.
    total: f64,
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
            squares += weight * weight * (problem.sizes[index] + TINY / f64::EPSILON);
            if problem.examples.label(index) > 0.0 {
                highest_positive = greater(highest_positive, residual);
                positives += 1;
            } else {
                lowest_negative = -greater(-lowest_negative, -residual);
            }
        });
        // ‖w‖² = Σaᵢ − Σβᵢrᵢ, and `margin` is the least functional margin under the best b.
        let (dual, margin) =
            ((total + pull) / 2.0, 1.0 + (lowest_negative - highest_positive) / 2.0);
        let stretched = (total - pull).max(0.0) / (2.0 * margin * margin);
        // A margin that may be only rounding separates nothing.
        let primal = if margin > 1e-9 { greater(stretched, dual) } else { f64::INFINITY };
        let hard = Self {
            primal,
            b: (lowest_negative + highest_positive) / 2.0,
            dual,
            gap: primal - dual,
            stretch: Some((1.0 - margin).abs()),
            rounding: f64::EPSILON * (squares + total),
            total,
        };
        if problem.is_hard() {
            return hard;
        }
        // The slack's slope in b is the number of residuals below b, less the number of positives.
        let mut ranked = residuals[..count].to_vec();
        let above = order::select(&mut ranked, positives);
        let below =
            ranked[..positives].iter().fold(f64::NEG_INFINITY, |most, &next| greater(most, next));
        let (b, mut gap) = ((below + above) / 2.0, 0.0);
        repeat!(index in count => {
            let shortfall = problem.examples.label(index) * (residuals[index] - b);
            let multiplier = weights[index].abs();
            gap += shortfall * if shortfall > 0.0 { c - multiplier } else { -multiplier };
        });
        let soft = Self { b, primal: dual + gap, gap, stretch: None, ..hard };
        // A great C would magnify slack that is only rounding.
        let is_nearly_met = (1.0 - margin).abs() <= NEARLY_MET;
        if is_nearly_met && hard.error() < soft.error() { hard } else { soft }
    }

    /// Whether the multipliers have grown until rounding swamps the margins, as they do where the
    /// dual has no top. A polynomial's go further, since they may then show an overlap.
    pub fn has_run_away(&self, problem: &Problem) -> bool {
        let share = if problem.kernel.is_gaussian() { 5e-4 } else { 1e-2 };
        !self.rounding.is_finite() || (problem.is_hard() && self.rounding > share * self.total)
    }

    /// A bound on the error of either value, and of ½‖w‖² before any stretch, as a share of the optimum.
    pub fn error(&self) -> f64 {
        let error = (self.gap + self.rounding) / self.dual + 2.0 * self.stretch.unwrap_or(0.0);
        if self.dual > 0.0 && error >= 0.0 { error } else { f64::INFINITY }
    }
}

/// Unlike `f64::max`, this takes no call in WebAssembly.
#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}
