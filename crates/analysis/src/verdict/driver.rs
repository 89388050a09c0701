//! Following a run in stages of doubling length, and asking the detectors after each.

use super::detect::{
    breakdown, closed_form, cycle, escape, fixed_point, halt, jitter, kink, leap, newton,
    threshold, wander,
};
use super::finding::{Doubt, Finding, Onset};
use super::ground::model::Model;
use super::journey::Journey;
use super::outcome::Outcome;
use formula::Objective;
use math::geometry::Point;
use optim::MAX_STEPS;
use optim::Method;

const FIRST_STAGE: usize = 32;
/// Stages stop doubling here, so that little work is done past the first evidence.
const LONGEST_STAGE: usize = 2048;
/// The step at which a run leaves the domain is counted, if that takes at most so many budgets.
const BUDGETS_TO_COUNT: usize = 5;

/// Given the run and the ground under its latest point. One that finds nothing may still move
/// the run on, by a leap.
type Detector = fn(&mut Journey, &Model) -> Option<Finding>;

/// Asked after each stage, for rates that add up to any distance. The surest come first.
const DETECTORS: &[Detector] = &[
    newton::runs_off,
    fixed_point::frozen,
    fixed_point::at_rest,
    fixed_point::captured,
    threshold::swing,
    newton::flat_limit,
    cycle::captured,
    jitter::bursts,
    escape::along_the_line,
    escape::down_a_quadratic,
    kink::slide,
    leap::ahead,
];

/// In their place, for rates with a finite sum.
const HALT_DETECTORS: &[Detector] = &[fixed_point::frozen, halt::extrapolated, halt::at_last_step];

/// Asked once the budget is spent, of the run's later part as a whole.
const LAST_DETECTORS: &[Detector] =
    &[escape::drifts, escape::widens, escape::creeps_off, kink::hovers, wander::stays];

pub struct Report {
    pub finding: Finding,
    /// The number of the last iterate that was reached by single steps, and that iterate. `None`
    /// for a closed form.
    pub followed: Option<(usize, Point)>,
    pub onset: Option<Onset>,
}

/// Nothing but a closed form is concluded before `patience` single steps are taken.
pub fn judge(objective: &Objective, start: Point, method: &Method, patience: usize) -> Report {
    let solved = closed_form::solve(objective, start, method);
    let exact = solved.map(|solution| solution.finding);
    if let Some(solution) = solved.filter(|solution| solution.is_robust) {
        let finding = solution.finding;
        return Report { finding, followed: None, onset: None };
    }
    let mut journey = Journey::new(objective, start, method);
    let found = follow(&mut journey, patience);
    let countable = MAX_STEPS.min(BUDGETS_TO_COUNT * journey.budget) as f64;
    let finding = match (exact, found, found.outcome()) {
        (_, Finding::LeavesDomain { step, counted: false }, _) if step < 1.1 * countable => {
            let recount = (1.2 * step) as usize;
            if recount > patience {
                return judge(objective, start, method, recount);
            }
            found
        }
        (Some(Finding::Settles(limit)), _, Outcome::Diverges { cause }) => {
            Finding::Strays { from: limit.at, cause }
        }
        (Some(Finding::Settles(_)), _, Outcome::Unknown) => Finding::Unknown(Doubt::Teeters),
        _ => found,
    };
    let is_restless = matches!(finding.outcome(), Outcome::Oscillates { .. } | Outcome::Unknown);
    let last = journey.opening().len() - 1;
    Report {
        finding,
        followed: Some((last, journey.opening()[last])),
        onset: is_restless.then(|| jitter::onset(&journey)).flatten(),
    }
}

fn follow(journey: &mut Journey, patience: usize) -> Finding {
    let detectors = if journey.method.is_endless() { DETECTORS } else { HALT_DETECTORS };
    let mut stage = patience.max(FIRST_STAGE.min(journey.steps_left));
    loop {
        if !(journey.extend(stage) && journey.objective.value(&journey.here()).is_finite()) {
            return breakdown::explain(journey);
        }
        let here = Model::at(journey.objective, journey.here());
        let ask = |detectors: &[Detector], journey: &mut Journey| {
            let here = here.as_ref()?;
            // After a leap the ground is no longer that under the run.
            detectors
                .iter()
                .find_map(|detect| (journey.here() == here.at).then(|| detect(journey, here))?)
        };
        if let Some(found) = ask(detectors, journey) {
            return found;
        }
        if journey.is_over() {
            let doubt = match journey.search.blocked {
                Some(uphill) => Doubt::Blocked { step: journey.steps() + 1, uphill },
                None => Doubt::Unsettled { at: journey.here() },
            };
            return ask(LAST_DETECTORS, journey).unwrap_or(Finding::Unknown(doubt));
        }
        stage = journey.steps().clamp(FIRST_STAGE, LONGEST_STAGE).min(journey.steps_left);
    }
}
