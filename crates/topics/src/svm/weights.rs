//! The (w₁, w₂) plane: the contours of an objective, and the w that the constraints allow.
//!
//! b takes no axis. A w is feasible if some b suits it, and dragging w takes the best b.

use super::classifier::GOALS;
use super::drawing::frame_centre;
use super::line::LINE;
use super::problem::{classes, hulls, revealed_line};
use super::{ON_CLASSES, classifier, classifier_mut};
use crate::descent::objective;
use crate::descent::plots::{Contours, map};
use crate::shape::chord;
use figure::prelude::*;
use math::geometry::clip;
use models::svm::Line;

pub static WEIGHTS: Instrument = Instrument {
    name: "weights",
    switch: Some((Shelf::Theory, "Weight space", "The feasible w, and the one nearest the origin")),
    applies: |figure| figure.shows(&LINE),
    place: Place::Twin,
    markup,
    plot: Some(Plot { press: |_, _| Some(DRAG), ..map::PLOT }),
    layers: &[(&WEIGHTS, draw)],
    offers: &[
        &Contours(&WEIGHTS),
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(super::legends::weights),
    ],
    ..ON_CLASSES
};

/// The choice of objective over w, and its value.
pub static GOAL: Instrument = Instrument {
    name: "goal",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&WEIGHTS),
    markup: readings,
    ..ON_CLASSES
};

const DRAG: Drag = Drag::or_tap(drag);

fn drag(figure: &mut Figure, _: usize, w: Xy) {
    if w.length() > 0.0 {
        let line = hulls(figure)
            .centred(w)
            .map_or(Line::through(frame_centre(figure), w), |(line, _)| line);
        (classifier_mut(figure).line, classifier_mut(figure).k) = (line, 1.0);
    }
}

fn markup(figure: &Figure) -> Markup {
    let w = classifier(figure).scaled_line().w;
    widgets::plot(
        &format!("The plane of w₁ and w₂, with w at {}", number::point(&[w.x, w.y])),
        true,
    )
}

fn readings(figure: &Figure) -> Markup {
    let (classifier, line) = (classifier(figure), classifier(figure).scaled_line());
    let is_met = |margin: f64| margin >= 1.0 - 1e-9;
    let (tone, state) = match hulls(figure).centred(line.w) {
        _ if is_met(classes(figure).functional_margin(line)) => (Tone::Theory, "all met"),
        Some((_, best)) if is_met(best) => (Tone::Gold, "met with another b"),
        _ => (Tone::Warning, "broken"),
    };
    let absence = if figure.is_predicting { "?" } else { "no w is feasible" };
    let value = |line: Line| short(objective(figure).value(&[line.w.x, line.w.y]));
    html! {
        div.row role="group" aria-label="Objective over w" {
            @for (index, [name, label, _]) in GOALS.iter().enumerate().rev() { (figure.choice(label, &classifier::GOAL, name, classifier.goal == index)) }
        }
        (widgets::readings(&[
            ("Constraints", tone, state.into()),
            ("Objective at your w", Tone::Accent, value(line)),
            ("At the optimum", Tone::Ink, revealed_line(figure).map_or(absence.into(), value)),
        ]))
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (whole, differences) = (overlay.view.corners(), hulls(figure).differences());
    let feasible = differences
        .iter()
        .fold(whole.to_vec(), |region, &d| clip::half_plane(&region, &|w| w.dot(d) - 2.0));
    overlay.area(&feasible, Tone::Theory.faded(0.2));
    // A side of the region is a constraint, unless it is the edge of the view.
    for (index, &from) in feasible.iter().enumerate() {
        let to = feasible[(index + 1) % feasible.len()];
        if differences.iter().any(|&d| (from.towards(to, 0.5).dot(d) - 2.0).abs() < 1e-9) {
            overlay.line(&[from, to], Tone::Theory.pen(1.8));
        }
    }
    let origin = xy(0.0, 0.0);
    overlay.symbol(origin, Shape::Ring, 3.5, Tone::Muted);
    overlay.label(origin, xy(0.0, 1.0), "w = 0", Tone::Muted);
    if let Some(best) = revealed_line(figure) {
        overlay.symbol(best.w, Shape::Diamond, 4.5, Tone::Ink);
        overlay.label(best.w, xy(-1.0, 0.0), "optimum", Tone::Ink);
    }
    if feasible.len() > 2 {
        let middle =
            feasible.iter().fold(origin, |sum, &at| sum + at * (1.0 / feasible.len() as f64));
        overlay.label(middle, xy(0.5, -1.0), "feasible", Tone::Theory);
    }
    let w = classifier(figure).scaled_line().w;
    overlay.handle(w, format!("w, at {}", number::point(&[w.x, w.y])), DRAG);
    if figure.shows(&chord::CHORD) {
        chord::draw_on_map(figure, overlay);
    }
}
