//! The exact solution: its line, its band, and its support vectors sized by their multipliers.

use super::drawing::{draw_level, fill_between, style};
use super::line::{LINE, draw_sides};
use super::plane::{MOST_DRAWN, PLANE};
use super::problem::{classes, price, solved};
use super::subgradient::SUBGRADIENT;
use super::{Classification, ON_LINES, classification};
use crate::dataset::data_settings;
use figure::prelude::*;
use models::scaling::Scaling;
use models::svm::{Classes, Fit, Line, Solution};

pub static BEST: Instrument = Instrument {
    name: "best",
    is_outcome: true,
    switch: Some((Shelf::View, "Best line", "The exact solution, and its support vectors")),
    presence: Presence::Usual,
    markup,
    layers: &[(&PLANE, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(|figure| match &*solved(figure) {
            Ok(Fit::Solved(it)) if it.margin.is_finite() => super::legends::solution(figure),
            _ => Vec::new(),
        }),
    ],
    ..ON_LINES
};

/// What the solver found, in a sentence.
pub static FINDING: Instrument = Instrument {
    name: "finding",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&BEST) && !figure.shows(&SUBGRADIENT),
    place: Place::Verdict,
    markup: finding,
    ..ON_LINES
};

/// Past this many support vectors their multipliers are shown by size alone.
const MOST_LABELLED: usize = 5;

/// The line's equation, in the units of the plot.
pub fn equation_of(scene: &Scene, line: Line) -> String {
    equation(line, classification(scene).map_or([[0.0; 2]; 2], |rows| rows.bounds))
}

/// `0.8x₁ + 0.6x₂ − 1.9 = 0`, in digits that place the line among points within `bounds`.
fn equation(line: Line, [x, y]: [[f64; 2]; 2]) -> String {
    let reach = [x, y, [1.0; 2]].map(|[low, high]| low.abs().max(high.abs()));
    let corners = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| line.score(xy(x[i], y[j])));
    let spread = corners.iter().fold(0.0, |most, score| score.abs().max(most));
    let written = number::coefficients(&line.numbers(), &reach, spread);
    format!("{} = 0", number::linear(&written, &["x₁", "x₂", ""]))
}

fn finding(figure: &Figure) -> Markup {
    let (tone, head, rest) = match &*solved(figure) {
        Err(reason) => (Tone::Muted, "", reason.clone()),
        Ok(Fit::Inseparable { witness }) => {
            let at = number::point(&[witness.x, witness.y]);
            (Tone::Warning, "Not separable. ", format!("The point {at} lies in both convex hulls, so it would have to be on both sides of the line."))
        }
        Ok(Fit::Solved(solution)) if solution.margin.is_infinite() => {
            (Tone::Warning, "No line. ", "The best w is zero: no direction saves more slack than it costs, so every point gets the same score.".into())
        }
        Ok(Fit::Solved(solution)) if price(figure).is_none() => {
            let touching = solution.support.len();
            (Tone::Theory, "Separable. ", format!("The widest band has a margin of {} on each side, and {touching} points touch it.", short(solution.margin)))
        }
        Ok(Fit::Solved(solution)) => {
            let short_of_band = classes(figure).functional_margins(solution.line()).into_iter().filter(|&margin| margin < 1.0 - 1e-6).count();
            let wrong = classes(figure).mistakes(solution.line());
            (Tone::Theory, "Soft margin. ", format!("The margin is {}. Points with slack: {short_of_band}. In the wrong class: {wrong}.", short(solution.margin)))
        }
    };
    html! { p role="status" aria-live="off" class=(tone.class()) { b { (head) } span { (rest) } } }
}

fn markup(figure: &Figure) -> Markup {
    if figure.shows(&SUBGRADIENT) {
        return html! {};
    }
    let fit = solved(figure);
    let solved = fit.as_ref().as_ref().ok().and_then(Fit::solution);
    let solution = solved.filter(|solution| solution.margin.is_finite());
    let read = |read: &dyn Fn(&Solution) -> String| solution.map_or("none".into(), read);
    let mut rows = vec![
        ("Best line", Tone::Ink, read(&|it| equation_of(figure, it.line()))),
        ("Margin, 1/‖w‖", Tone::Curve, read(&|it| short(it.margin))),
        ("Band's width, 2/‖w‖", Tone::Curve, read(&|it| short(2.0 * it.margin))),
        ("Objective", Tone::Ink, solved.map_or("none".into(), |it| short(it.objective))),
    ];
    if let Some(Classification { training, test, plane, bounds, .. }) = classification(figure) {
        let original = |it: &Solution| {
            let (w, b) = plane.original_line(it.w, it.b);
            let bounds =
                [(0, plane.x), (1, plane.y)].map(|(it, axis)| bounds[it].map(|u| axis.original(u)));
            equation(Line { w, b }, bounds)
        };
        let wrong = |classes: &Classes| {
            read(&|it| format!("{} of {}", classes.mistakes(it.line()), classes.points.len()))
        };
        if data_settings(figure).scaling != Scaling::Raw {
            rows.push(("In the original units", Tone::Ink, read(&original)));
        }
        if !test.points.is_empty() {
            rows.extend([
                ("Wrong in training", Tone::Ink, wrong(training)),
                ("Wrong in the test (hollow)", Tone::Violet, wrong(test)),
            ]);
        }
    }
    html! { (widgets::readings(&rows)) (legend(figure)) }
}

/// Which class is which, and whether all the points are drawn.
pub fn legend(figure: &Figure) -> Markup {
    let [_, _, _, negative, positive] = &data_settings(figure).names;
    html! {
        @if !positive.is_empty() { p.note { span.theory { "● " (positive) } " is +1, and " span.violet { "▲ " (negative) } " is −1." } }
        @if classes(figure).points.len() > MOST_DRAWN { (widgets::note("Only some of the points are drawn. The fit uses them all.")) }
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    match &*solved(figure) {
        Ok(Fit::Solved(solution)) if solution.margin.is_finite() => {
            draw_solution(figure, overlay, solution)
        }
        Ok(Fit::Inseparable { witness }) => {
            super::hulls::draw_hulls(figure, overlay);
            overlay.disc(*witness, 12.0, Tone::Warning.faded(0.2));
            overlay.symbol(*witness, Shape::Diamond, 4.5, Tone::Warning);
            overlay.label(*witness, xy(1.0, -1.0), "in both hulls", Tone::Warning);
        }
        _ => {}
    }
}

fn draw_solution(figure: &Figure, overlay: &mut Overlay, solution: &Solution) {
    let (line, classes) = (solution.line(), classes(figure));
    let is_alone = !figure.shows(&LINE) && !figure.shows(&SUBGRADIENT);
    if is_alone {
        draw_sides(overlay, line, 1.0);
    }
    fill_between(overlay, line, [-1.0, 1.0], Tone::Low.faded(0.3));
    for level in [-1.0, 1.0] {
        draw_level(overlay, line, level, Tone::Curve.pen(1.1).dashed());
    }
    draw_level(overlay, line, 0.0, Tone::Ink.pen(1.8));
    if !is_alone || solution.support.len() > super::plane::FEW {
        return;
    }
    let largest = solution.multipliers.iter().fold(f64::MIN_POSITIVE, |most, &it| most.max(it));
    for &index in &solution.support {
        let (at, multiplier) = (classes.points[index], solution.multipliers[index]);
        let radius = 8.0 + 11.0 * (multiplier / largest).sqrt();
        if multiplier > 0.0 {
            overlay.disc(at, radius, Tone::Gold.faded(0.16));
        }
        // Thinning must not leave a ring empty.
        if classes.points.len() > MOST_DRAWN {
            let (shape, tone, _) = style(classes.is_positive[index]);
            overlay.plain_symbol(at, shape, 2.4, tone.solid());
        }
        let centre = overlay.view.to_pixel(at);
        overlay.ring(centre, radius, Tone::Gold.pen(1.2));
        if solution.support.len() <= MOST_LABELLED && overlay.view.contains(at) {
            let side = overlay.view.heading(line.w) * classes.label(index);
            let text = format!("a = {}", significant(multiplier, 3));
            overlay.pixel_label(centre + side * (radius - 8.0), side, &text, Tone::Gold);
        }
    }
}
