//! The quantities that a lesson may state of the dual and of a kernel.

use super::choice::choice;
use super::fit::{shown, work};
use super::{kinds, smo};
use crate::svm::{classes, classification};
use figure::prelude::*;

/// Of the multipliers on show. Points count from 0.
pub fn measure(figure: &Figure, name: &str, arguments: &[f64]) -> Option<f64> {
    classification(figure)?;
    while work(figure) {}
    let index = |place: usize| arguments.get(place).map(|&it| it as usize);
    let point = |place| classes(figure).points.get(index(place)?).copied();
    let fitted = || shown(figure);
    Some(match name {
        "kernel" => choice(figure).between(point(0)?, point(1)?),
        "a" => *fitted()?.multipliers.get(index(0)?)?,
        "point-margin" => *fitted()?.margins.get(index(0)?)?,
        "score" => fitted()?.score(xy(*arguments.first()?, *arguments.get(1)?)),
        "primal-value" => fitted()?.primal,
        "dual-value" => fitted()?.dual,
        "duality-gap" => fitted()?.gap,
        "kind-count" => *kinds::counts(figure).get(index(0)?)? as f64,
        "carriers" => fitted()?.carriers().len() as f64,
        "wrong" => fitted()?.wrong(classes(figure)) as f64,
        "wrong-held-out" => fitted()?.held_out_wrong? as f64,
        "training-rows" => classes(figure).points.len() as f64,
        "held-out-rows" => classification(figure)?.test.points.len() as f64,
        "smo-steps" => smo::last_step(figure) as f64,
        _ => return None,
    })
}
