//! A curve whose every point is a minimisation, worked out a few points to a frame.

use figure::prelude::*;
use std::cell::RefCell;

const INTERVALS: usize = 80;
const POINTS_A_SLICE: usize = 9;

pub struct Sweep {
    pub range: Range,
    /// The value at each place, which is NaN where there is none, and the point that has it.
    found: RefCell<Vec<(Xy, Xy)>>,
}

impl Sweep {
    pub fn over(range: Range) -> Self {
        Self { range, found: RefCell::default() }
    }

    /// False if there was nothing left to do.
    pub fn advance(&self, minimise: &dyn Fn(f64) -> Option<(f64, Xy)>) -> bool {
        let done = self.found.borrow().len();
        for index in (done..=INTERVALS).take(POINTS_A_SLICE) {
            let place = self.range.at(index as f64 / INTERVALS as f64);
            let (value, at) = minimise(place).unwrap_or((f64::NAN, xy(f64::NAN, f64::NAN)));
            self.found.borrow_mut().push((xy(place, value), at));
        }
        done <= INTERVALS
    }

    pub fn curve(&self) -> Vec<Xy> {
        self.found.borrow().iter().map(|it| it.0).collect()
    }

    /// The minimisers, with the pen lifted where they jump by more than `gap`.
    pub fn track(&self, gap: f64) -> Vec<Xy> {
        let mut track: Vec<Xy> = Vec::new();
        for &(_, at) in self.found.borrow().iter() {
            let jumps = track.last().is_some_and(|&last| (at - last).length() > gap);
            track.extend(jumps.then_some(xy(f64::NAN, f64::NAN)).into_iter().chain([at]));
        }
        track
    }
}
