//! Where a run is heading, however few of its steps are shown. `docs/verdicts.md` has the claims.
//!
//! The `driver` follows a `journey` and asks each detector in `detect` for a `finding`. The
//! detectors read the objective through `ground`. Only `wording` holds a sentence.

mod arrival;
mod detect;
mod driver;
mod finding;
mod ground;
mod journey;
mod outcome;
mod phase;
mod recurrence;
mod response;
mod shown;
mod wording;

pub(crate) use detect::closed_form::borders;
pub use detect::closed_form::thresholds;
pub use outcome::{Divergence, Outcome};

use driver::judge;
use finding::Finding;
use formula::Objective;
use ground::model::Model;
use math::geometry::Point;
use optim::Method;
use optim::Rate;
use optim::Rule;
use optim::Run;

use shown::Shown;
use wording::Wording;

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
        let finding = judge(objective, start, method, 0).finding;
        Self {
            outcome: finding.outcome(),
            message: Wording::new(objective, method).alone(&finding),
        }
    }

    /// The verdict to show beside `run`, which is `method`'s from `start`. Where its steps tell
    /// another story than the long run, or that is unknown, the message begins with them.
    pub fn beside(objective: &Objective, start: Point, method: &Method, run: &Run) -> Self {
        let shown = Shown::of(objective, method, run);
        let mut report = judge(objective, start, method, 0);
        if shown.as_ref().is_some_and(|shown| shown.belies(&report)) {
            report = judge(objective, start, method, method.steps);
        }
        let is_too_long = matches!(report.finding, Finding::Swings { .. } | Finding::Hops);
        if is_too_long && method.rule != Rule::Newton && short_steps_fall(objective, start) {
            report.finding = Finding::NoRateHelps;
        }
        let wording = Wording::new(objective, method);
        let message = match shown.filter(|shown| shown.tells_another_story(&report)) {
            Some(shown) => wording.after(shown.steps, shown.standing(&report.finding), &report),
            None => wording.alone(&report.finding),
        };
        Self { outcome: report.finding.outcome(), message }
    }
}

impl Outcome {
    /// That of [`Verdict::under`], without the wording.
    pub fn of(objective: &Objective, start: Point, method: &Method) -> Self {
        judge(objective, start, method, 0).finding.outcome()
    }
}

/// Whether plain descent falls without end at a rate that is small beside the ground at `start`.
fn short_steps_fall(objective: &Objective, start: Point) -> bool {
    let short = |at: Model| Rate::new(at.short_rate()).ok();
    let method = Model::at(objective, start).and_then(short).map(Method::plain);
    method
        .is_some_and(|method| matches!(judge(objective, start, &method, 0).finding, Finding::Falls))
}
