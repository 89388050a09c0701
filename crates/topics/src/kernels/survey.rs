//! The mistakes over the whole (γ, C) plane, as its columns come in: far apart first, then between.

use super::choice::gamma_powers;
use super::column::{self, Rows, SIDE, value_at};
use crate::descent::{SLICE, per_objective};
use crate::svm::classification;
use figure::errands::Sent;
use figure::prelude::*;
use std::cell::OnceCell;
use std::rc::Rc;

const ORDER: [usize; SIDE] =
    [10, 2, 18, 6, 14, 0, 8, 12, 16, 4, 20, 9, 11, 7, 13, 5, 15, 3, 17, 1, 19];

pub struct Survey {
    pub rows: Rows,
    /// A column for each entry of [`ORDER`].
    sent: Sent,
}

/// Empty until it is asked for. Asking for none drops the last, and so its errands.
pub fn kept_survey(figure: &Figure, is_wanted: bool) -> Rc<OnceCell<Rc<Survey>>> {
    per_objective(figure, is_wanted, &OnceCell::new)
}

pub fn survey(figure: &Figure) -> Rc<Survey> {
    let begin = || {
        let split = classification(figure).map(|it| [(*it.training).clone(), it.test.clone()]);
        let (rows, powers): (Rows, _) = (split.unwrap_or_default(), gamma_powers(figure));
        let errands = ORDER.iter().map(|&it| column::errand(&rows, value_at(powers, it)));
        Survey { sent: figure.send(errands.collect()), rows }.into()
    };
    kept_survey(figure, true).get_or_init(begin).clone()
}

impl Survey {
    /// False if there was nothing to do here.
    pub fn work(&self) -> bool {
        self.sent.work(SLICE)
    }

    /// How many columns are in.
    pub fn progress(&self) -> usize {
        self.sent.answers.borrow().iter().filter(|it| !it.is_empty()).count()
    }

    /// The share that is wrong, of the training rows (0) or the held-out rows (1). The nearest
    /// column stands in for one that is not done. NaN where the solver gave up.
    pub fn error(&self, set: usize, column: usize, row: usize) -> Option<f64> {
        let columns = self.sent.answers.borrow();
        let done = (0..SIDE).filter(|&nth| !columns[nth].is_empty());
        let nearest = done.min_by_key(|&nth| ORDER[nth].abs_diff(column))?;
        Some(columns[nearest][2 * row + set] / self.rows[set].points.len() as f64)
    }
}
