//! Following a run in stages of doubling length, and asking the detectors after each.

use super::detect::{
    breakdown, chaos, closed_form, cycle, escape, fixed_point, flat_limit, halt, newton, watched,
};
use super::finding::{Doubt, Finding};
use super::{outcome::Outcome, taylor::Taylor, trajectory::Trajectory};
use optim::MAX_STEPS;

const FIRST_STAGE: usize = 32;
/// Stages stop doubling here, so that little work is done past the first evidence.
const LONGEST_STAGE: usize = 2048;
/// The step at which a run leaves the domain is counted, if that takes at most so many budgets.
const BUDGETS_TO_COUNT: usize = 5;

/// Given the run and the model at its latest point. One that finds nothing may still grant the run
/// more steps, and the last of a list may move it on by a leap.
type Detector = fn(&mut Trajectory, &Taylor) -> Option<Finding>;

/// Asked after each stage, if the rates add up to any distance. The surest come first.
const DETECTORS: &[Detector] = &[
    newton::fades,
    fixed_point::frozen,
    fixed_point::at_rest,
    fixed_point::captured,
    cycle::captured,
    chaos::jitter,
    escape::along_an_axis,
    escape::down_a_quadratic,
    flat_limit::extrapolated,
];

/// In their place, if the rates have a finite sum.
const HALT_DETECTORS: &[Detector] = &[fixed_point::frozen, halt::predicted, halt::at_last_step];

/// In their place, for a typed rule or schedule.
const WATCHING_DETECTORS: &[Detector] = &[watched::repeats, watched::at_rest];
/// Asked once the budget is spent, of the run's later part as a whole.
const LAST_DETECTORS: &[Detector] = &[escape::drifts, escape::widens, chaos::bounded];

pub fn judge(run: &mut Trajectory) -> Finding {
    let exact = match closed_form::solve(run.objective, run.start, run.method) {
        Some(solution) if solution.is_robust => return solution.finding,
        solution => solution.map(|solution| solution.finding),
    };
    let mut found = follow(run);
    if let Finding::LeavesDomain { step, counted: false } = found
        && step < 1.1 * MAX_STEPS.min(BUDGETS_TO_COUNT * run.budget) as f64
    {
        *run = Trajectory::new(run.objective, run.start, run.method);
        run.next_leap = (1.2 * step) as usize;
        run.work_left = run.budget.max(run.next_leap);
        found = follow(run);
    }
    match (exact, found.outcome()) {
        (Some(Finding::Settles(limit)), Outcome::Diverges { cause }) => {
            Finding::ThrownOffByRounding { from: limit.at, cause }
        }
        (Some(Finding::Settles(_)), Outcome::Unknown) => Finding::Unknown(Doubt::RoundingDecides),
        _ => found,
    }
}

fn follow(run: &mut Trajectory) -> Finding {
    let detectors = match run.method.is_opaque() {
        true if run.method.schedule.reads_length() && !run.method.rule.is_typed() => HALT_DETECTORS,
        true => WATCHING_DETECTORS,
        false if run.method.is_endless() => DETECTORS,
        false => HALT_DETECTORS,
    };
    loop {
        if !run.extend(run.steps().clamp(FIRST_STAGE, LONGEST_STAGE)) {
            return breakdown::explain(run);
        }
        let here = Taylor::at(run.objective, run.here());
        if let Some(found) = here.as_ref().and_then(|here| ask(detectors, run, here)) {
            return found;
        } else if let Some(uphill) = run.blocked {
            return Finding::Unknown(Doubt::Blocked { step: run.steps() + 1, uphill });
        } else if run.is_over() {
            let here = here.filter(|here| here.at == run.here() && run.method.is_linear());
            let found = here.and_then(|here| ask(LAST_DETECTORS, run, &here));
            return found.unwrap_or(Finding::Unknown(Doubt::Unsettled { at: run.here() }));
        }
    }
}

fn ask(detectors: &[Detector], run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    detectors.iter().find_map(|detect| detect(run, here))
}
