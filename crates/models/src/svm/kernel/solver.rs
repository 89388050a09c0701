//! Rounds of improvement, until the duality gap closes or cannot. The work can be done in slices.

use super::certificate::Certificate;
use super::gram::Gram;
use super::lanes::Vector;
use super::model::carriers;
use super::problem::Problem;
use super::round::Round;
use super::{Examples, Kernel, Model, Obstacle, Outcome, TOLERANCE, overlap};

/// Once within the tolerance, the solver goes on towards this error if that takes little work.
const POLISHED: f64 = 1e-12;
const POLISHING_WORK: u64 = 20_000_000;
const MOST_WORK: u64 = 100_000_000_000;
/// Rounds in a row that improve neither the dual nor the gap, before rounding is blamed.
const MOST_IDLE_ROUNDS: usize = 6;

pub struct Solver {
    problem: Problem,
    gram: Gram,
    weights: Vec<f64>,
    residuals: Vector,
    phase: Phase,
    best: Best,
    highest_dual: f64,
    idle_rounds: usize,
    /// A bound on the rounding that updates have left in the residuals.
    drift: f64,
    /// Whether the residuals were computed afresh after the last round.
    is_fresh: bool,
    work: u64,
    work_limit: u64,
    origin: Origin,
}

enum Phase {
    /// Changes in the weights that the residuals have yet to follow.
    Updating(Vec<(usize, f64)>),
    Improving(Box<Round>),
    /// The same hard margin on standardised features, where rounding may not hide an overlap.
    Standardised(Box<Solver>),
    Done(Box<Outcome>),
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Cold,
    Warm,
    Standardised,
}

struct Best {
    weights: Vec<f64>,
    residuals: Vector,
    error: f64,
}

impl Solver {
    pub fn new(examples: &Examples, kernel: Kernel, c: Option<f64>) -> Result<Self, String> {
        Ok(Self::cold(Problem::new(examples, kernel, c)?))
    }

    fn cold(problem: Problem) -> Self {
        let (weights, residuals) = (vec![0.0; problem.count()], labels(&problem));
        let phase = match problem.is_hard() && overlap::has_contradiction(&problem.examples) {
            true => Phase::Done(Box::new(Outcome::Inseparable)),
            false => Phase::Updating(Vec::new()),
        };
        Self {
            gram: Gram::new(&problem),
            best: Best {
                weights: weights.clone(),
                residuals: residuals.clone(),
                error: f64::INFINITY,
            },
            weights,
            residuals,
            phase,
            highest_dual: f64::NEG_INFINITY,
            idle_rounds: 0,
            drift: 0.0,
            is_fresh: true,
            work: 0,
            work_limit: MOST_WORK.min(200_000_000 + 20_000 * (problem.count() as u64).pow(2)),
            origin: Origin::Cold,
            problem,
        }
    }

    /// Starts from the multipliers of a similar problem. They are made feasible, so any will do.
    pub fn starting_from(mut self, multipliers: &[f64]) -> Self {
        if self.outcome().is_none() {
            (self.weights, self.origin) = (self.problem.repaired(multipliers), Origin::Warm);
            self.phase = self.refresh();
        }
        self
    }

    /// Does about `work` multiplications and additions, of which a million take about a
    /// millisecond. The outcome does not depend on how the work is sliced.
    pub fn advance(&mut self, work: usize) -> Option<&Outcome> {
        let mut done = 0;
        while done < work.max(1) && self.outcome().is_none() {
            let step = self.step();
            self.work += step as u64;
            done = done.saturating_add(step);
        }
        self.outcome()
    }

    pub fn finish(mut self) -> Outcome {
        loop {
            if let Phase::Done(outcome) = self.phase {
                return *outcome;
            }
            self.advance(usize::MAX);
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        if let Phase::Done(outcome) = &self.phase { Some(outcome) } else { None }
    }

    /// The multipliers with the least gap so far.
    pub fn best_so_far(&self) -> Model {
        Model::new(&self.problem, &self.best.weights, &self.best.residuals)
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Does the least that can be done, and returns its work.
    fn step(&mut self) -> usize {
        match &mut self.phase {
            Phase::Updating(changes) => {
                if let Some((index, change)) = changes.pop() {
                    self.drift += f64::EPSILON * (1.0 + change.abs() * self.problem.sizes[index]);
                    return self.gram.apply(&self.problem, index, change, &mut self.residuals);
                }
                self.phase = self.review();
                200 * self.problem.count()
            }
            Phase::Improving(round) => {
                let goes_on =
                    round.step(&self.gram) && self.work < self.work_limit + MOST_WORK / 100;
                let (set, mut changes) = (&mut round.set, Vec::new());
                let work = std::mem::take(&mut set.work) + 200;
                if !goes_on {
                    for (&index, &weight) in set.members.iter().zip(set.weights.iter()) {
                        if weight != self.weights[index] {
                            changes.push((index, weight - self.weights[index]));
                            self.weights[index] = weight;
                        }
                    }
                    (self.phase, self.is_fresh) = (Phase::Updating(changes), false);
                }
                work
            }
            Phase::Standardised(solver) => {
                let work = solver.step();
                solver.work += work as u64;
                match solver.outcome() {
                    Some(Outcome::Inseparable) => {
                        self.phase = Phase::Done(Box::new(Outcome::Inseparable))
                    }
                    Some(_) => self.phase = self.unfinished(Obstacle::Rounding),
                    None => {}
                }
                work
            }
            Phase::Done(_) => 0,
        }
    }

    fn refresh(&mut self) -> Phase {
        (self.residuals, self.drift, self.is_fresh) = (labels(&self.problem), 0.0, true);
        let change = |&index: &usize| (index, self.weights[index]);
        Phase::Updating(carriers(&self.weights).iter().map(change).collect())
    }

    /// Judges the weights after a round, and decides what comes next.
    fn review(&mut self) -> Phase {
        let certificate = Certificate::of(&self.problem, &self.weights, &self.residuals);
        let (error, Certificate { dual, rounding, .. }) = (certificate.error(), certificate);
        let has_gained = dual > self.highest_dual + rounding || error < 0.99 * self.best.error;
        self.idle_rounds = if has_gained { 0 } else { self.idle_rounds + 1 };
        self.highest_dual = self.highest_dual.max(dual);
        // Under a hard margin the dual may have no top.
        let has_run_away = !(rounding < 1e100 && (dual <= 0.0 || rounding < 0.01 * dual))
            && (self.problem.is_hard() || !rounding.is_finite());
        let is_over = error <= POLISHED
            || has_run_away
            || self.idle_rounds >= MOST_IDLE_ROUNDS
            || self.work >= self.work_limit;
        let round = match is_over {
            true => None,
            false => Round::new(&self.problem, &self.weights, &self.residuals),
        };
        let is_doubtful = self.drift > 0.01 * TOLERANCE && !self.is_fresh && !has_run_away;
        if is_doubtful && (round.is_none() || error < self.best.error.min(1e3 * self.drift)) {
            return self.refresh();
        }
        if !has_run_away && error <= self.best.error && dual >= 0.0 {
            self.best =
                Best { weights: self.weights.clone(), residuals: self.residuals.clone(), error };
        }
        if error <= TOLERANCE {
            self.work_limit = self.work_limit.min(self.work + POLISHING_WORK);
        }
        match round {
            Some(round) => Phase::Improving(Box::new(round)),
            None => self.conclude(),
        }
    }

    fn conclude(&mut self) -> Phase {
        let may_overlap = self.problem.is_hard() && !self.problem.kernel.is_gaussian();
        if self.best.error <= TOLERANCE {
            return Phase::Done(Box::new(Outcome::Solved(self.best_so_far())));
        } else if self.work >= self.work_limit {
            return self.unfinished(Obstacle::Work);
        } else if may_overlap && overlap::hulls_meet(&self.problem, &self.weights) {
            return Phase::Done(Box::new(Outcome::Inseparable));
        } else if self.origin == Origin::Warm {
            // The start may be to blame.
            *self = Self { work: self.work, ..Self::cold(self.problem.clone()) };
            return Phase::Updating(Vec::new());
        } else if may_overlap && self.origin == Origin::Cold {
            let (examples, kernel) =
                overlap::standardised(&self.problem, &vec![1.0; self.weights.len()]);
            self.gram = Gram::new(&self.problem);
            if let Ok(solver) = Self::new(&examples, kernel, None) {
                let solver = Self { origin: Origin::Standardised, work: self.work, ..solver };
                return Phase::Standardised(Box::new(solver));
            }
        }
        self.unfinished(Obstacle::Rounding)
    }

    fn unfinished(&self, obstacle: Obstacle) -> Phase {
        Phase::Done(Box::new(Outcome::Unfinished(self.best_so_far(), obstacle)))
    }
}

/// The residuals where every weight is zero.
fn labels(problem: &Problem) -> Vector {
    Vector::of(&Vec::from_iter((0..problem.count()).map(|index| problem.examples.label(index))))
}
