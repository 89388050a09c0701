//! Calls that fit a model to data.

use super::options::{Options, wrong};
use super::{Answer, array, numbers, object, or_null, refusal};
use math::geometry::{Xy, xy};
use models::least_squares::Moments;
use models::svm::{self, Fit};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = fitLine)]
pub fn fit_line(options: JsValue) -> Answer {
    let options = Options::new(options, &["x", "y"])?;
    let x: Vec<f64> = options.required("x", "an array of numbers")?;
    let y: Vec<f64> = options.required("y", "an array of numbers")?;
    if x.len() != y.len() {
        let (xs, ys) = (x.len(), y.len());
        return Err(refusal(format!("x and y must have the same length, not {xs} and {ys}.")));
    }
    let points: Vec<Xy> = x.iter().zip(&y).map(|(&x, &y)| xy(x, y)).collect();
    let fit = Moments::of(&points).and_then(|moments| moments.fit()).map_err(refusal)?;
    Ok(object(&[
        ("w", fit.w.into()),
        ("b", fit.b.into()),
        ("loss", fit.loss.into()),
        ("eigenvalues", numbers(&fit.eigenvalues)),
    ]))
}

#[wasm_bindgen(js_name = fitSvm)]
pub fn fit_svm(options: JsValue) -> Answer {
    const POINTS: &str = "an array of [x₁, x₂] pairs of numbers";
    let options = Options::new(options, &["points", "labels", "c"])?;
    let rows: Vec<Vec<f64>> = options.required("points", POINTS)?;
    let points: Option<Vec<Xy>> =
        rows.iter().map(|row| (row.len() == 2).then(|| Xy::of(row))).collect();
    let points = points.ok_or_else(|| wrong("points", POINTS))?;
    let (is_positive, c) = (classes(&options)?, options.optional("c", "a number")?);
    match svm::fit(&points, &is_positive, c).map_err(refusal)? {
        Fit::Inseparable { witness } => Ok(object(&[
            ("separable", false.into()),
            ("witness", numbers(&[witness.x, witness.y])),
        ])),
        Fit::Solved(solution) => Ok(object(&[
            ("w", numbers(&[solution.w.x, solution.w.y])),
            ("b", solution.b.into()),
            ("margin", or_null(Some(solution.margin).filter(|margin| margin.is_finite()))),
            ("objective", solution.objective.into()),
            ("support", array(&solution.support, |&index| index.into())),
            ("multipliers", numbers(&solution.multipliers)),
        ])),
    }
}

/// For each label, whether it is the greater of the two.
fn classes(options: &Options) -> Answer<Vec<bool>> {
    const FORM: &str = "an array of numbers, of strings or of booleans";
    let labels =
        options.raw("labels").filter(JsValue::is_object).ok_or_else(|| wrong("labels", FORM))?;
    let labels = js_sys::Array::from(&labels).to_vec();
    let Some(first) = labels.first() else { return Ok(Vec::new()) };
    let other = labels.iter().find(|label| *label != first).unwrap_or(first);
    let is_label = |label: &JsValue| {
        let is_number = label.as_f64().is_some_and(|it| !it.is_nan()) || label.is_bigint();
        (is_number || label.is_string() || label.as_bool().is_some())
            && label.js_typeof() == first.js_typeof()
    };
    if let Some(index) = labels.iter().position(|label| !is_label(label)) {
        return Err(refusal(format!(
            "The option labels must be {FORM}, and labels[{index}] does not fit."
        )));
    }
    let greater = if other.gt(first) { other } else { first };
    if let Some(index) = labels.iter().position(|label| label != first && label != other) {
        let message = format!("The classifier needs two classes, and labels[{index}] is a third.");
        return Err(refusal(message));
    }
    Ok(labels.iter().map(|label| label == greater).collect())
}
