//! Descent that sees only some of a regression's rows at each step.

use crate::descent::{
    Launcher, ON_LANDSCAPE, Runs, Variation, cursor, focus, method, objective, per_objective,
    present_step, problem, run, run_stop, runs, setup,
};
use crate::regression::batches::{MOST_WORK, batch_size, batches, cut_short};
use crate::regression::{DATA_PLOT, regression};
use analysis::verdict::{Divergence, Outcome, Verdict};
use figure::prelude::*;
use optim::{Method, Run, Runner, Schedule, Stop};
use std::rc::Rc;

pub static TOPIC: Topic = Topic {
    name: "batches",
    instruments: &[&NEXT_ROWS],
    offers: &[&Variation(|scene| batch_size(scene).map(|_| &InBatches as &dyn Runs))],
    ..Topic::BLANK
};

static NEXT_ROWS: Instrument = Instrument {
    name: "next-rows",
    presence: Presence::Usual,
    place: Place::Nowhere,
    layers: &[(&DATA_PLOT, draw_batch)],
    ..ON_LANDSCAPE
};

/// A run whose loss has risen is followed for up to so many steps, to see whether it blows up.
const TRIAL_STEPS: usize = 1000;
/// Multiples of the first loss that noise does not explain, and that no run comes back from.
const FAR_ABOVE: f64 = 1e3;
const BLOWN_UP: f64 = 1e20;

struct InBatches;

impl Runs for InBatches {
    fn launcher(&self, figure: &Figure) -> Rc<Launcher> {
        let Some(size) = batch_size(figure) else { return Launcher::of_objective(figure) };
        per_objective(figure, size, &|| {
            let (loss, batches) = (objective(figure).clone(), batches(figure));
            Launcher::new(move |start, method| {
                Runner::new(loss.clone(), start, &cut_short(*method, size), batches.clone())
            })
        })
    }

    fn is_ordinary(&self, _: &Scene) -> bool {
        false
    }

    fn judge(&self, figure: &Figure, run: &Run) -> Verdict {
        noisy_verdict(figure, run).unwrap_or_else(|| {
            Verdict::beside(objective(figure), setup(figure).start, &method(figure), run)
        })
    }

    fn advice(&self, figure: &Figure) -> Option<String> {
        problem(figure).advice(figure)
    }

    /// The batch's gradient beside the whole data's, and where it leads.
    fn describe_step(&self, figure: &Figure) -> Option<Markup> {
        let (mut batches, focus) = (batches(figure)?, focus(figure));
        let taken = objective(figure).gradient_over(&focus.at, batches.rows_at(focus.step));
        let no_next =
            if run_stop(figure).is_ok() { "the run has ended" } else { "not worked out yet" };
        let next = run(figure).iterates.get(focus.step + 1).map(|next| number::point(next));
        Some(widgets::readings(&[
            ("Gradient on this batch", Tone::Theory, number::point(&taken)),
            ("On all the rows", Tone::Ink, number::point(&focus.gradient)),
            ("Next iterate", Tone::Accent, next.unwrap_or(no_next.into())),
        ]))
    }
}

/// A noisy run has no limit to work out, so this says what was seen and what to expect.
fn noisy_verdict(figure: &Figure, run: &Run) -> Option<Verdict> {
    let (rows, size) = (regression(figure)?, batch_size(figure)?);
    let (first, last, steps) = (*run.values.first()?, *run.values.last()?, run.values.len() - 1);
    let least = problem(figure).best().map(|best| rows.loss.value(&best));
    let standing = match least {
        _ if last > first => format!("has risen from {} to {}", short(first), short(last)),
        Some(least) => {
            format!("is {} above the best fit’s", significant((last - least).max(0.0), 2))
        }
        None => format!("is {}", significant(last, 3)),
    };
    let seen = format!("After {} the loss {standing}.", values::counted(steps, "step"));
    if last > first && blows_up(figure, run) {
        return Some(Verdict {
            outcome: Outcome::Diverges { cause: Divergence::StepTooLong },
            message: format!("{seen} The run diverges: the rate is too high for its batches."),
        });
    }
    let outlook = match setup(figure).schedule {
        _ if run_stop(figure) != Ok(Stop::Finished) => "The next step cannot be computed.",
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
    let method = method(figure);
    let ends_high =
        |run: &Run| run.values.last().is_some_and(|&last| last > BLOWN_UP * run.values[0]);
    let steps = TRIAL_STEPS.min(MOST_WORK / objective(figure).cost().max(1));
    let launcher = runs(figure).launcher(figure);
    let trial = || launcher.launch(setup(figure).start, &Method { steps, ..method }).finish();
    method.schedule == Schedule::None
        && !method.rule.is_adaptive()
        && shown.values[0] > 0.0
        && (ends_high(shown) || steps > method.steps && ends_high(&trial()))
}

/// Marks the rows that the next step will see.
fn draw_batch(figure: &Figure, overlay: &mut Overlay) {
    let (Some(rows), Some(mut batches)) =
        (regression(figure), cursor(figure).and_then(|_| batches(figure)))
    else {
        return;
    };
    for &row in batches.rows_at(present_step(figure)).iter().take(256) {
        overlay.disc(rows.training[row], 7.0, Tone::Theory.faded(0.45));
    }
}
