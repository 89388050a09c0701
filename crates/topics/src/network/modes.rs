//! Least squares on many features: the error along each eigenvector of the Hessian, which is constant.

use super::ON_TRAINING;
use super::model::Model;
use super::problem::fit;
use super::rows::Task;
use super::scan::dot;
use super::training::pictured;
use crate::descent::{SLICE, setup};
use figure::prelude::*;
use math::loss::Loss;
use std::rc::Rc;

pub static MODES: Instrument = Instrument {
    name: "modes",
    is_outcome: true,
    place: Place::Twin,
    switch: Some((
        Shelf::Theory,
        "Directions",
        "The error along each eigenvector, learnt at its own pace",
    )),
    applies: |figure| {
        let model = &fit(figure).model;
        let work = 3.0 * model.network.weight_count() as f64 * model.cost(model.rows(0));
        model.network.widths.len() == 2
            && model.task != Task::Classes
            && work <= 20.0 * SLICE as f64
    },
    markup,
    plot: Some(Plot { title: Some("Directions"), ..Plot::framed_by(view) }),
    layers: &[(&MODES, draw)],
    ..ON_TRAINING
};

const TONES: [Tone; 6] =
    [Tone::Warning, Tone::Gold, Tone::Theory, Tone::Curve, Tone::Violet, Tone::Ink];
/// The powers of ten that the plot holds.
const POWERS: [f64; 2] = [-4.3, 1.0];

pub struct Mode {
    pub eigenvalue: f64,
    vector: Vec<f64>,
    /// The minimum's own coordinate along it.
    best: f64,
}

/// From the steepest. A direction in which the loss is flat has no error to speak of, and is left out.
pub fn modes(figure: &Figure) -> Rc<Vec<Mode>> {
    let model: &Rc<Model> = &fit(figure).model;
    figure.remember(Same(model.clone()), &|| {
        let zero = vec![0.0; model.network.weight_count()];
        let (pairs, mut slope) = (
            model.loss().sharpness(&zero, zero.len(), None, 1e-12).unwrap_or_default(),
            zero.clone(),
        );
        model.loss().value_and_gradient(&zero, &mut slope);
        let least = pairs.first().map_or(0.0, |it| 1e-12 * it.0);
        let mode = |(eigenvalue, vector): (f64, Vec<f64>)| Mode {
            best: -dot(&vector, &slope) / eigenvalue,
            eigenvalue,
            vector,
        };
        pairs.into_iter().filter(|it| it.0 > least).map(mode).collect()
    })
}

impl Mode {
    pub fn error(&self, weights: &[f64]) -> f64 {
        (dot(&self.vector, weights) - self.best).abs()
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let x = Range::repaired(0.0, setup(figure).steps.max(1) as f64);
    axes::with_gutter(Viewport { x, y: Range::repaired(POWERS[0], POWERS[1]), size }, Scale::Powers)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    axes::vertical(overlay, "", Scale::Powers, true);
    axes::horizontal(overlay, "step", Scale::Whole);
    let (modes, training) = (modes(figure), pictured(figure, 0));
    let (path, count) = (&training.record().checkpoints, modes.len().min(TONES.len()));
    let curve = |mode: &Mode| {
        let first = mode.error(&path[0].weights);
        Vec::from_iter(path.iter().map(|it| {
            xy(it.step as f64, (mode.error(&it.weights) / first).log10().clamp(-20.0, 20.0))
        }))
    };
    // Of more, some are named, from the steepest to the gentlest.
    let named = Vec::from_iter((0..count).map(|nth| nth * (modes.len() - 1) / (count - 1).max(1)));
    for (_, mode) in modes.iter().enumerate().filter(|it| !named.contains(&it.0)) {
        overlay.line(&curve(mode), Tone::Muted.faded(0.3).pen(1.0));
    }
    for (&index, tone) in named.iter().zip(TONES) {
        let points = curve(&modes[index]);
        overlay.line(&points, tone.pen(1.7));
        let inside =
            points.iter().take_while(|at| (POWERS[0] + 0.6..POWERS[1] - 0.3).contains(&at.y));
        let at = inside.take(1 + points.len() * 17 / 20).last().unwrap_or(&points[0]);
        overlay.label(
            *at,
            xy(1.0, -0.8),
            &format!("λ = {}", significant(modes[index].eigenvalue, 2)),
            tone,
        );
    }
}

fn markup(figure: &Figure) -> Markup {
    let beta = modes(figure).first().map(|it| it.eigenvalue);
    html! {
        p.title {
            "Error left in each direction"
            @if let Some(beta) = beta { span.note { " · 2/β = " (significant(2.0 / beta, 3)) } }
        }
        (widgets::plot("The share of its first error that is left along each eigenvector, at each step", false))
    }
}
