//! The (w₁, w₂) plane: the contours of an objective, and the w that the constraints allow.
//!
//! b takes no axis. A w is feasible if some b suits it, and dragging w takes the best b.

use super::line::LINE;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Plot, Shelf};
use crate::figure::surface::map;
use crate::figure::{Figure, Grip, widgets};
use crate::paint::{Shape, Tone};
use crate::scene::GOALS;
use math::geometry::{Xy, clip, xy};
use math::number::{self, short};
use maud::{Markup, html};
use models::svm::Line;

pub const WEIGHTS: Instrument = Instrument {
    name: "weights",
    switch: Some((Shelf::Theory, "Weight space")),
    needs: Needs::Classes,
    applies: |figure| figure.shows(&LINE),
    place: Place::Twin,
    markup,
    plot: Some(Plot { press: |_, _| Some(GRIP), ..map::PLOT }),
    layers: &[("weights", draw)],
    ..BLANK
};

const GRIP: Grip = Grip { tap: drag, ..Grip::new(0, drag) };

fn drag(figure: &mut Figure, _: usize, w: Xy) {
    if w.length() > 0.0 {
        let line = figure
            .hulls()
            .centred(w)
            .map_or(Line::through(figure.frame_centre(), w), |(line, _)| line);
        (figure.scene.classifier.line, figure.scene.classifier.k) = (line, 1.0);
    }
}

fn markup(figure: &Figure) -> Markup {
    let (classifier, line) = (&figure.scene.classifier, figure.scene.classifier.scaled_line());
    let is_met = |margin: f64| margin >= 1.0 - 1e-9;
    let (tone, state) = match figure.hulls().centred(line.w) {
        _ if is_met(figure.classes().functional_margin(line)) => (Tone::Theory, "all met"),
        Some((_, best)) if is_met(best) => (Tone::Gold, "met with another b"),
        _ => (Tone::Warning, "broken"),
    };
    let value = |line: Line| short(figure.scene.objective().value(&[line.w.x, line.w.y]));
    html! {
        (widgets::plot(&format!("The plane of w₁ and w₂, with w at {}", number::point(&[line.w.x, line.w.y])), true))
        div.row role="group" aria-label="Objective over w" {
            @for (index, [name, label, _]) in GOALS.iter().enumerate().rev() { (widgets::choice(label, "goal", name, classifier.goal == index)) }
        }
        (widgets::readings(&[
            ("Constraints", tone, state.into()),
            ("Objective at your w", Tone::Accent, value(line)),
            ("At the optimum", Tone::Ink, figure.widest_line().map_or("no w is feasible".into(), value)),
        ]))
    }
}

fn draw(figure: &Figure, board: &mut Board) {
    let (whole, differences) = (board.view.corners(), figure.hulls().differences());
    let feasible = differences
        .iter()
        .fold(whole.to_vec(), |region, &d| clip::half_plane(&region, &|w| w.dot(d) - 2.0));
    board.area(&feasible, Tone::Theory.faded(0.2));
    // A side of the region is a constraint, unless it is the edge of the view.
    for (index, &from) in feasible.iter().enumerate() {
        let to = feasible[(index + 1) % feasible.len()];
        if differences.iter().any(|&d| (from.towards(to, 0.5).dot(d) - 2.0).abs() < 1e-9) {
            board.line(&[from, to], Tone::Theory.pen(1.8));
        }
    }
    let origin = xy(0.0, 0.0);
    board.symbol(origin, Shape::Ring, 3.5, Tone::Muted);
    board.label(origin, xy(0.0, 1.0), "w = 0", Tone::Muted);
    if let Some(best) = figure.widest_line() {
        board.symbol(best.w, Shape::Diamond, 4.5, Tone::Ink);
        board.label(best.w, xy(-1.0, 0.0), "optimum", Tone::Ink);
    }
    if feasible.len() > 2 {
        let middle =
            feasible.iter().fold(origin, |sum, &at| sum + at * (1.0 / feasible.len() as f64));
        board.label(middle, xy(0.5, -1.0), "feasible", Tone::Theory);
    }
    let w = figure.scene.classifier.scaled_line().w;
    board.offer(w, format!("w, at {}", number::point(&[w.x, w.y])), GRIP);
}
