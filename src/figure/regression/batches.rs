//! Descent that sees only some of the rows at each step.

use crate::figure::Figure;
use crate::figure::board::Board;
use crate::paint::Tone;
use analysis::verdict::{Divergence, Outcome, Verdict};
use math::geometry::Point;
use math::number::{short, significant};
use optim::batches::Batches;
use optim::{Method, Run, Schedule};

/// Rows times steps. A run past this is cut short, so that the slider keeps up.
pub const MOST_WORK: usize = 5_000_000;

/// A run whose loss has risen is followed for up to so many steps, to see whether it blows up.
const TRIAL_STEPS: usize = 1000;
/// Multiples of the first loss that noise does not explain, and that no run comes back from.
const FAR_ABOVE: f64 = 1e3;
const BLOWN_UP: f64 = 1e20;

fn batches(figure: &Figure) -> Option<Batches> {
    Some(Batches::new(
        figure.scene.regression()?.training.len(),
        figure.scene.batch()?,
        figure.scene.study().seed,
    ))
}

/// None where every step sees every row.
pub fn run(figure: &Figure, start: Point, method: &Method) -> Option<Run> {
    let (objective, mut batches) = (figure.scene.objective(), batches(figure)?);
    let steps = method.steps.min(MOST_WORK / figure.scene.batch()?);
    Some(Run::driven(objective, start, &Method { steps, ..*method }, |step, at| {
        objective.gradient_over(at, batches.rows_at(step))
    }))
}

/// The gradient that the step from iterate number `step` takes.
pub fn gradient(figure: &Figure, step: usize, at: &Point) -> Option<Point> {
    Some(figure.scene.objective().gradient_over(at, batches(figure)?.rows_at(step)))
}

/// A noisy run has no limit to work out, so this says what was seen and what to expect.
pub fn verdict(figure: &Figure) -> Option<Verdict> {
    let (rows, size, run) = (figure.scene.regression()?, figure.scene.batch()?, figure.run());
    let (first, last, steps) = (*run.values.first()?, *run.values.last()?, figure.last_step());
    let least = rows.best.iter().flatten().map(|best| figure.scene.objective().value(best)).next();
    let standing = match least {
        _ if last > first => format!("has risen from {} to {}", short(first), short(last)),
        Some(least) => {
            format!("is {} above the best fit’s", significant((last - least).max(0.0), 2))
        }
        None => format!("is {}", significant(last, 3)),
    };
    let seen =
        format!("After {steps} step{} the loss {standing}.", if steps == 1 { "" } else { "s" });
    if last > first && blows_up(figure, &run) {
        return Some(Verdict {
            outcome: Outcome::Diverges { cause: Divergence::StepTooLong },
            message: format!("{seen} The run diverges: the rate is too high for its batches."),
        });
    }
    let outlook = match figure.scene.schedule {
        _ if steps < figure.scene.steps.min(MOST_WORK / size) => {
            "The next step cannot be computed."
        }
        _ if last > first => "A lower rate would shorten the jumps.",
        Schedule::None | Schedule::Backtracking => {
            "Unless the model fits every row, a constant rate never quite settles."
        }
        _ => "The shrinking rate calms the noise.",
    };
    let noise =
        format!("Each step sees {size} of {} rows, so the path is noisy.", rows.training.len());
    let message = match last > FAR_ABOVE * first {
        true => {
            format!("{seen} The rate is too high for its batches, and the long run is unknown.")
        }
        false => format!("{seen} {noise} {outlook}"),
    };
    Some(Verdict { outcome: Outcome::Unknown, message })
}

/// Whether the run goes on to a loss out of all proportion, at a rate that nothing reins in.
fn blows_up(figure: &Figure, shown: &Run) -> bool {
    let method = figure.scene.method();
    let ends_high =
        |run: &Run| run.values.last().is_some_and(|&last| last > BLOWN_UP * run.values[0]);
    let steps = TRIAL_STEPS.min(MOST_WORK / figure.scene.objective().cost().max(1));
    let trial = || run(figure, figure.scene.start, &Method { steps, ..method });
    method.decay == Schedule::None
        && !method.rule.is_adaptive()
        && shown.values[0] > 0.0
        && (ends_high(shown) || steps > method.steps && trial().as_ref().is_some_and(ends_high))
}

/// Marks the rows that the next step will see.
pub fn draw_batch(figure: &Figure, board: &mut Board) {
    let (Some(rows), Some(mut batches)) =
        (figure.scene.regression(), figure.cursor().and_then(|_| batches(figure)))
    else {
        return;
    };
    for &row in batches.rows_at(figure.present_step()).iter().take(256) {
        board.disc(rows.training[row], 7.0, Tone::Theory.faded(0.45));
    }
}
