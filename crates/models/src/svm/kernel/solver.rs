//! Rounds of improvement, until the duality gap closes or cannot. The work can be done in slices.

use super::certificate::Certificate;
use super::gram::Gram;
use super::lanes::Vector;
use super::model::carriers;
use super::problem::{Problem, imbalance};
use super::progress::Progress;
use super::round::Round;
use super::{Examples, Kernel, Model, Obstacle, Outcome, TOLERANCE, overlap};

/// Once within the tolerance, the solver goes on towards this error if that takes little work.
const POLISHED: f64 = 1e-12;
const POLISHING_WORK: u64 = 3_000_000;
const MOST_WORK: u64 = 100_000_000_000;
pub struct Solver {
    problem: Problem,
    gram: Gram,
    weights: Vec<f64>,
    residuals: Vector,
    phase: Phase,
    /// The round in progress, or the last.
    round: Option<Round>,
    best: Progress,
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
    Improving,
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
            best: Progress::new(&weights, &residuals),
            weights,
            residuals,
            phase,
            round: None,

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
            (self.phase, self.origin) = (self.start_at(multipliers), Origin::Warm);
        }
        self
    }

    /// Does about `work` multiplications and additions, of which a million take about a
    /// third of a millisecond. The outcome does not depend on how the work is sliced.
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
        self.best.model(&self.problem)
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Does the least that can be done, and returns its work.
    fn step(&mut self) -> usize {
        match &mut self.phase {
            Phase::Updating(changes) if changes.is_empty() => {
                self.phase = self.review();
                std::mem::take(&mut self.gram.work) + 60 * self.problem.count()
            }
            Phase::Updating(changes) => {
                self.gram.apply(changes, &mut self.residuals);
                std::mem::take(&mut self.gram.work)
            }
            Phase::Improving => self.improve(),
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

    fn improve(&mut self) -> usize {
        let Some(round) = &mut self.round else { unreachable!() };
        let goes_on = round.step(&mut self.gram);
        let (set, mut changes) = (&mut round.set, Vec::new());
        if !goes_on || self.work >= self.work_limit {
            for (&index, &weight) in set.members.iter().zip(set.weights.iter()) {
                let change = weight - std::mem::replace(&mut self.weights[index], weight);
                if change != 0.0 {
                    changes.push((index, change));
                    self.drift += f64::EPSILON * (1.0 + change.abs() * self.problem.sizes[index]);
                }
            }
            (self.phase, self.is_fresh) = (Phase::Updating(changes), false);
        }
        std::mem::take(&mut set.work) + std::mem::take(&mut self.gram.work) + 200
    }

    /// Forgets the residuals, and so the rounding that has gathered in them.
    fn start_at(&mut self, multipliers: &[f64]) -> Phase {
        (self.weights, self.round) = (self.problem.repaired(multipliers), None);
        (self.residuals, self.drift, self.is_fresh) = (labels(&self.problem), 0.0, true);
        let change = |&index: &usize| (index, self.weights[index]);
        Phase::Updating(carriers(&self.weights).iter().map(change).collect())
    }

    /// Judges the weights after a round, and decides what comes next.
    fn review(&mut self) -> Phase {
        let certificate = Certificate::of(&self.problem, &self.weights, &self.residuals);
        let (error, has_run_away) = (certificate.error(), certificate.has_run_away(&self.problem));
        let has_stalled = self.best.has_stalled(&self.problem, certificate);
        let is_over =
            error <= POLISHED || has_run_away || has_stalled || self.work >= self.work_limit;
        let (last, Self { problem, weights, residuals, gram, .. }) =
            (self.round.take(), &mut *self);
        self.round =
            if is_over { None } else { Round::after(last, problem, weights, residuals, gram) };
        // Drifted residuals must not decide the outcome.
        let is_decisive = self.round.is_none() || error < self.best.error.min(1e3 * self.drift);
        let is_doubtful = self.drift > 0.01 * TOLERANCE && !self.is_fresh && is_decisive;
        if !has_run_away && (is_doubtful || imbalance(&self.weights).is_some()) {
            return self.start_at(&Vec::from_iter(self.weights.iter().map(|weight| weight.abs())));
        }
        if !has_run_away {
            self.best.keep_if_best(certificate, &self.weights, &self.residuals);
        }
        if error <= TOLERANCE {
            self.work_limit = self.work_limit.min(self.work + POLISHING_WORK);
        }
        if self.round.is_some() { Phase::Improving } else { self.conclude() }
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
