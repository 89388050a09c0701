//! Calls about the shape of an objective.

use super::options::{Options, count, wrong};
use super::{Answer, array, numbers, object, points, refusal};
use analysis::landscape::grid::Grid;
use analysis::landscape::levels::{self, MAX_LEVELS};
use analysis::landscape::{contours, stationary};
use js_sys::Float64Array;
use math::geometry::Xy;
use math::number;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn inspect(options: JsValue) -> Answer {
    let (objective, at) =
        Options::new(options, &["objective", "variables", "at"])?.objective_at("at")?;
    let (value, gradient) = objective.value_and_gradient(&at);
    let fault = |what: &str| refusal(format!("The objective {what} at {}.", number::point(&at)));
    if !value.is_finite() {
        let overflows = objective.overflows_at(&at);
        return Err(fault(if overflows { "is too large to compute" } else { "is not defined" }));
    }
    let curvature = objective.curvature(&at).filter(|_| gradient.is_finite());
    let curvature = curvature.ok_or_else(|| fault("has no finite derivatives"))?;
    Ok(object(&[
        ("variables", array(objective.variables(), |name| name.into())),
        ("value", (value + 0.0).into()),
        ("gradient", numbers(&gradient)),
        ("hessian", points(&objective.hessian(&at))),
        ("eigenvalues", numbers(&curvature.eigenvalues)),
        ("eigenvectors", points(&curvature.eigenvectors)),
        ("kink", objective.kink_at(&at).into()),
    ]))
}

#[wasm_bindgen(js_name = stationaryPoints)]
pub fn stationary_points(options: JsValue) -> Answer {
    let (objective, window) =
        Options::new(options, &["objective", "variables", "window"])?.objective_in_window()?;
    let found = stationary::find(&objective, &window);
    if !found.is_complete {
        return Err(refusal(
            "The search for stationary points reached its limit before finding them all. Try a smaller window.",
        ));
    }
    Ok(array(&found.points, |point| {
        object(&[
            ("at", numbers(&point.at)),
            ("value", (point.value + 0.0).into()),
            ("kind", point.kind.name().into()),
        ])
    }))
}

#[wasm_bindgen]
pub fn contours(options: JsValue) -> Answer {
    let options = Options::new(options, &["objective", "variables", "window", "size", "levels"])?;
    let (objective, window) = options.objective_in_window()?;
    let window =
        window.try_into().map_err(|_| refusal("Contours need an objective of two variables."))?;
    let size = options.size()?;
    let (wanted, given) = wanted_levels(&options)?;
    let grid = Grid::sample(&objective, window, size);
    let levels = given.unwrap_or_else(|| levels::choose(&objective, &grid, wanted));
    let line = |line: &Vec<Xy>| {
        let pairs: Vec<[f64; 2]> = line.iter().map(|at| [at.x, at.y]).collect();
        Float64Array::from(pairs.as_flattened()).into()
    };
    let contours = contours::trace(&objective, &grid, &levels).map_err(refusal)?;
    Ok(array(&contours, |contour| {
        object(&[("level", contour.level.into()), ("lines", array(&contour.lines, line))])
    }))
}

/// How many levels to draw, and the levels themselves if they are given.
fn wanted_levels(options: &Options) -> Answer<(usize, Option<Vec<f64>>)> {
    const FORM: &str =
        "a whole number or an array of finite values, within the limit of 250 levels";
    if let Some(wanted) = options.raw("levels").map_or(Some(15.0), |levels| levels.as_f64()) {
        return Ok((count(wanted, MAX_LEVELS).ok_or_else(|| wrong("levels", FORM))?, None));
    }
    let given: Vec<f64> = options.required("levels", FORM)?;
    let are_usable = given.len() <= MAX_LEVELS && given.iter().all(|level| level.is_finite());
    if are_usable { Ok((given.len(), Some(given))) } else { Err(wrong("levels", FORM)) }
}
