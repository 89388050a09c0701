//! The quantities that a lesson may state of a network.

use super::moment::moment;
use super::problem::fit;
use super::training::{has_run, training};
use super::{beside, chord, losses, modes, plane, sharpness};
use crate::descent::setup;
use figure::Figure;

/// Those of a step are of the scene's own, or else of the last.
pub fn measure(figure: &Figure, name: &str, arguments: &[f64]) -> Option<f64> {
    let model = has_run(figure).then(|| &fit(figure).model)?;
    training(figure, 0).finish();
    while super::training::work(figure) {}
    let (moment, nth) = (moment(figure), arguments.first().map_or(0, |&it| it as usize));
    let sliced = || {
        while figure.work() {}
        figure
    };
    Some(match name {
        "weight-count" => model.network.weight_count() as f64,
        "weight" => *moment.weights.get(nth)?,

        "training-loss" => moment.scores?[0].loss,
        "held-out-loss" => moment.scores?[1].loss,
        "wrong" => moment.scores?[0].wrong as f64,
        "wrong-held-out" => moment.scores?[1].wrong as f64,
        "training-rows" => model.rows(0) as f64,
        "held-out-rows" => model.rows(1) as f64,
        "best-held-out" => losses::best_held_out(&training(figure, 0))?.y,
        "best-step" => losses::best_held_out(&training(figure, 0))?.x,
        "sharpness" => model.loss().sharpness(&moment.weights, nth + 1, None, 1e-9)?.get(nth)?.0,
        "edge" => sharpness::edge(figure)?.0 / setup(figure).rate.get(),
        "error-left" => {
            let (modes, start) =
                (modes::modes(figure), training(figure, 0).record().checkpoints[0].clone());
            modes.get(nth)?.error(&moment.weights) / modes[nth].error(&start.weights)
        }
        "weight-length" => beside::comparison(figure).0,
        "svm-angle" => beside::comparison(figure).1?,
        "rise" => chord::rise(figure, &chord::inner(sliced())?).map_or(0.0, |it| it.1),
        "under-shadow" => plane::gap(sliced())?[1],
        _ => return None,
    })
}
