//! The mistakes over the whole (γ, C) plane, as its columns come in: far apart first, then between.

use super::choice::gamma_powers;
use super::column::{Column, Rows, SIDE, value_at};
use crate::descent::{SLICE, per_objective};
use crate::svm::classification;
use figure::prelude::*;
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// Takes a column's place in the list that was submitted, and its mistakes.
pub type OnColumn = Box<dyn FnMut((usize, Vec<f64>))>;

/// What works out columns away from the figure. A browser has workers for it.
pub trait ColumnRunner {
    /// Hands over each column as it is done, for as long as the returned ticket is kept.
    fn submit(&self, rows: Rows, gammas: Vec<f64>, on_column: OnColumn) -> Box<dyn Any>;
}

pub fn set_column_runner(figure: &mut Figure, runner: Box<dyn ColumnRunner>) {
    *figure.lasting.edit() = Some(runner);
}

const ORDER: [usize; SIDE] =
    [10, 2, 18, 6, 14, 0, 8, 12, 16, 4, 20, 9, 11, 7, 13, 5, 15, 3, 17, 1, 19];

pub struct Survey {
    pub rows: Rows,
    /// From the least γ. Each is empty until it is done.
    columns: Rc<RefCell<Vec<Vec<f64>>>>,
    /// What is left for the figure itself to do, where it has no runner. The next is last.
    waiting: RefCell<Vec<(usize, Column)>>,
    _ticket: Option<Box<dyn Any>>,
}

pub fn survey(figure: &Figure) -> Rc<Survey> {
    per_objective(figure, (), &|| {
        let split = classification(figure).map(|it| [(*it.training).clone(), it.test.clone()]);
        let (rows, powers): (Rows, _) = (split.unwrap_or_default().into(), gamma_powers(figure));
        let (gammas, columns) =
            (ORDER.map(|it| value_at(powers, it)), Rc::new(RefCell::new(vec![Vec::new(); SIDE])));
        let runner = figure.lasting.get::<Option<Box<dyn ColumnRunner>>>().as_deref();
        let ticket = runner.map(|runner| {
            let columns = columns.clone();
            let on_column =
                move |(nth, mistakes): (usize, _)| columns.borrow_mut()[ORDER[nth]] = mistakes;
            runner.submit(rows.clone(), gammas.into(), Box::new(on_column))
        });
        let own = (0..SIDE).rev().filter(|_| runner.is_none());
        let waiting = own.map(|nth| (ORDER[nth], Column::new(rows.clone(), gammas[nth]))).collect();
        Survey { rows, columns, waiting: RefCell::new(waiting), _ticket: ticket }
    })
}

impl Survey {
    /// False if there was nothing to do here.
    pub fn work(&self) -> bool {
        let Some((place, mut column)) = self.waiting.borrow_mut().pop() else { return false };
        column.advance(SLICE);
        match column.is_complete() {
            true => self.columns.borrow_mut()[place] = column.mistakes,
            false => self.waiting.borrow_mut().push((place, column)),
        }
        true
    }

    /// How many columns are in.
    pub fn progress(&self) -> usize {
        self.columns.borrow().iter().filter(|it| !it.is_empty()).count()
    }

    /// The share that is wrong, of the training rows (0) or the held-out rows (1). The nearest
    /// column stands in for one that is not done. NaN where the solver gave up.
    pub fn error(&self, set: usize, column: usize, row: usize) -> Option<f64> {
        let columns = self.columns.borrow();
        let done = (0..SIDE).filter(|&it| !columns[it].is_empty());
        let nearest = done.min_by_key(|it| it.abs_diff(column))?;
        Some(columns[nearest][2 * row + set] / self.rows[set].points.len() as f64)
    }
}
