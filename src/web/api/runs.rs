//! Calls that run descent.

use super::options::Options;
use super::{Answer, numbers, object, or_null, points, refusal};
use analysis::verdict::{Outcome, Verdict};
use math::number;
use optim::Runner;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn descend(options: JsValue) -> Answer {
    let options = Options::new(
        options,
        &[
            "objective",
            "variables",
            "start",
            "rate",
            "steps",
            "optimizer",
            "schedule",
            "noise",
            "seed",
        ],
    )?;
    let (objective, start) = options.objective_at("start")?;
    let method = options.method()?;
    let noise = options.noise()?;
    let judge = if noise.is_some() { Verdict::noisy } else { Verdict::beside };
    let run =
        Runner::new(Rc::new(objective.clone()), start, &method, None).with_noise(noise).finish();
    if run.iterates.is_empty() {
        return Err(refusal(format!(
            "The objective is not defined, or is too large to compute, at the start {}.",
            number::point(&start)
        )));
    }
    let verdict = verdict(&judge(&objective, start, &method, &run));
    Ok(object(&[
        ("iterates", points(&run.iterates)),
        ("values", numbers(&run.values)),
        ("verdict", verdict),
    ]))
}

fn verdict(Verdict { outcome, message }: &Verdict) -> JsValue {
    let mut fields = vec![("kind", outcome.kind().into()), ("message", message.into())];
    match *outcome {
        Outcome::Converges { at, point, overshoots } => fields.extend([
            ("at", numbers(&at)),
            ("point", point.name().into()),
            ("overshoots", overshoots.into()),
        ]),
        Outcome::Oscillates { period } => fields.push(("period", or_null(period))),
        Outcome::Undefined { step } => fields.push(("step", step.into())),
        Outcome::Diverges { .. } | Outcome::Unknown => {}
    }
    object(&fields)
}
