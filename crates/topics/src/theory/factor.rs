//! The error along each eigen-direction, which a step multiplies by 1 − αλ.
//!
//! That is exact on a quadratic. Elsewhere it holds near a stationary point, with λ taken there.

use crate::descent::run_stop;
use crate::descent::with_rate_symbol;
use crate::descent::{
    ON_LANDSCAPE, dimension, is_plain, limit, objective, per_objective, run, setup, steps_drawn,
};
use crate::shape::eigen::{EIGEN_TONES, eigenvalue_name};
use figure::legend::{Entry, Swatch};
use figure::prelude::*;
use math::eigen::Curvature;

pub static FACTOR: Instrument = Instrument {
    name: "factor",
    is_outcome: true,
    switch: Some((Shelf::Theory, "Error factor", "What each step multiplies the error by")),
    applies: is_plain,
    markup,
    plot: Some(Plot::framed_by(view)),
    layers: &[(&FACTOR, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(legend),
    ],
    ..ON_LANDSCAPE
};

const MOST_STEPS: usize = 20;

/// The point that errors are measured from, and the curvature there.
fn anchor(figure: &Figure) -> Option<(Point, Curvature)> {
    let (objective, start) = (objective(figure), setup(figure).start);
    if objective.is_quadratic() {
        let (curvature, gradient) = (objective.curvature(&start)?, objective.gradient(&start));
        let pairs = curvature.eigenvectors.iter().zip(curvature.eigenvalues.iter());
        let curved = pairs.filter(|pair| *pair.1 != 0.0);
        let stationary = curved.fold(start, |at, (v, lambda)| at - *v * (gradient.dot(v) / lambda));
        return Some((stationary, curvature));
    }
    let nearby =
        || *per_objective(figure, start, &|| crate::descent::defaults::nearby_minimum(figure));
    run_stop(figure).ok()?;
    let at = limit(figure).or_else(nearby).filter(|at| !objective.kink_at(at))?;
    Some((at, objective.curvature(&at)?))
}

/// For each eigen-direction, the error at each step.
fn errors(figure: &Figure) -> Vec<Vec<f64>> {
    let (Some((anchor, curvature)), run) = (anchor(figure), run(figure)) else {
        return Vec::new();
    };
    let along = |v: &Point| {
        run.iterates.iter().take(MOST_STEPS + 1).map(|&at| (at - anchor).dot(v)).collect()
    };
    curvature.eigenvectors.iter().map(along).collect()
}

/// What a step does to the error along the eigenvector `v`, measured from `anchor`.
fn effect(figure: &Figure, anchor: &Point, v: &Point, factor: f64) -> String {
    let (objective, start) = (objective(figure), setup(figure).start);
    let is_exact = objective.is_quadratic();
    let slope = objective.gradient(&start).dot(v).abs();
    let is_level = slope
        <= 4.0 * objective.rounding(&start).gradient.norm()
            + 1e-14 * objective.gradient(&start).norm();
    match factor {
        _ if is_exact && is_level => "starts at 0, and stays there",
        // The anchor is stationary along every eigenvector that has a curvature.
        1.0 if is_exact && objective.gradient(anchor).dot(v).abs() > 0.5 * slope => {
            let stride = short(setup(figure).rate.get() * slope);
            return format!("no minimum this way: each step goes {stride} further from the start");
        }
        1.0 | -1.0 if !is_exact => "the curvature alone cannot tell",
        0.0 if !is_exact => "shrinks faster than by any factor",
        0.0 => "gone in one step",
        1.0 => "stays the same",
        -1.0 => "flips, same size",
        1.0.. => "grows on one side",
        0.0.. => "shrinks on one side",
        -1.0.. => "flips and shrinks",
        _ => "flips and grows",
    }
    .into()
}

fn description(figure: &Figure) -> String {
    let ends = |errors: &Vec<f64>| {
        Some(format!(", from {} to {}", short(*errors.first()?), short(*errors.last()?)))
    };
    format!("The error at each step{}", errors(figure).iter().filter_map(ends).collect::<String>())
}

fn markup(figure: &Figure) -> Markup {
    let (rate, dimension) = (setup(figure).rate.get(), dimension(figure));
    let anchor = anchor(figure);
    html! {
        (widgets::title(if dimension == 1 { "Error at each step" } else { "Error along each eigenvector" }))
        (widgets::plot(&description(figure), false))
        @if let Some((at, curvature)) = &anchor {
            @for (index, &lambda) in curvature.eigenvalues.iter().enumerate() {
                // At a mark of the slider the product αλ is 1 or 2 but for rounding.
                @let factor = 1.0 - number::round_to(rate * lambda, 14);
                p.sum.stacked {
                    span class=(EIGEN_TONES[index].class()) {
                        (with_rate_symbol(figure, "1 − α")) (eigenvalue_name(index, dimension)) " = 1 − " (short(rate)) " × " (widgets::factor(lambda))
                        " = " b { (number::significant(factor, 5)) }
                    }
                    " " span.rule { (effect(figure, at, &curvature.eigenvectors[index], factor)) }
                }
            }
            @if !objective(figure).is_quadratic() {
                (widgets::note(&format!("λ is the curvature at {}, so a factor holds only near there.", number::point(at))))
            }} @else if let Err(progress) = run_stop(figure) {
            (widgets::note(&progress))
        } @else {
            (widgets::note("No smooth stationary point is within reach of this start, so there is no error to measure."))
        }
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let first: Point = errors(figure).iter().filter_map(|errors| errors.first().copied()).collect();
    let first = first.max_norm();
    let x = Range::repaired(-0.5, setup(figure).steps.min(MOST_STEPS) as f64);
    axes::with_gutter(Viewport { x, y: Range::around(0.0, 1.6 * first), size }, Scale::Plain)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    axes::vertical(overlay, "", Scale::Plain, true);
    axes::horizontal(overlay, "t", Scale::Whole);
    let errors = errors(figure);
    let spread = 0.13 * (errors.len() as f64 - 1.0);
    let zero = [xy(-0.5, 0.0), xy(overlay.view.x.high(), 0.0)];
    overlay.line(&zero, Tone::Muted.pen(1.0));
    for (index, errors) in errors.iter().enumerate() {
        for (step, &error) in errors.iter().enumerate().take(steps_drawn(figure) as usize + 1) {
            let top = xy(step as f64 + [-spread, spread][index], error);
            overlay.line(&[xy(top.x, 0.0), top], EIGEN_TONES[index].pen(1.5));
            let shape = [Shape::Circle, Shape::Square][index];
            overlay.plain_symbol(top, shape, 2.8, EIGEN_TONES[index].solid());
        }
    }
}

fn legend(figure: &Figure) -> Vec<Entry> {
    let count = Some(dimension(figure)).filter(|&count| count > 1).unwrap_or(0);
    (0..count)
        .map(|index| (Swatch::Line, EIGEN_TONES[index], eigenvalue_name(index, count).to_string()))
        .collect()
}
