//! The fit in numbers, in the data's own units.

use super::data::{DATA, UNSEEN, shows_test};
use super::numbers::equation;
use super::problem::has_typed_model;
use super::test_loss;
use super::{Fitting, model, numbers, regression};
use crate::dataset::data_settings;
use crate::descent::panels::loss::{LOSS, OtherLosses};
use crate::descent::with_rate_symbol;
use crate::descent::{
    MAP, ON_LANDSCAPE, PATH, is_plain, limit, objective, pause_at, present_step, problem, run,
    setup, setup_mut, steps_drawn,
};
use figure::prelude::*;
use math::eigen::Curvature;
use models::regression::Model;
use models::scaling::Scaling;

pub static RESULTS: Instrument = Instrument {
    name: "results",
    is_outcome: true,
    presence: Presence::Usual,
    applies: |figure| figure.shows(&DATA),
    markup,
    offers: &[&OtherLosses(test_loss::test_run)],
    work: test_loss::work,
    layers: &[(&LOSS, test_loss::draw)],
    verbs: &[&GO_TO_BEST],
    ..ON_LANDSCAPE
};

/// A lesson leaves the best fit for the reader to find.
pub static OPTIMUM: Instrument = Instrument {
    name: "optimum",
    switch: Some((Shelf::View, "Optimum", "The best fit, and the rates that are safe near it")),
    presence: Presence::Usual,
    applies: |figure| figure.is_from_lab() && regression(figure).is_some(),
    is_outcome: true,
    place: Place::Nowhere,
    layers: &[(&MAP, mark_best)],
    ..ON_LANDSCAPE
};

static GO_TO_BEST: Verb = Verb::new("best-fit", |figure, _, _| go_to_best(figure));

/// Past this condition number, slowness is the data's doing more than the rate's.
const ILL_CONDITIONED: f64 = 300.0;

/// The step whose model is on show, and its parameters: the head of the run, or else the start.
pub fn head(figure: &Figure) -> (usize, Point) {
    let step =
        if figure.shows(&PATH) { steps_drawn(figure) as usize } else { present_step(figure) };
    (step, if step == 0 { setup(figure).start } else { run(figure).iterates[step] })
}

/// The curvature where it matters most: at the best fit if that is known, else where the run ends.
fn curvature(figure: &Figure) -> Option<Curvature> {
    objective(figure).curvature(&problem(figure).best().or_else(|| limit(figure))?)
}

/// Why the run ends short of the best fit, if the data are the cause, and what to change.
pub fn slowness(figure: &Figure) -> Option<String> {
    let run = run(figure);
    if let (Some(best), Some(end)) = (problem(figure).best(), run.iterates.last()) {
        let is_best =
            |at: &Point| (0..2).all(|it| (at[it] - best[it]).abs() <= 0.01 * best[it].abs());
        let loss = |at: &Point| numbers::loss(figure, objective(figure), at);
        let fits_worse = |at: &Point| loss(at) > 1.01 * loss(&best);
        if is_best(end) || has_typed_model(figure) && !fits_worse(end) {
            return None;
        }
        if has_typed_model(figure) && limit(figure).is_some_and(|it| fits_worse(&it)) {
            let better = equation(figure, &best);
            return Some(format!(" The fit with {better} is better: start nearer to it."));
        }
    }
    let lambda = curvature(figure)?.eigenvalues;
    let ratio = Some(lambda[1] / lambda[0])
        .filter(|ratio| ratio.is_finite() && *ratio > ILL_CONDITIONED)?;
    let cure = match model(figure) {
        _ if !figure.is_lab() => "",
        Model::Line => " Standardise x to make it round.",
        Model::Logistic if data_settings(figure).scaling != Scaling::Standardised => {
            " Try standardising x."
        }
        _ => " From a start near the fit, Newton’s rule is not slowed by this.",
    };
    Some(format!(
        " The valley curves {} times more sharply across than along, so any safe rate crawls.{cure}",
        significant(ratio, 2)
    ))
}

fn markup(figure: &Figure) -> Markup {
    let Some(rows) = regression(figure) else { return html! {} };
    let (step, at) = head(figure);
    let is_typed = has_typed_model(figure);
    let model_name = match (figure.shows(&PATH), *model(figure) == Model::Line) {
        (true, true) if !figure.is_from_lab() => format!("Line at step {step}"),
        (true, _) => format!("At step {step}"),
        (false, true) => "Line".into(),
        (false, false) => "Model".into(),
    };
    let names;
    let mut readings = vec![(model_name.as_str(), Tone::Accent, equation(figure, &at))];
    let loss = |objective| short(numbers::loss(figure, objective, &at));
    let has_unseen = !figure.part::<Fitting>().unseen.is_empty();
    let name = if figure.is_from_lab() { "Training loss" } else { "Loss on the data" };
    readings.push((name, Tone::Ink, loss(&rows.loss)));
    if let Some(test) = &rows.test_loss {
        let name = if has_unseen { "Loss on unseen points" } else { "Test loss" };
        readings.push((
            name,
            Tone::Violet,
            if shows_test(figure) { loss(test) } else { "?".into() },
        ));
    }
    if figure.shows(&OPTIMUM) {
        if let Some(Ok(best)) = &rows.best {
            let name = if is_typed { "Best fit found" } else { "Best fit" };
            readings.push((name, Tone::Theory, equation(figure, best)));
        }
        if is_typed && data_settings(figure).scaling != Scaling::Raw {
            readings.push(("x in the model is", Tone::Ink, numbers::scaled_x(rows)));
        }
        if let Some(curvature) = curvature(figure) {
            let near = if rows.loss.is_quadratic() { "" } else { " near the fit" };
            let safe = if is_plain(figure) { "Safe rates" } else { "Safe for plain descent" };
            names = [format!("Eigenvalues{near}"), format!("{safe}{near}")];
            let [low, high] = [0, 1].map(|index| short(curvature.eigenvalues[index]));
            readings.push((&names[0], Tone::Ink, format!("{low} and {high}")));
            readings.push((
                &names[1],
                Tone::Ink,
                with_rate_symbol(figure, &format!("α < {}", short(2.0 / curvature.beta()))),
            ));
        }
    }
    html! {
        (widgets::readings(&readings))
        @if !figure.shows(&PATH) || has_unseen {
            div.row {
                @if matches!(rows.best, Some(Ok(_))) { (figure.button("Best fit", &GO_TO_BEST, "")) }
                @if has_unseen { (figure.choice("Unseen points", &figure::tools::SWITCH, UNSEEN.name, figure.shows(&UNSEEN))) }
            }
        }
        @if let Some(Err(reason)) = &rows.best { (widgets::note(reason)) }
    }
}

pub fn best_on_show(figure: &Figure) -> Option<Point> {
    problem(figure).best().filter(|_| figure.shows(&OPTIMUM))
}

fn mark_best(figure: &Figure, overlay: &mut Overlay) {
    if let Some(best) = best_on_show(figure).map(|best| Xy::of(&best)) {
        overlay.symbol(best, Shape::Diamond, 4.5, Tone::Theory);
        overlay.label(best, xy(1.0, -1.0), "best fit", Tone::Theory);
    }
}

fn go_to_best(figure: &mut Figure) {
    if let Some(best) = problem(figure).best() {
        setup_mut(figure).choose_start(best);
        pause_at(figure, None);
    }
}
