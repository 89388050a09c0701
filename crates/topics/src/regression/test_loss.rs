//! The present run, scored on the test rows a slice at a time, beside its training loss.

use super::data::shows_test;
use super::regression;
use crate::descent::panels::loss::Heights;
use crate::descent::{SLICE, run};
use figure::prelude::*;
use optim::Run;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Default)]
struct Scores {
    values: Vec<f64>,
    /// None until every iterate is scored.
    whole: Option<Rc<Run>>,
}

impl Scores {
    /// False if there was nothing left to do.
    fn advance(&mut self, figure: &Figure) -> bool {
        let test = regression(figure).and_then(|rows| rows.test_loss.as_ref());
        let Some(test) = test.filter(|_| self.whole.is_none() && shows_test(figure)) else {
            return false;
        };
        let (run, done, count) = (run(figure), self.values.len(), 1 + SLICE / test.cost().max(1));
        let values = run.iterates[done..].iter().take(count).map(|at| test.value(at));
        self.values.extend(values.take_while(|value| value.is_finite()));
        if self.values.len() < done + count {
            self.whole =
                Some(Run { values: std::mem::take(&mut self.values), ..Run::default() }.into());
        }
        true
    }
}

fn scores(figure: &Figure) -> Rc<RefCell<Scores>> {
    figure.remember((Same(run(figure)), shows_test(figure)), &|| {
        let mut scores = Scores::default();
        scores.advance(figure);
        RefCell::new(scores)
    })
}

pub fn work(figure: &Figure) -> bool {
    scores(figure).borrow_mut().advance(figure)
}

/// Empty while the test rows are not on show, or not all scored.
pub fn test_run(figure: &Figure) -> Rc<Run> {
    scores(figure).borrow().whole.clone().unwrap_or_else(|| figure.remember((), &Run::default))
}

pub fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (run, heights) = (test_run(figure), Heights::of(figure));
    heights.draw(overlay, &run, usize::MAX, Tone::Violet.pen(1.4).dashed());
    if let Some(&loss) = run.values.get(run.values.len() / 2) {
        let middle = heights.point((run.values.len() / 2) as f64, loss);
        overlay.label(middle, xy(0.0, -1.0), "test", Tone::Violet);
    }
}
