//! Notices a run that has come back to a state, and so need not be stepped again.
//!
//! A run that has converged either stands still or goes round a few neighbouring doubles. Brent's
//! method finds both: a state is compared with one that was marked, and the marks grow apart.

use super::stepper::{State, Stepper};

/// Few enough to waste little, and enough that looking costs next to nothing.
const STEPS_BETWEEN_LOOKS: usize = 16;

pub struct Repeats {
    marked: State,
    marked_step: usize,
}

impl Repeats {
    pub fn new(stepper: &Stepper) -> Self {
        Self { marked: stepper.state.clone(), marked_step: stepper.step }
    }

    /// Call after each step that saw every row. If the run repeats, this moves the stepper on by
    /// as many whole rounds as fit before step `last`, and gives the length of a round.
    #[inline]
    pub fn skip(&mut self, stepper: &mut Stepper, last: usize) -> Option<usize> {
        if !stepper.step.is_multiple_of(STEPS_BETWEEN_LOOKS) || !stepper.method.is_autonomous() {
            return None;
        }
        let since = stepper.step - self.marked_step;
        if is_same(&stepper.state, &self.marked) {
            stepper.step += (last - stepper.step) / since * since;
            return Some(since);
        }
        if since > self.marked_step / 4 {
            *self = Self::new(stepper);
        }
        None
    }
}

/// Bit for bit, since 0 and −0 can lead to different places.
fn is_same(a: &State, b: &State) -> bool {
    let same = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| a.to_bits() == b.to_bits());
    same(&a.at, &b.at) && a.memory.iter().zip(&b.memory).all(|(a, b)| same(a, b))
}
