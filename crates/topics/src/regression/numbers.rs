//! A model and its loss as they are printed: with every digit that matters, and none of rounding.

use super::{Regression, model, regression};
use crate::descent::variable;
use figure::prelude::*;
use formula::Objective;
use math::number::{coefficients, linear};
use models::regression::Model;

/// The model with its parameters filled in, in the data's own units.
pub fn equation(figure: &Figure, at: &Point) -> String {
    let Some(rows) = regression(figure) else { return String::new() };
    let ([x, y], [w, b]) = (rows.bounds, rows.axis.original_line([at[0], at[1]]));
    let line = |spread| linear(&coefficients(&[w, b], &[largest(x), 1.0], spread), &["x", ""]);
    // A model far from the data needs no more digits than show how far.
    let miss = x.map(|x| (rows.predict(at, x) - y[0]).abs());
    let spread = (y[1] - y[0]).max(largest(miss));
    match *model(figure) {
        Model::Line => format!("y = {}", line(spread)),
        Model::Logistic => {
            format!("p = σ({})", line(largest(x.map(|x| w * x + b)).max(1.0)))
        }
        Model::Typed(_) => {
            let written = coefficients(at, &reach(rows, at), spread);
            let [a, b] = [0, 1].map(|it| format!("{} = {}", variable(figure, it), written[it]));
            format!("{a}, {b}")
        }
    }
}

/// The value of a training or test loss. It is 0 where the residuals are only rounding errors.
pub fn loss(figure: &Figure, objective: &Objective, at: &Point) -> f64 {
    let value = objective.value(at);
    let squares = regression(figure).filter(|_| *model(figure) != Model::Logistic);
    let rounding = squares.map_or(0.0, |rows| {
        let parts = reach(rows, at).into_iter().zip(at.iter()).map(|(reach, it)| reach * it.abs());
        4.0 * f64::EPSILON * (largest(rows.bounds[1]) + parts.sum::<f64>())
    });
    if (2.0 * value).sqrt() < rounding && rounding.is_finite() { 0.0 } else { value }
}

/// The feature that the model sees, as a formula in x.
pub fn scaled_x(rows: &Regression) -> String {
    let [x, _] = rows.bounds;
    let shifted = coefficients(&[1.0, -rows.axis.shift], &[largest(x), 1.0], (x[1] - x[0]) / 10.0);
    match (linear(&shifted, &["x", ""]), rows.axis.scale) {
        (shifted, 1.0) => shifted,
        (shifted, scale) => format!("({shifted}) / {}", short(scale)),
    }
}

/// The most that a prediction changes with each parameter, over a few places among the data.
fn reach(rows: &Regression, at: &Point) -> [f64; 2] {
    let some = rows.training.iter().step_by(rows.training.len().div_ceil(8)).map(|point| point.x);
    let slopes = some.chain(rows.bounds[0]).map(|x| rows.sensitivity(at, x));
    slopes.fold([0.0; 2], |most, slope| [0, 1].map(|it| slope[it].abs().max(most[it])))
}

fn largest([a, b]: [f64; 2]) -> f64 {
    a.abs().max(b.abs())
}
