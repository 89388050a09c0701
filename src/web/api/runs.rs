//! Calls that run descent.

use super::options::Options;
use super::{Answer, numbers, object, or_null, points, refusal};
use analysis::constrained::{self, Projected, in_plane};
use analysis::verdict::{Outcome, Verdict};
use math::loss::Loss;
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
            "constraints",
        ],
    )?;
    let (objective, start) = options.objective_at("start")?;
    let method = options.method()?;
    let noise = options.noise()?;
    let is_noisy = noise.is_some();
    let has_constraints = options
        .optional::<Vec<String>>("constraints", Options::CONSTRAINTS)?
        .is_some_and(|list| !list.is_empty());
    let feasible = has_constraints.then(|| options.feasible(&objective)).transpose()?;
    if let Some(feasible) = feasible.as_ref().filter(|it| it.nearest(in_plane(&start)).is_none()) {
        return Err(refusal(feasible.why_empty()));
    }
    let projected = feasible.map(|it| Rc::new(Projected::new(objective.clone(), it.into())));
    let loss = projected.clone().map_or(Rc::new(objective.clone()) as Rc<dyn Loss>, |it| it);
    let run = Runner::new(loss, start, &method, None).with_noise(noise).finish();
    if run.iterates.is_empty() {
        return Err(refusal(format!(
            "The objective is not defined, or is too large to compute, at the start {}.",
            number::point(&start)
        )));
    }
    let verdict = verdict(&match projected {
        Some(loss) => constrained::verdict(&loss, &method, &run, is_noisy),
        None if is_noisy => Verdict::noisy(&objective, start, &method, &run),
        None => Verdict::beside(&objective, start, &method, &run),
    });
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
