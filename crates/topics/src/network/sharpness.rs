//! The sharpness along the run, against the edge past which the rule is unstable on a quadratic.

use super::ON_TRAINING;
use super::curvature::{self, curvatures};
use super::moment::moment;
use super::training::training;
use crate::descent::{method, pause_at, rate_symbol, setup};
use crate::stochastic::Sampling;
use figure::prelude::*;
use optim::Rule;
use std::rc::Rc;

pub static SHARPNESS: Instrument = Instrument {
    name: "sharpness",
    is_outcome: true,
    class: Some("charted"),
    switch: Some((
        Shelf::Theory,
        "Sharpness",
        "The largest curvature along the run, and the edge of stability",
    )),
    markup,
    plot: Some(Plot { press, ..Plot::framed_by(view) }),
    layers: &[(&SHARPNESS, draw)],
    work: curvature::work,
    ..ON_TRAINING
};

/// The greatest αλ at which the rule is stable, and the edge as it is written, with α to follow.
/// None is known for batches, for a search, or for a rule that adapts.
pub fn edge(scene: &Scene) -> Option<(f64, &'static str)> {
    let (method, is_exact) = (method(scene), Sampling::of(scene).is_exact());
    Some(match method.rule {
        _ if method.searches() || !is_exact => return None,
        Rule::Gd => (2.0, "2/"),
        Rule::Momentum { momentum } => (2.0 * (1.0 + momentum), "2(1 + μ)/"),
        Rule::Nesterov { momentum } => {
            (2.0 * (1.0 + momentum) / (1.0 + 2.0 * momentum), "[(2 + 2μ)/(1 + 2μ)]/")
        }
        _ => return None,
    })
}

fn edge_at(scene: &Scene, step: usize) -> Option<f64> {
    Some(edge(scene)?.0 / method(scene).rate_at(step)).filter(|it| it.is_finite() && *it > 0.0)
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let shown = curvature::shown(figure);
    let finite =
        Vec::from_iter(shown.points.borrow().iter().map(|at| at.y).filter(|it| it.is_finite()));
    let (highest, first) =
        (finite.iter().copied().fold(0.0, f64::max), finite.first().copied().unwrap_or(0.0));
    // A run that blows up leaves the plot, and so does an edge that is far above all of it.
    let top = match edge_at(figure, 0) {
        Some(edge) if edge <= 12.0 * highest || finite.is_empty() => {
            highest.min(3.0 * edge.max(first)).max(edge)
        }
        _ => highest,
    };
    let (x, y) =
        (Range::repaired(0.0, setup(figure).steps.max(1) as f64), Range::holding([0.0, top]));
    axes::with_gutter(Viewport { x, y: y.padded(0.04, 0.22), size }, Scale::Plain)
}

fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    let drag = Drag::new(0, |figure, _, to| pause_at(figure, Some(to.x.round() as usize)));
    (drag.move_to)(figure, 0, at);
    Some(drag)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    axes::vertical(overlay, "", Scale::Plain, true);
    axes::horizontal(overlay, "step", Scale::Whole);
    let (steps, method) = (setup(figure).steps, method(figure));
    if let Some(((_, formula), first)) = edge(figure).zip(edge_at(figure, 0)) {
        let point = |part: usize| {
            xy((steps * part / 100) as f64, edge_at(figure, steps * part / 100).unwrap_or(f64::NAN))
        };
        overlay.line(&Vec::from_iter((0..=100).map(point)), Tone::Theory.pen(1.5).dashed());
        let value = if method.is_steady() {
            format!(" = {}", significant(first, 3))
        } else {
            String::new()
        };
        overlay.label_or_point(
            point(8),
            xy(0.6, -1.0),
            &format!("{formula}{}{value}", rate_symbol(figure)),
            Tone::Theory,
        );
    }
    let shown = curvature::shown(figure);
    let (points, is_present) =
        (shown.points.borrow(), Rc::ptr_eq(&shown.training, &training(figure, 0)));
    overlay.line(&points, Tone::Accent.faded(if is_present { 1.0 } else { 0.55 }).pen(1.7));
    let step = moment(figure).step as f64;
    if let Some(&at) = points.iter().rfind(|at| at.x <= step).filter(|_| is_present) {
        overlay.symbol(at, Shape::Circle, 4.0, Tone::Accent);
        overlay.label(at, xy(-0.3, 1.0), &significant(at.y, 3), Tone::Accent);
    }
}

fn markup(figure: &Figure) -> Markup {
    let present = curvatures(figure);
    let finite =
        Vec::from_iter(present.points.borrow().iter().map(|at| at.y).filter(|it| it.is_finite()));
    let ends = match (finite.first(), finite.last()) {
        (Some(&first), Some(&last)) => {
            format!("from {} to {}", significant(first, 3), significant(last, 3))
        }
        _ => "not measured yet".into(),
    };
    let against = edge_at(figure, 0)
        .map_or(String::new(), |it| format!(", against an edge at {}", significant(it, 3)));
    html! {
        p.title aria-busy=[(!present.is_up_to_date()).then_some(true)] {
            "Sharpness" @if edge(figure).is_none() { span.note { " · no known edge" } }
        }
        (widgets::plot(&format!("The sharpness along the run, {ends}{against}"), false))
    }
}
