//! The quantities of a scene that a lesson may state, or a question ask for. No lesson loads them.

use super::{has_landscape, method, objective, setup, verdict, whole_run};
use crate::descent::runs;
use analysis::landscape::point_kind::PointKind;
use analysis::verdict::Outcome;
use figure::Figure;
use optim::MAX_STEPS;

/// Offered by a topic that has quantities: the one of this name, with these arguments.
pub struct Facts(pub fn(&Figure, &str, &[f64]) -> Option<f64>);

/// A quantity by its name and any arguments, as in `iterate 2 1`.
pub fn fact(figure: &Figure, quantity: &str) -> Option<f64> {
    let mut words = quantity.split(' ');
    let name = words.next()?;
    let arguments: Vec<f64> =
        words.map(|word| figure::values::number(word).ok()).collect::<Option<_>>()?;
    figure.offers::<Facts>().iter().find_map(|facts| facts.0(figure, name, &arguments))
}

fn outcome(figure: &Figure) -> Outcome {
    whole_run(figure);
    verdict(figure).outcome
}

/// A quantity that is a word.
pub fn word(figure: &Figure, name: &str) -> Option<&'static str> {
    match name {
        "verdict" => Some(outcome(figure).kind()),
        "kind" => Some(PointKind::at(objective(figure), &setup(figure).start).name()),
        _ => None,
    }
}

/// Steps count from 0, and so do axes and eigenvalues. An argument that is left out is 0.
pub fn measure(figure: &Figure, name: &str, arguments: &[f64]) -> Option<f64> {
    let objective = has_landscape(figure).then(|| objective(figure))?;
    let (start, method) = (setup(figure).start, method(figure));
    let rate = method.rate.get();
    let number = |place: usize| arguments.get(place).copied().unwrap_or(0.0);
    let (first, second) = (number(0) as usize, number(1) as usize);
    let run = |steps| {
        // The cosine's rates depend on the length of the run.
        let steps = if method.schedule.reads_length() { method.steps } else { steps };
        runs(figure).launcher(figure).launch(start, &method.with_steps(steps)).finish()
    };
    let iterate = || run(first).iterates.get(first).copied();
    let curvature = || objective.curvature(&start);
    let eigenvalue = |index: usize| curvature()?.eigenvalues.get(index).copied();
    let limit = || outcome(figure).limit();
    Some(match name {
        "iterate" => *iterate()?.get(second)?,
        "loss" => objective.value(&iterate()?),
        "slope" => *objective.gradient(&iterate()?).get(second)?,
        "fall" => objective.value(&iterate()?) - run(first + 1).values.get(first + 1)?,
        "promise" => rate * objective.gradient(&iterate()?).norm().powi(2),
        "limit" => *limit()?.get(first)?,
        "hessian" => *objective.hessian(&start).get(first)?.get(second)?,
        "eigenvalue" => eigenvalue(first)?,
        "factor" => 1.0 - rate * eigenvalue(first)?,
        "condition" => eigenvalue(1)? / eigenvalue(0)?,
        "beta" => curvature()?.beta(),
        "threshold" => number(0) / curvature()?.beta(),
        "bound" => (start - limit()?).norm().powi(2) / (2.0 * rate * number(0)),
        "steps-to-loss" => run(MAX_STEPS).values.iter().position(|&loss| loss < number(0))? as f64,
        "steps-to-within" => {
            let limit = limit()?;
            run(MAX_STEPS).iterates.iter().position(|&at| (at - limit).norm() < number(0))? as f64
        }
        "steps-to-stay" => {
            let limit = limit()?;
            1.0 + run(MAX_STEPS)
                .iterates
                .iter()
                .rposition(|&at| (at - limit).norm() >= number(0))? as f64
        }
        _ => return None,
    })
}
