//! What a network adds to the loss plot: the held-out loss, and with batches the loss on all rows.

use super::ON_TRAINING;
use super::problem::fit;
use super::training::{Training, pictured, training};
use crate::descent::panels::loss::{Heights, LOSS, OtherLosses};
use figure::prelude::*;
use optim::Run;
use std::rc::Rc;

/// Early, so that the present run is drawn over these.
pub static LOSSES: Instrument = Instrument {
    name: "scores",
    is_outcome: true,
    presence: Presence::Usual,
    place: Place::Nowhere,
    order: Order::Early,
    layers: &[(&LOSS, draw_earlier)],
    offers: &[&OtherLosses(held)],
    ..ON_TRAINING
};

pub static HELD_OUT: Instrument = Instrument {
    name: "held-out",
    is_outcome: true,
    presence: Presence::Usual,
    applies: |figure| {
        fit(figure).model.rows(1) > 0 || crate::dataset::data_settings(figure).batch.is_some()
    },
    place: Place::Nowhere,
    class: Some("charted"),
    order: Order::Late,
    layers: &[(&LOSS, draw)],
    ..ON_TRAINING
};

/// The step and the loss at each checkpoint, on the training rows (0) or the held-out rows (1).
pub fn series(training: &Training, set: usize) -> Vec<Xy> {
    let record = training.record();
    let points =
        record.checkpoints.iter().filter_map(|it| Some(xy(it.step as f64, it.scores?[set].loss)));
    points.filter(|at| at.y.is_finite()).collect()
}

/// The lowest held-out loss at a checkpoint.
pub fn best_held_out(training: &Training) -> Option<Xy> {
    series(training, 1).into_iter().reduce(|best, at| if at.y < best.y { at } else { best })
}

/// What the axis must hold besides the run. A loss that has blown up may leave the plot.
fn held(figure: &Figure) -> Rc<Run> {
    const WILD: f64 = 30.0;
    let pictured = pictured(figure, 0);
    let run = pictured.record().run.clone();
    figure.remember(Same(run.clone()), &|| {
        let losses = [0, 1].into_iter().flat_map(|set| series(&pictured, set)).map(|at| at.y);
        let values =
            losses.filter(|&loss| run.values.first().is_some_and(|first| loss <= WILD * first));
        Run { values: values.collect(), ..Run::default() }
    })
}

fn draw_earlier(figure: &Figure, overlay: &mut Overlay) {
    let pictured = pictured(figure, 0);
    if !Rc::ptr_eq(&pictured, &training(figure, 0)) {
        Heights::of(figure).draw(
            overlay,
            &pictured.record().run,
            usize::MAX,
            Tone::Accent.faded(0.45).pen(1.1),
        );
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (pictured, heights) = (pictured(figure, 0), Heights::of(figure));
    let has_batches = pictured.recipe.sampling.size.is_some();
    let line = |overlay: &mut Overlay, series: &[Xy], pen| {
        overlay.line(&Vec::from_iter(series.iter().map(|at| heights.point(at.x, at.y))), pen);
    };
    let [all, held] = [0, 1].map(|set| series(&pictured, set));
    if let Some(at) = all.get(all.len() * 3 / 10).filter(|_| has_batches) {
        line(overlay, &all, Tone::Ink.pen(1.3));
        overlay.label(heights.point(at.x, at.y), xy(0.0, -1.0), "all training rows", Tone::Ink);
    }
    // It is known only at checkpoints, so the reading is of the last one up to the step on show.
    let step = super::moment::moment(figure).step as f64;
    if let Some(at) = held.iter().rfind(|at| at.x <= step) {
        let (point, text) =
            (heights.point(at.x, at.y), format!("held out {}", significant(at.y, 3)));
        line(overlay, &held, Tone::Violet.pen(1.5).dashed());
        overlay.symbol(point, Shape::Circle, 3.0, Tone::Violet);
        overlay.label(point, xy(0.0, -1.0), &text, Tone::Violet);
    }
    let last = pictured.record().last().step as f64;
    if let Some(best) =
        best_held_out(&pictured).filter(|best| best.x < 0.8 * last && fit(figure).model.rows(1) > 0)
    {
        overlay.symbol(heights.point(best.x, best.y), Shape::Diamond, 3.2, Tone::Violet);
    }
}
