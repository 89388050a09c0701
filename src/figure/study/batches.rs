//! Descent that sees only some of the rows at each step.

use crate::data::batches::Batches;
use crate::descent::{Divergence, Method, Outcome, Run, Schedule, Verdict};
use crate::figure::Figure;
use crate::figure::board::Board;
use crate::geometry::Point;
use crate::number::significant;
use crate::paint::Tone;

/// Rows times steps. A run past this is cut short, so that the slider keeps up.
pub const MOST_WORK: usize = 5_000_000;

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
    let (first, last) = (*run.values.first()?, *run.values.last()?);
    let steps = figure.last_step();
    if last > 1e12 * first && first > 0.0 {
        let message = format!(
            "This run diverges: the rate is too high for its batches, and the loss is {} after {steps} steps.",
            significant(last, 2)
        );
        return Some(Verdict {
            outcome: Outcome::Diverges { cause: Divergence::StepTooLong },
            message,
        });
    }
    let standing = match &rows.best {
        Some(Ok(best)) => format!(
            "{} above its least",
            significant((last - figure.scene.objective().value(best)).max(0.0), 2)
        ),
        _ => significant(last, 3),
    };
    let outlook = match figure.scene.schedule {
        Schedule::None | Schedule::Backtracking => {
            "Unless the model fits every row, a constant rate never quite settles."
        }
        _ => "The shrinking rate calms the noise.",
    };
    let message = format!(
        "Each step sees {size} of {} rows, so the path is noisy. After {steps} steps the loss is {standing}. {outlook}",
        rows.training.len()
    );
    Some(Verdict { outcome: Outcome::Unknown, message })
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
