//! Where a run is heading, however few of its steps are shown. `docs/reference/verdicts.md` has the claims.
//!
//! The `driver` follows a `trajectory` and asks each detector in `detect` for a `finding`. They read
//! the objective through `taylor`, `ray` and `slope`, and the rule through `recurrence`. Only
//! `wording` holds a sentence.

mod arrival;
mod detect;
mod driver;
mod extent;
mod extrapolate;
mod finding;
mod onset;
mod outcome;
mod place;
mod ray;
mod recurrence;
mod shown;
mod slope;
mod taylor;
mod trajectory;
mod wording;

pub(crate) use detect::closed_form::borders;
pub use detect::closed_form::thresholds;
pub use outcome::{Divergence, Outcome};
pub use recurrence::Recurrence;

use self::{driver::judge, finding::Finding, onset::Onset, shown::Shown};
use self::{taylor::Taylor, trajectory::Trajectory, wording::Wording};
use formula::Objective;
use math::geometry::Point;
use optim::{Method, Rate, Run};

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub outcome: Outcome,
    /// The outcome and its reason, for a student.
    pub message: String,
}

impl Verdict {
    /// The long run of plain descent.
    pub fn of(objective: &Objective, start: Point, rate: Rate) -> Self {
        Self::under(objective, start, &Method::plain(rate))
    }

    /// The long run of any method.
    pub fn under(objective: &Objective, start: Point, method: &Method) -> Self {
        let method = &method.as_built_in();
        let finding = judge(&mut Trajectory::new(objective, start, method));
        Self {
            outcome: finding.outcome(),
            message: Wording::new(objective, method).alone(&finding),
        }
    }

    /// The verdict to show beside `run`, which is `method`'s from `start`. Where its steps tell
    /// another story than the long run, or that is unknown, the message begins with them.
    pub fn beside(objective: &Objective, start: Point, method: &Method, run: &Run) -> Self {
        let method = &method.as_built_in();
        let shown = Shown::of(objective, method, run);
        let mut followed = Trajectory::new(objective, start, method);
        if shown.is_some() && method.schedule.reads_length() {
            followed.resume(run);
        }
        let mut finding = judge(&mut followed);
        if shown.as_ref().is_some_and(|shown| shown.contradicts(&finding, followed.opening())) {
            followed.resume(run);
            finding = judge(&mut followed);
        }
        let is_too_long = matches!(finding, Finding::Swings(_) | Finding::LeapsValleys);
        if is_too_long && !method.rule.is_newton() && short_steps_fall(objective, start) {
            finding = Finding::NoRateHelps;
        }
        let (outcome, wording) = (finding.outcome(), Wording::new(objective, method));
        let onset = Onset::of(&followed, &finding);
        let message = match shown.filter(|shown| shown.tells_another_story(&finding, onset)) {
            Some(shown) => wording.after(shown.steps, shown.standing(&finding), &finding, onset),
            None => wording.alone(&finding),
        };
        Self { outcome, message }
    }

    /// The same for a run with noise in its slopes, which has no limit to work out. On a quadratic the
    /// noise reaches every direction, so the run diverges if any direction would.
    pub fn noisy(objective: &Objective, start: Point, method: &Method, run: &Run) -> Self {
        let method = &method.as_built_in();
        let is_divergent = |found: &Finding| matches!(found.outcome(), Outcome::Diverges { .. });
        let finding = match detect::closed_form::from_any_start(objective, start, method)
            .filter(is_divergent)
        {
            Some(finding) => finding,
            None if run.iterates.len() > method.steps => Finding::Noisy,
            None => detect::breakdown::of_noisy(objective, run),
        };
        let wording = Wording::new(objective, method);
        let message = match Shown::of(objective, method, run) {
            Some(shown) => wording.after(shown.steps, shown.standing(&finding), &finding, None),
            None => wording.alone(&finding),
        };
        Self { outcome: finding.outcome(), message }
    }
}

impl Outcome {
    /// That of [`Verdict::under`], without the wording.
    pub fn of(objective: &Objective, start: Point, method: &Method) -> Self {
        judge(&mut Trajectory::new(objective, start, &method.as_built_in())).outcome()
    }
}

/// Whether plain descent falls without end at a rate that is small beside the curvature at `start`.
fn short_steps_fall(objective: &Objective, start: Point) -> bool {
    let rate = Taylor::at(objective, start).and_then(|model| Rate::new(model.short_rate()).ok());
    let falls = Outcome::Diverges { cause: Divergence::FallsWithoutEnd };
    rate.is_some_and(|rate| Outcome::of(objective, start, &Method::plain(rate)) == falls)
}
