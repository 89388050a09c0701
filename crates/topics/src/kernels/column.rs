//! One column of the (γ, C) plane: the mistakes at every price, for one γ. A column is always
//! worked out whole and in the same order, so it comes out the same on any thread.

use super::choice::{Choice, Family};
use super::trial::{Trial, Verdict};
use figure::errands::{Errand, Labour};
use figure::prelude::*;
use models::svm::Classes;

/// The plane has this many values of γ, and of C.
pub const SIDE: usize = 21;
pub const C_POWERS: [f64; 2] = [-2.0, 3.0];
/// A solve that needs more is given up.
const MOST_WORK: u64 = 400_000_000;

pub fn value_at([low, high]: [f64; 2], index: usize) -> f64 {
    round_to(10f64.powf(low + (high - low) * index as f64 / (SIDE - 1) as f64), 2)
}

/// The training rows and the held-out rows.
pub type Rows = [Classes; 2];

const LENGTH: usize = 2 * SIDE;

struct Column {
    rows: Rows,
    gamma: f64,
    trial: Option<Trial>,
    /// For each C so far, the wrong points in training and then held out. NaN where it is unsolved.
    mistakes: Vec<f64>,
}

impl Column {
    /// Does about `work`, or less if one solve ends sooner.
    fn advance(&mut self, work: usize) {
        let [training, test] = &self.rows;
        let mut trial = match self.trial.take() {
            Some(trial) if trial.verdict().is_none() => trial,
            last => {
                let choice =
                    Choice { family: Family::Gaussian, gamma: self.gamma, ..Choice::default() };
                let start = last.as_ref().and_then(|it| it.verdict()?.fitted());
                let c = value_at(C_POWERS, self.mistakes.len() / 2);
                Trial::new(training, choice, Some(c), start.map(|it| &it.multipliers[..]))
            }
        };
        trial.advance(test, work);
        let is_given_up = matches!(&trial, Trial::Solving(solver) if solver.work() > MOST_WORK);
        match trial.verdict() {
            Some(Verdict::Solved(fitted)) => self.mistakes.extend(
                [fitted.wrong(training), fitted.held_out_wrong.unwrap_or(0)].map(|it| it as f64),
            ),
            None if !is_given_up => {}
            _ => self.mistakes.extend([f64::NAN; 2]),
        }
        self.trial = Some(trial).filter(|_| !is_given_up);
    }
}

/// Its numbers are γ, how many rows are in training, and then every row.
pub fn errand(rows: &Rows, gamma: f64) -> Errand {
    let mut numbers = vec![gamma, rows[0].points.len() as f64];
    for classes in rows {
        for (row, at) in classes.points.iter().enumerate() {
            numbers.extend([at.x, at.y, classes.label(row)]);
        }
    }
    Errand { topic: &super::TOPIC, numbers, longest_answer: LENGTH }
}

pub fn begin(numbers: &[f64]) -> Labour {
    let (training, test) = numbers[2..].split_at(3 * numbers[1] as usize);
    let classes = |numbers: &[f64]| Classes {
        points: numbers.chunks(3).map(|row| xy(row[0], row[1])).collect(),
        is_positive: numbers.chunks(3).map(|row| row[2] > 0.0).collect(),
    };
    let (rows, gamma) = ([classes(training), classes(test)], numbers[0]);
    let mut column = Column { rows, gamma, trial: None, mistakes: Vec::new() };
    Box::new(move |work| {
        column.advance(work);
        (column.mistakes.len() == LENGTH).then(|| column.mistakes.clone())
    })
}
