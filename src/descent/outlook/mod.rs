//! Verdicts for every method but plain descent at a constant rate.
//!
//! `docs/optimizers.md` says what they claim. Nothing here is reached from `Verdict::of`.

mod breakdown;
mod capture;
mod closed_form;
mod fate;
mod follow;
mod halt;
mod hover;
mod journey;
mod nudge;
mod recurrence;
mod repeat;
mod response;
mod slow;
mod wording;

use super::method::Method;
use super::verdict::Verdict;
use crate::formula::Objective;
use crate::geometry::Point;

pub(super) use closed_form::borders;

pub(super) fn judge(objective: &Objective, start: Point, method: &Method) -> Verdict {
    let fate = closed_form::solve(objective, start, method)
        .unwrap_or_else(|| follow::to_the_end(objective, start, method));
    Verdict { outcome: fate.outcome(), message: wording::message(&fate, objective, method) }
}
