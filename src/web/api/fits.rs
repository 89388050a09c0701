//! The call that fits a line to data.

use super::options::Options;
use super::{Answer, numbers, object, refusal};
use math::geometry::{Xy, xy};
use models::least_squares::Moments;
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
