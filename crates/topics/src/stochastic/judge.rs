//! What is said of a run with chance in it.

use super::Sampling;
use super::sampling::MOST_WORK;
use crate::descent::{method, objective, problem, run_stop, runs, setup};
use analysis::verdict::{Divergence, Outcome, Verdict};
use figure::prelude::*;
use optim::{Rule, Run, Schedule, Stop};

/// A run whose loss has risen is followed for up to so many steps, to see whether it blows up.
const TRIAL_STEPS: usize = 1000;
/// Multiples of the first loss that noise does not explain, and that no run comes back from.
const FAR_ABOVE: f64 = 1e3;
const BLOWN_UP: f64 = 1e20;

pub fn verdict(figure: &Figure, run: &Run) -> Verdict {
    of_batches(figure, run).unwrap_or_else(|| {
        Verdict::noisy(objective(figure), setup(figure).start, &method(figure), run)
    })
}

/// A noisy run has no limit to work out, so this says what was seen and what to expect.
fn of_batches(figure: &Figure, run: &Run) -> Option<Verdict> {
    let sampling = Sampling::of(figure);
    let size = sampling.size?;
    let (first, last, steps) = (*run.values.first()?, *run.values.last()?, run.values.len() - 1);
    let least = problem(figure).best().map(|best| objective(figure).value(&best));
    let standing = match least {
        _ if last > first => format!("has risen from {} to {}", short(first), short(last)),
        Some(least) => {
            format!("is {} above the best fit’s", significant((last - least).max(0.0), 2))
        }
        None => format!("is {}", significant(last, 3)),
    };
    let seen = format!("After {} the loss {standing}.", values::counted(steps, "step"));
    let rule = method(figure).as_built_in().rule;
    let blame = if rule.is_typed() { "" } else { ": the rate is too high for its batches" };
    if last > first && blows_up(figure, run) {
        return Some(Verdict {
            outcome: Outcome::Diverges { cause: Divergence::StepTooLong },
            message: format!("{seen} The run diverges{blame}."),
        });
    }
    let outlook = match setup(figure).schedule {
        _ if run_stop(figure) != Ok(Stop::Finished) => "The next step cannot be computed.",
        _ if rule.is_typed() || matches!(rule, Rule::AdaGrad { .. }) => "The long run is unknown.",
        _ if last > first => "A lower rate would shorten the jumps.",
        _ if !sampling.is_random() && loops(run, sampling.steps_per_epoch()) => {
            "Its last epoch went round a loop."
        }
        _ if method(figure).searches() => "The line search scores each step on all the rows.",
        Schedule::None if sampling.noise > 0.0 => {
            "With noise added, a constant rate never settles."
        }
        Schedule::None => "Unless the model fits every row, a constant rate never quite settles.",
        Schedule::Typed(_) => "The noise in a step is in proportion to its rate.",
        _ => "The shrinking rate calms the noise.",
    };
    let manner =
        if sampling.is_random() { "so the path is noisy" } else { "always in the same order" };
    let noise = format!("Each step sees {size} of {} rows, {manner}.", sampling.rows);
    let message = match last > FAR_ABOVE * first && !rule.is_typed() {
        true => {
            format!("{seen} The rate is too high for its batches, and the long run is unknown.")
        }
        false => format!("{seen} {noise} {outlook}"),
    };
    Some(Verdict { outcome: Outcome::Unknown, message })
}

/// Whether the run goes on to a loss out of all proportion, at a rate that nothing reins in.
fn blows_up(figure: &Figure, shown: &Run) -> bool {
    let method = method(figure);
    let ends_high =
        |run: &Run| run.values.last().is_some_and(|&last| last > BLOWN_UP * run.values[0]);
    let steps = TRIAL_STEPS.min(MOST_WORK / objective(figure).cost().max(1));
    let launcher = runs(figure).launcher(figure);
    let trial = || launcher.launch(setup(figure).start, &method.with_steps(steps)).finish();
    method.schedule == Schedule::None
        && !method.rule.is_adaptive()
        && method.is_autonomous()
        && shown.values[0] > 0.0
        && (ends_high(shown) || steps > method.steps && ends_high(&trial()))
}

/// Whether the last epoch ends where it began, to a hundredth of its own size.
fn loops(run: &Run, epoch: usize) -> bool {
    let Some(last) = run.iterates.len().checked_sub(epoch + 1).map(|first| &run.iterates[first..])
    else {
        return false;
    };
    let size = last.iter().map(|at| (*at - last[0]).norm()).fold(0.0, f64::max);
    size > 1e-9 * last[0].norm() && (last[epoch] - last[0]).norm() < 0.01 * size
}
