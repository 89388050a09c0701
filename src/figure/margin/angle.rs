//! The best margin for each direction of w, which is all there is to choose once ‖w‖ = 1.

use super::line::LINE;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Plot, Shelf};
use crate::figure::{Figure, Grip, widgets};
use crate::paint::axes::{self, Scale};
use crate::paint::{Shape, Tone};
use math::geometry::{Range, Viewport, Xy, xy};
use math::number::short;
use maud::{Markup, html};

pub const ANGLE: Instrument = Instrument {
    name: "angle",
    switch: Some((Shelf::Theory, "Margin by angle")),
    needs: Needs::Classes,
    applies: |figure| figure.shows(&LINE),
    place: Place::Twin,
    markup,
    plot: Some(Plot {
        press: |_, _| Some(Grip { tap: drag, ..Grip::new(0, drag) }),
        ..Plot::framed_by(view)
    }),
    layers: &[("angle", draw)],
    actions: &[("aim", |figure, _, degrees| aim(figure, degrees.parse().unwrap_or(0.0)))],
    ..BLANK
};

fn best_margin(figure: &Figure, degrees: f64) -> f64 {
    figure
        .hulls()
        .centred(Xy::at_angle(degrees.to_radians()))
        .map_or(f64::NAN, |(_, margin)| margin)
}

fn aim(figure: &mut Figure, degrees: f64) {
    if let Some((line, _)) = figure.hulls().centred(Xy::at_degrees(degrees)) {
        (figure.scene.classifier.line, figure.scene.classifier.k) = (line, 1.0);
    }
}

fn drag(figure: &mut Figure, _: usize, to: Xy) {
    aim(figure, to.x.round().clamp(0.0, 360.0));
}

fn markup(figure: &Figure) -> Markup {
    let degrees = figure.scene.classifier.scaled_line().w.degrees().round();
    html! {
        (widgets::title("The best margin at each angle of w"))
        (widgets::plot(&format!("The best margin against the angle of w. At {}° it is {}.", short(degrees), short(best_margin(figure, degrees))), false))
        (widgets::slider("Angle of w", "aim", [0.0, 359.0, 1.0], degrees, &format!("{}°", short(degrees))))
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let margins = (0..72).map(|part| best_margin(figure, 5.0 * f64::from(part)));
    let y = Range::holding(margins.chain([0.0])).padded(0.06, 0.25);
    axes::with_gutter(Viewport { x: Range::repaired(0.0, 360.0), y, size }, Scale::Plain)
}

fn draw(figure: &Figure, board: &mut Board) {
    axes::vertical(board, "", Scale::Plain, true);
    axes::horizontal(board, "angle", Scale::Degrees);
    let curve: Vec<Xy> =
        (0..=360).map(f64::from).map(|degrees| xy(degrees, best_margin(figure, degrees))).collect();
    let separating: Vec<Xy> = curve
        .iter()
        .map(|at| xy(at.x, at.y.max(0.0)))
        .chain([xy(360.0, 0.0), xy(0.0, 0.0)])
        .collect();
    board.area(&separating, Tone::Theory.faded(0.22));
    board.line(&[xy(0.0, 0.0), xy(360.0, 0.0)], Tone::Muted.pen(1.0));
    board.line(&curve, Tone::Curve.pen(1.8));
    if let Some(widest) = figure.widest_line() {
        let peak = xy(widest.w.degrees(), widest.w.length().recip());
        board.symbol(peak, Shape::Diamond, 3.5, Tone::Ink);
        board.label(peak, xy(0.5, -1.0), &format!("best: {}", short(peak.y)), Tone::Ink);
    }
    if let Some(line) = figure.own_line() {
        // The slider beneath takes the keys.
        let margin = figure.classes().functional_margin(line) / line.w.length();
        board.offer(xy(line.w.degrees(), margin), String::new(), Grip::new(0, drag));
    }
}
