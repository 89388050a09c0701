//! Calls that run descent.

use super::options::Options;
use super::{Answer, numbers, object, points, refusal};
use crate::descent::{Outcome, Rate, Run, Verdict};
use crate::number;
use crate::scene::{check_optimizer, check_steps};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn descend(options: JsValue) -> Answer {
    let options =
        Options::new(options, &["objective", "variables", "start", "rate", "steps", "optimizer"])?;
    let (objective, start) = options.objective_at("start")?;
    let rate = Rate::new(options.required("rate", "a number above 0")?).map_err(refusal)?;
    let steps = check_steps(options.required("steps", "a whole number")?).map_err(refusal)?;
    if let Some(optimizer) = options.raw("optimizer") {
        let name: String =
            Options::new(optimizer, &["name"])?.required("name", "the name of an optimizer")?;
        check_optimizer(&name).map_err(refusal)?;
    }
    let run = Run::new(&objective, start, rate, steps);
    if run.iterates.is_empty() {
        return Err(refusal(format!(
            "The objective is not defined, or is too large to compute, at the start {}.",
            number::point(&start)
        )));
    }
    let verdict = verdict(&Verdict::of(&objective, start, rate));
    Ok(object(&[
        ("iterates", points(&run.iterates)),
        ("values", numbers(&run.values)),
        ("verdict", verdict),
    ]))
}

fn verdict(Verdict { outcome, message }: &Verdict) -> JsValue {
    let mut fields = vec![("kind", outcome.kind().into()), ("message", message.into())];
    match *outcome {
        Outcome::Converges { at, point, overshoots } => {
            fields.extend([
                ("at", numbers(&at)),
                ("point", point.name().into()),
                ("overshoots", overshoots.into()),
            ]);
        }
        Outcome::Oscillates { period } => {
            fields.push(("period", period.map_or(JsValue::NULL, JsValue::from)))
        }
        Outcome::Undefined { step } => fields.push(("step", step.into())),
        Outcome::Diverges { .. } | Outcome::Unknown => {}
    }
    object(&fields)
}
