//! What was seen of the run, in a sentence or two. Nothing is claimed of the steps that were not taken.

use super::ON_NETWORK;
use super::moment::is_replaying;
use super::problem::fit;
use super::rows::Task;
use super::training::{Training, has_run, pictured, training, wanted};
use figure::prelude::*;
use optim::Stop;

pub static REPORT: Instrument = Instrument {
    name: "report",
    is_outcome: true,
    presence: Presence::Usual,
    place: Place::Verdict,
    markup,
    verbs: &[&HALT],
    ..ON_NETWORK
};

/// Stops every run that is under way, or lets them all go on.
static HALT: Verb = Verb::new("halt", |figure, _, _| {
    if has_run(figure) {
        let halts = is_going(figure);
        wanted(figure).into_iter().for_each(|nth| training(figure, nth).is_halted.set(halts));
    }
});

fn unfinished(figure: &Figure) -> impl Iterator<Item = std::rc::Rc<Training>> {
    wanted(figure).into_iter().map(|nth| training(figure, nth)).filter(|it| !it.has_ended())
}

fn is_going(figure: &Figure) -> bool {
    unfinished(figure).any(|it| !it.is_halted.get())
}

fn breakdown(stop: Stop, count: usize) -> String {
    let Some(last) = count.checked_sub(1) else {
        return "The loss overflows at the starting weights. Standardise the features, or scale the weights down.".into();
    };
    let cause = match stop {
        Stop::Singular => "Newton’s method met a Hessian that it could not invert",
        Stop::NoStep => "The typed rule or schedule had no value",
        Stop::NoMinimum => "The search found no minimum along its line",
        _ => "The numbers overflowed",
    };
    let advice = if cause.ends_with("overflowed") { " Try a lower rate." } else { "" };
    format!("{cause} after step {last}, so the run ends there.{advice}")
}

fn standing(training: &Training) -> Option<(Tone, String)> {
    let (record, model) = (training.record(), &training.recipe.model.0);
    let ([own, held], first) = (record.last().scores?, record.checkpoints[0].scores?[0].loss);
    let steps = values::counted(record.last().step, "step");
    let mut text = format!(
        "After {steps} the loss is {}, from {}.",
        significant(own.loss, 3),
        significant(first, 3)
    );
    if model.task != Task::Number {
        text += &format!(" Wrong: {} of {} in training", own.wrong, model.rows(0));
        text += &if model.rows(1) > 0 {
            format!(", {} of {} held out.", held.wrong, model.rows(1))
        } else {
            ".".into()
        };
    } else if held.loss.is_finite() {
        text += &format!(" Held out it is {}.", significant(held.loss, 3));
    }
    let rounding = model.rounding();
    let is_rise = |it: &&[f64]| it[1] - it[0] > rounding(it[0]) + 1e-24 * first;
    let rises = record.run.values.windows(2).filter(is_rise).count();
    let is_steady = training.recipe.sampling.size.is_some() || rises == 0;
    if !is_steady {
        text += &format!(" The loss rose on {rises} of the steps.");
    }
    Some((
        if own.loss > first {
            Tone::Warning
        } else if is_steady {
            Tone::Theory
        } else {
            Tone::Gold
        },
        text,
    ))
}

fn status(figure: &Figure) -> (Tone, String) {
    if !has_run(figure) {
        return (Tone::Muted, "Add some points, and the network will be trained on them.".into());
    }
    let training = pictured(figure, 0);
    let (record, steps) = (training.record(), training.recipe.method.steps);
    let said = || standing(&training).unwrap_or((Tone::Muted, String::new()));
    match record.stop {
        Some(Stop::Finished) => said(),
        Some(stop) => (Tone::Warning, breakdown(stop, record.run.values.len())),
        None if training.is_halted.get() => {
            (Tone::Muted, format!("Stopped short of its {steps} steps. {}", said().1))
        }
        None => (
            Tone::Muted,
            format!(
                "Training {}: {} of {steps} steps so far.",
                values::counted(fit(figure).model.network.weight_count(), "weight"),
                record.last().step
            ),
        ),
    }
}

fn markup(figure: &Figure) -> Markup {
    let (tone, text) = status(figure);
    let is_busy = has_run(figure) && (is_going(figure) || is_replaying(figure));
    let can_halt =
        has_run(figure) && unfinished(figure).any(|it| !it.is_short() || it.is_halted.get());
    html! {
        p role="status" aria-live="off" aria-busy=[is_busy.then_some(true)] class=(tone.class()) { span { (text) } }
        @if can_halt { span.halt { (figure.button(if is_going(figure) { "Stop" } else { "Go on" }, &HALT, "")) } }
    }
}
