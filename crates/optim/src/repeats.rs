//! Notices a run that has come back to a state, and so need not be stepped again.
//!
//! A run that has converged either stands still or goes round a few neighbouring doubles. Brent's
//! method finds both: each state is compared with one that was marked, and the marks grow apart.

use super::stepper::{State, Stepper};

pub struct Repeats {
    is_possible: bool,
    marked: State,
    marked_step: usize,
}

impl Repeats {
    pub fn new(stepper: &Stepper) -> Self {
        let is_possible = stepper.method.is_autonomous();
        Self { is_possible, marked: stepper.state, marked_step: stepper.step }
    }

    /// After a step that saw every row: in how many steps the run repeats, if that is now known.
    pub fn period(&mut self, Stepper { state, step, .. }: &Stepper) -> Option<usize> {
        if !self.is_possible {
            return None;
        }
        let (marked, since) = (&self.marked, step - self.marked_step);
        if is_same(&state.at, &marked.at)
            && is_same(&state.velocity, &marked.velocity)
            && is_same(&state.squares, &marked.squares)
        {
            return Some(since);
        }
        if since > self.marked_step / 4 {
            (self.marked, self.marked_step) = (*state, *step);
        }
        None
    }
}

/// Bit for bit, since 0 and −0 can lead to different places.
fn is_same(a: &[f64], b: &[f64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.to_bits() == b.to_bits())
}
