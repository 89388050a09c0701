//! Feasible multipliers and all that follows from them. They need not be optimal.

use super::certificate::Certificate;
use super::lanes::Vector;
use super::points::Points;
use super::problem::Problem;
use super::{Examples, Kernel};
use crate::svm::SUPPORT_MARGIN;

#[derive(Clone, Debug)]
pub struct Model {
    /// aᵢ for each point. One at a bound is exactly 0 or C.
    pub multipliers: Vec<f64>,
    /// The score is ΣaᵢyᵢK(xᵢ, x) + b. This is the best b, or the midpoint where a range is best.
    pub b: f64,
    /// yᵢ times each point's score.
    pub margins: Vec<f64>,

    /// ½‖w‖² + CΣξᵢ. Under a hard margin, ½‖w‖² once w and b are scaled so that the least margin is
    /// 1, which is infinite while a point is on the wrong side. The optimum is at most this.
    pub primal: f64,
    /// Σaᵢ − ½‖w‖². The optimum is at least this.
    pub dual: f64,
    pub gap: f64,
    /// ‖w‖, in the kernel's feature space.
    pub norm: f64,
    pub(super) problem: Problem,
    /// The points whose weight is not zero, and those weights.
    pub(super) carriers: Vec<usize>,
    pub(super) weights: Vector,
    /// b for the shifted kernel.
    pub(super) shifted_b: f64,
    points: Points,
}

impl Model {
    /// The model of any multipliers from 0 to C with Σaᵢyᵢ = 0.
    pub fn of(
        examples: &Examples,
        kernel: Kernel,
        c: Option<f64>,
        multipliers: &[f64],
    ) -> Result<Self, String> {
        let problem = Problem::new(examples, kernel, c)?;
        let is_allowed = |a: &f64| a.is_finite() && (0.0..=problem.c).contains(a);
        if multipliers.len() != examples.count() || !multipliers.iter().all(is_allowed) {
            return Err("Each point needs one multiplier, from 0 to C.".into());
        }
        let weights: Vec<f64> =
            multipliers.iter().enumerate().map(|(index, a)| a * examples.label(index)).collect();
        if weights.iter().sum::<f64>().abs() > 1e-9 * multipliers.iter().sum::<f64>() {
            return Err("The multipliers of the two classes must have equal sums.".into());
        }
        Ok(Self::from_weights(&problem, &weights))
    }

    pub(super) fn from_weights(problem: &Problem, weights: &[f64]) -> Self {
        let carriers = carriers(weights);
        let (points, carried) =
            (Points::new(problem, &carriers), Vector::gathered(weights, &carriers));
        let residual = |index: usize| {
            problem.examples.label(index) - points.row(problem.examples.row(index)).dot(&carried)
        };
        Self::new(problem, weights, &Vec::from_iter((0..problem.count()).map(residual)))
    }

    pub(super) fn new(problem: &Problem, weights: &[f64], residuals: &[f64]) -> Self {
        let Certificate { b, primal, dual, gap, .. } = Certificate::of(problem, weights, residuals);
        let (examples, carriers) = (&problem.examples, carriers(weights));
        let margin = |index: usize| 1.0 - examples.label(index) * (residuals[index] - b);
        let margins: Vec<f64> = (0..problem.count()).map(margin).collect();

        let sum = |term: &dyn Fn(usize) -> f64| -> f64 {
            carriers.iter().map(|&index| weights[index] * term(index)).sum()
        };
        Self {
            multipliers: weights.iter().map(|weight| weight.abs()).collect(),
            b: b - sum(&|index| problem.shift(examples.row(index))) + 0.0,

            margins,
            primal,
            dual,
            gap,
            norm: sum(&|index| examples.label(index) - residuals[index]).max(0.0).sqrt(),
            problem: problem.clone(),
            weights: Vector::gathered(weights, &carriers),
            shifted_b: b,
            points: Points::new(problem, &carriers),
            carriers,
        }
    }

    pub fn examples(&self) -> &Examples {
        &self.problem.examples
    }

    pub fn kernel(&self) -> Kernel {
        self.problem.kernel
    }

    pub fn c(&self) -> Option<f64> {
        (!self.problem.is_hard()).then_some(self.problem.c)
    }

    /// Whether w cannot be told from zero. One within √(2 gap) of it may be zero, if the model `is_solved`.
    pub fn is_constant(&self, is_solved: bool) -> bool {
        let doubt = if is_solved { 2.0 * self.gap } else { 0.0 };
        self.norm.powi(2) <= doubt + 1e-15 * self.multipliers.iter().sum::<f64>()
            || self.margins.iter().all(|margin| margin.abs() < 1e-12)
    }

    /// ΣaᵢyᵢK(xᵢ, x) + b, for an x with as many features as the examples.
    pub fn score(&self, x: &[f64]) -> f64 {
        self.points.row(x).dot(&self.weights) + self.shifted_b
    }

    /// The points on the band's edge or short of it, ascending.
    pub fn support(&self) -> Vec<usize> {
        let supports =
            |&index: &usize| self.multipliers[index] > 0.0 || self.margins[index] <= SUPPORT_MARGIN;
        (0..self.margins.len()).filter(supports).collect()
    }

    /// w = Σaᵢyᵢxᵢ, if the kernel is linear.
    pub fn w(&self) -> Option<Vec<f64>> {
        let weights: Vec<_> =
            self.carriers.iter().copied().zip(self.weights.iter().copied()).collect();
        (self.kernel() == Kernel::Linear).then(|| self.problem.weighted_sum(&weights))
    }
}

/// The points whose weight is not zero.
pub(super) fn carriers(weights: &[f64]) -> Vec<usize> {
    (0..weights.len()).filter(|&index| weights[index] != 0.0).collect()
}
