//! Multipliers and all that a figure shows of them, whichever way they were found.

use figure::prelude::*;
use models::svm::kernel::Model;
use models::svm::{Classes, Line, SUPPORT_MARGIN, Solution};

pub struct Fitted {
    pub multipliers: Vec<f64>,
    /// Of the training points: the label times the score.
    pub margins: Vec<f64>,
    pub b: f64,
    pub primal: f64,
    pub dual: f64,
    pub gap: f64,
    /// How many held-out points it gets wrong, if they have been scored.
    pub held_out_wrong: Option<usize>,
    is_optimal: bool,
    score: Score,
}

enum Score {
    /// w is zero, and every score is b.
    Constant,
    /// A plane over (x₁, x₂, x₁² + x₂²): its line in the ground, and the weight of the height.
    Flat(Line, f64),
    Curved(Box<Model>),
}

/// Without the rounding error that would stand for a 0.
pub fn tidy(value: f64) -> f64 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}

impl Fitted {
    pub fn of(model: Model, is_solved: bool) -> Self {
        let is_constant = model.is_constant(is_solved);
        let Model { b, primal, dual, gap, .. } = model;
        Self {
            multipliers: model.multipliers.clone(),
            margins: model.margins.iter().map(|&it| tidy(it)).collect(),
            b: tidy(b),
            primal,
            dual,
            gap,
            held_out_wrong: None,
            is_optimal: is_solved,
            score: match model.w() {
                _ if is_constant => Score::Constant,
                Some(w) => {
                    Score::Flat(Line { w: xy(w[0], w[1]), b }, w.get(2).copied().unwrap_or(0.0))
                }
                None => Score::Curved(model.into()),
            },
        }
    }

    /// Of the exact solver for a line.
    pub fn of_line(solution: &Solution, classes: &Classes) -> Self {
        let Solution { w, b, objective: primal, ref multipliers, .. } = *solution;
        let dual = multipliers.iter().sum::<f64>() - w.dot(w) / 2.0;
        Self {
            multipliers: multipliers.clone(),
            margins: classes.functional_margins(solution.line()),
            b,
            primal,
            dual,
            gap: (primal - dual).max(0.0),
            held_out_wrong: None,
            is_optimal: true,
            score: if w.length() > 0.0 {
                Score::Flat(solution.line(), 0.0)
            } else {
                Score::Constant
            },
        }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.score, Score::Constant)
    }

    pub fn score(&self, at: Xy) -> f64 {
        self.score_in_space(at, at.dot(at))
    }

    /// Only the lifted kernel heeds the height.
    pub fn score_in_space(&self, at: Xy, height: f64) -> f64 {
        match &self.score {
            Score::Constant => self.b,
            Score::Flat(line, weight) => line.score(at) + weight * height,
            Score::Curved(model) => model.score(&[at.x, at.y]),
        }
    }

    /// A row of `xs` for each of `ys`.
    pub fn score_grid(&self, xs: &[f64], ys: &[f64]) -> Vec<f64> {
        match &self.score {
            Score::Curved(model) => model.score_grid(xs, ys),
            _ => (0..xs.len() * ys.len())
                .map(|it| self.score(xy(xs[it % xs.len()], ys[it / xs.len()])))
                .collect(),
        }
    }

    /// The points whose multiplier is above zero.
    pub fn carriers(&self) -> Vec<usize> {
        (0..self.multipliers.len()).filter(|&index| self.multipliers[index] > 0.0).collect()
    }

    /// Those, and at the optimum any that touch the band without pushing.
    pub fn support(&self) -> Vec<usize> {
        let supports = |&index: &usize| {
            self.multipliers[index] > 0.0
                || self.is_optimal && self.margins[index] <= SUPPORT_MARGIN
        };
        (0..self.margins.len()).filter(supports).collect()
    }

    pub fn largest_multiplier(&self) -> f64 {
        self.multipliers.iter().fold(0.0, |most, &it| most.max(it))
    }

    /// Of the training points. A score of zero counts as positive.
    pub fn wrong(&self, classes: &Classes) -> usize {
        let is_wrong = |&index: &usize| {
            let score = if self.is_constant() {
                self.b
            } else {
                classes.label(index) * self.margins[index]
            };
            (score >= 0.0) != classes.is_positive[index]
        };
        (0..self.margins.len()).filter(is_wrong).count()
    }
}

/// A margin that is short of 1 by less than the solver can tell has no slack.
pub fn slack(margin: f64) -> f64 {
    if margin < 1.0 - 1e-9 { 1.0 - margin } else { 0.0 }
}
