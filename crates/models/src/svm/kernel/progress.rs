//! The best weights so far, and whether rounds still improve on them.

use super::certificate::Certificate;
use super::problem::Problem;
use super::{Model, TOLERANCE};

/// Rounds in a row that improve neither the dual nor the gap, before rounding is blamed.
const MOST_IDLE_ROUNDS: usize = 6;

pub struct Progress {
    /// The least error so far, with its weights and residuals.
    pub error: f64,
    weights: Vec<f64>,
    residuals: Vec<f64>,
    highest_dual: f64,
    idle_rounds: usize,
}

impl Progress {
    pub fn new(weights: &[f64], residuals: &[f64]) -> Self {
        Self {
            error: f64::INFINITY,
            weights: weights.into(),
            residuals: residuals.into(),
            highest_dual: f64::NEG_INFINITY,
            idle_rounds: 0,
        }
    }

    /// Counts a round, and says whether too many have gained nothing.
    pub fn has_stalled(&mut self, problem: &Problem, certificate: Certificate) -> bool {
        let Certificate { dual, rounding, .. } = certificate;
        // A hard margin's rounding grows with its dual, so past the tolerance only strides count.
        let is_hopeless = problem.is_hard() && rounding > TOLERANCE * dual.abs();
        let least_gain = if is_hopeless { 0.1 * dual.abs() } else { rounding };
        let has_gained =
            dual > self.highest_dual + least_gain || certificate.error() < 0.99 * self.error;
        self.idle_rounds = if has_gained { 0 } else { self.idle_rounds + 1 };
        self.highest_dual = self.highest_dual.max(dual);
        self.idle_rounds >= MOST_IDLE_ROUNDS
    }

    pub fn keep_if_best(&mut self, certificate: Certificate, weights: &[f64], residuals: &[f64]) {
        if certificate.error() <= self.error && certificate.dual >= 0.0 {
            (self.error, self.weights, self.residuals) =
                (certificate.error(), weights.into(), residuals.into());
        }
    }

    pub fn model(&self, problem: &Problem) -> Model {
        Model::new(problem, &self.weights, &self.residuals)
    }
}
