//! The lowest feasible point.

use super::options::Options;
use super::{Answer, numbers, object, or_null, refusal};
use analysis::constrained::{Missing, Standing, point_of};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = constrainedMinimum)]
pub fn constrained_minimum(options: JsValue) -> Answer {
    let options = Options::new(options, &["objective", "variables", "constraints", "window"])?;
    options.required::<Vec<String>>("constraints", Options::CONSTRAINTS)?;
    let (objective, window) = options.objective_in_window()?;
    let feasible = options.feasible(&objective)?;
    match feasible.lowest(&objective, &window) {
        Ok(lowest) => Ok(object(&[
            ("feasible", true.into()),
            ("at", numbers(&point_of(&objective, lowest.at))),
            ("value", lowest.value.into()),
            ("multipliers", or_null(lowest.multipliers().map(numbers))),
            ("global", (lowest.standing == Standing::Global).into()),
            ("message", lowest.claim(&objective).into()),
        ])),
        Err(missing) => {
            let message = missing.explanation(&feasible, &objective, &window);
            match missing {
                Missing::NothingFeasible => {
                    Ok(object(&[("feasible", false.into()), ("message", message.into())]))
                }
                _ => Err(refusal(message)),
            }
        }
    }
}
