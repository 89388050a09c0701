//! One solve, and then the scoring of the held-out rows, a slice at a time.

use super::choice::Choice;
use super::fitted::{Fitted, tidy};
use models::svm::Classes;
use models::svm::kernel::{Outcome, Solver};
use std::rc::Rc;

/// The work of one value of a kernel, in the solver's unit.
const VALUE_WORK: usize = 10;

#[derive(Clone)]
pub enum Verdict {
    Solved(Rc<Fitted>),
    /// The best that was found, and why it is not the optimum.
    Unfinished(Rc<Fitted>, &'static str),
    Inseparable,
    Refused(String),
}

impl Verdict {
    pub fn fitted(&self) -> Option<&Rc<Fitted>> {
        match self {
            Self::Solved(fitted) | Self::Unfinished(fitted, _) => Some(fitted),
            _ => None,
        }
    }
}

pub enum Trial {
    Solving(Box<Solver>),
    /// With any reason that it is unfinished, and the next held-out row.
    Scoring(Box<Fitted>, Option<&'static str>, usize),
    Done(Verdict),
}

impl Trial {
    /// `start` is the multipliers of a similar problem.
    pub fn new(training: &Classes, choice: Choice, c: Option<f64>, start: Option<&[f64]>) -> Self {
        let solver = choice.examples(training).and_then(|it| Solver::new(&it, choice.kernel(), c));
        match (solver, start) {
            (Ok(solver), Some(start)) => Self::Solving(solver.starting_from(start).into()),
            (Ok(solver), None) => Self::Solving(solver.into()),
            (Err(reason), _) => Self::Done(Verdict::Refused(reason)),
        }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        if let Self::Done(verdict) = self { Some(verdict) } else { None }
    }

    /// Does up to about `work` of solving and as much of scoring.
    pub fn advance(&mut self, test: &Classes, work: usize) {
        if let Self::Solving(solver) = self
            && let Some(outcome) = solver.advance(work)
        {
            *self = match outcome.model() {
                Some(model) => {
                    let fitted = Fitted::of(model.clone(), matches!(outcome, Outcome::Solved(_)));
                    Self::Scoring(fitted.into(), outcome.message(), 0)
                }
                None => Self::Done(Verdict::Inseparable),
            };
        }
        *self = match std::mem::replace(self, Self::Done(Verdict::Inseparable)) {
            Self::Scoring(mut fitted, reason, first) => {
                let rows = 1 + work / (VALUE_WORK * (1 + fitted.carriers().len()));
                let end = test.points.len().min(first + rows);
                let is_wrong = |&row: &usize| {
                    (tidy(fitted.score(test.points[row])) >= 0.0) != test.is_positive[row]
                };
                let wrong = (first..end).filter(is_wrong).count();
                *fitted.held_out_wrong.get_or_insert(0) += wrong;
                match reason {
                    _ if end < test.points.len() => Self::Scoring(fitted, reason, end),
                    Some(reason) => Self::Done(Verdict::Unfinished(fitted.into(), reason)),
                    None => Self::Done(Verdict::Solved(fitted.into())),
                }
            }
            other => other,
        };
    }
}
