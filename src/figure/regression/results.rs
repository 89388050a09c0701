//! The fit in numbers, in the data's own units, and the test loss beside the training loss.

use super::data::{DATA, UNSEEN, shows_test};
use super::numbers::{self, equation};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Place, Presence};
use crate::figure::run::loss::Heights;
use crate::figure::run::path::PATH;
use crate::figure::{Figure, widgets};
use crate::paint::{Shape, Tone};
use math::eigen::Curvature;
use math::geometry::{Point, Xy, xy};
use math::number::{short, significant};
use maud::{Markup, html};
use models::regression::Model;
use models::scaling::Scaling;
use optim::Run;
use std::rc::Rc;

pub const RESULTS: Instrument = Instrument {
    name: "results",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&DATA),
    place: Place::Twin,
    markup,
    layers: &[("loss", draw_test_loss), ("map", mark_best)],
    actions: &[("best-fit", |figure, _, _| go_to_best(figure))],
    ..BLANK
};

/// Past this condition number, slowness is the data's doing more than the rate's.
const ILL_CONDITIONED: f64 = 300.0;

/// The step whose model is on show, and its parameters: the head of the run, or else the start.
pub fn head(figure: &Figure) -> (usize, Point) {
    let step = if figure.shows(&PATH) { figure.progress() as usize } else { figure.present_step() };
    (step, if step == 0 { figure.scene.start } else { figure.run().iterates[step] })
}

/// The curvature where it matters most: at the best fit if that is known, else where the run ends.
fn curvature(figure: &Figure) -> Option<Curvature> {
    figure.scene.objective().curvature(&best(figure).or_else(|| figure.limit())?)
}

/// Why the run ends short of the best fit, if the data are the cause, and what to change.
pub fn slowness(figure: &Figure) -> Option<String> {
    let (study, run) = (figure.scene.regression().map(|_| figure.scene.study())?, figure.run());
    if let (Some(best), Some(end)) = (best(figure), run.iterates.last()) {
        let is_best =
            |at: &Point| (0..2).all(|it| (at[it] - best[it]).abs() <= 0.01 * best[it].abs());
        let loss = |at: &Point| numbers::loss(figure, figure.scene.objective(), at);
        let fits_worse = |at: &Point| loss(at) > 1.01 * loss(&best);
        if is_best(end) || figure.scene.has_typed_model() && !fits_worse(end) {
            return None;
        }
        if figure.scene.has_typed_model() && figure.limit().is_some_and(|it| fits_worse(&it)) {
            return Some(format!(
                " The fit with {} is better: start nearer to it.",
                equation(figure, &best)
            ));
        }
    }
    let lambda = curvature(figure)?.eigenvalues;
    let ratio = Some(lambda[1] / lambda[0])
        .filter(|ratio| ratio.is_finite() && *ratio > ILL_CONDITIONED)?;
    let cure = match study.model {
        _ if !figure.is_lab => "",
        Model::Line => " Standardise x to make it round.",
        Model::Logistic if study.scaling != Scaling::Standardised => " Try standardising x.",
        _ => " From a start near the fit, Newton’s rule is not slowed by this.",
    };
    Some(format!(
        " The valley curves {} times more sharply across than along, so any safe rate crawls.{cure}",
        significant(ratio, 2)
    ))
}

fn markup(figure: &Figure) -> Markup {
    let Some(rows) = figure.scene.regression() else { return html! {} };
    let (step, at) = head(figure);
    let is_typed = figure.scene.has_typed_model();
    let model_name = match (figure.shows(&PATH), figure.scene.study().model == Model::Line) {
        (true, true) if !figure.is_from_lab() => format!("Line at step {step}"),
        (true, _) => format!("At step {step}"),
        (false, true) => "Line".into(),
        (false, false) => "Model".into(),
    };
    let mut readings = vec![(model_name.as_str(), Tone::Accent, equation(figure, &at))];
    readings.push((
        if figure.is_from_lab() { "Training loss" } else { "Loss on the data" },
        Tone::Ink,
        short(numbers::loss(figure, figure.scene.objective(), &at)),
    ));
    if let Some(test) = &rows.test_loss {
        let name =
            if figure.scene.unseen.is_empty() { "Test loss" } else { "Loss on unseen points" };
        readings.push((
            name,
            Tone::Violet,
            if shows_test(figure) { short(numbers::loss(figure, test, &at)) } else { "?".into() },
        ));
    }
    if figure.is_from_lab() {
        if let Some(Ok(best)) = &rows.best {
            let name = if is_typed { "Best fit found" } else { "Best fit" };
            readings.push((name, Tone::Theory, equation(figure, best)));
        }
        if is_typed && figure.scene.study().scaling != Scaling::Raw {
            readings.push(("x in the model is", Tone::Ink, numbers::scaled_x(rows)));
        }
        if let Some(curvature) = curvature(figure) {
            let is_exact = figure.scene.objective().is_quadratic();
            let lambda = curvature.eigenvalues;
            readings.push((
                if is_exact { "Eigenvalues" } else { "Eigenvalues near the fit" },
                Tone::Ink,
                format!("{} and {}", short(lambda[0]), short(lambda[1])),
            ));
            readings.push((
                match (figure.is_plain(), is_exact) {
                    (true, true) => "Safe rates",
                    (true, false) => "Safe rates near the fit",
                    (false, true) => "Safe for plain descent",
                    (false, false) => "Safe for plain descent near the fit",
                },
                Tone::Ink,
                format!("α < {}", short(2.0 / curvature.beta())),
            ));
        }
    }
    html! {
        (widgets::readings(&readings))
        @if !figure.shows(&PATH) || !figure.scene.unseen.is_empty() {
            div.row {
                @if matches!(rows.best, Some(Ok(_))) { (widgets::button("Best fit", "best-fit", "")) }
                @if !figure.scene.unseen.is_empty() { (widgets::choice("Unseen points", "switch", UNSEEN.name, figure.shows(&UNSEEN))) }
            }
        }
        @if let Some(Err(reason)) = &rows.best { (widgets::note(reason)) }
    }
}

fn best(figure: &Figure) -> Option<Point> {
    figure.scene.regression()?.best.clone()?.ok()
}

/// A lesson leaves the best fit for the reader to find.
pub fn best_on_show(figure: &Figure) -> Option<Point> {
    best(figure).filter(|_| figure.is_from_lab())
}

fn mark_best(figure: &Figure, board: &mut Board) {
    if let Some(best) = best_on_show(figure).map(|best| Xy::of(&best)) {
        board.symbol(best, Shape::Diamond, 4.5, Tone::Theory);
        board.label(best, xy(1.0, -1.0), "best fit", Tone::Theory);
    }
}

fn go_to_best(figure: &mut Figure) {
    if let Some(best) = best(figure) {
        figure.scene.choose_start(best);
        figure.pause_at(None);
    }
}

/// The present run, scored on the test rows. Empty while those are not on show.
pub fn test_run(figure: &Figure) -> Rc<Run> {
    let (run, scene) = (figure.run(), &figure.scene);
    figure.remember(RESULTS.name, &[&figure.run_key(), &[f64::from(shows_test(figure))]], &|| {
        let test = scene
            .regression()
            .and_then(|rows| rows.test_loss.as_ref())
            .filter(|_| shows_test(figure));
        let values = test.iter().flat_map(|test| run.iterates.iter().map(|at| test.value(at)));
        Run { iterates: Vec::new(), values: values.take_while(|value| value.is_finite()).collect() }
    })
}

fn draw_test_loss(figure: &Figure, board: &mut Board) {
    let (run, heights) = (test_run(figure), Heights::of(figure));
    heights.draw(board, &run, usize::MAX, Tone::Violet.pen(1.4).dashed());
    if let Some(&loss) = run.values.get(run.values.len() / 2) {
        board.label(
            heights.point((run.values.len() / 2) as f64, loss),
            xy(0.0, -1.0),
            "test",
            Tone::Violet,
        );
    }
}
