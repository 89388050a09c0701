//! The slope ∇J·d along a turning direction d, which is lowest along −∇J.

use super::dial;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Plot, Shelf};
use crate::figure::{Figure, Grip, widgets};
use crate::geometry::{Range, Viewport, Xy, xy};
use crate::number::{self, exact, short};
use crate::paint::axes::{self, Scale};
use crate::paint::{Shape, Tone};
use maud::{Markup, html};

pub const DIRECTION: Instrument = Instrument {
    name: "direction",
    switch: Some((Shelf::Shape, "Turning direction")),
    applies: |figure| figure.scene.dimension() == 2,
    markup,
    plot: Some(Plot { press: |_, _| Some(TURN), ..Plot::framed_by(view) }),
    layers: &[("map", draw_on_map), ("direction", draw_slopes)],
    ..BLANK
};

const TURN: Grip = Grip { tap: turn, ..Grip::new(0, turn) };

fn turn(figure: &mut Figure, _: usize, to: Xy) {
    figure.scene.angle = to.x.round().clamp(0.0, 359.0);
}

fn gradient(figure: &Figure) -> Xy {
    Xy::of(&figure.focus().gradient)
}

fn markup(figure: &Figure) -> Markup {
    let gradient = gradient(figure);
    let has_slope = gradient.is_finite() && gradient.length() > 0.0;
    let slope = short(gradient.dot(dial::direction(figure)));
    html! {
        (widgets::title("Slope in each direction"))
        (widgets::plot(&format!("The slope against the angle of the direction. At {}° it is {slope}.", short(figure.scene.angle)), false))
        (dial::slider(figure))
        (widgets::readings(&[
            ("Gradient", Tone::Ink, number::point(&[gradient.x, gradient.y])),
            ("Slope this way", Tone::Accent, slope),
            ("Steepest slope down", Tone::Theory, short(-gradient.length())),
        ]))
        @if has_slope { div.row { (widgets::button("Turn to the steepest", "angle", &exact((gradient * -1.0).degrees()))) } }
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let y = Range::around(0.0, 1.35 * gradient(figure).length());
    axes::with_gutter(Viewport { x: Range::repaired(0.0, 360.0), y, size }, Scale::Plain)
}

fn draw_slopes(figure: &Figure, board: &mut Board) {
    axes::vertical(board, "", Scale::Plain, true);
    axes::horizontal(board, "angle", Scale::Degrees);
    let gradient = gradient(figure);
    let slope = |angle: f64| gradient.dot(Xy::at_angle(angle.to_radians()));
    board.graph(
        &|angle| if (0.0..=360.0).contains(&angle) { slope(angle) } else { f64::NAN },
        Tone::Curve.pen(1.6),
    );
    if gradient.length() > 0.0 {
        board.symbol(
            xy((gradient * -1.0).degrees(), -gradient.length()),
            Shape::Square,
            3.5,
            Tone::Theory,
        );
    }
    board.handle(xy(figure.scene.angle, slope(figure.scene.angle)));
}

fn draw_on_map(figure: &Figure, board: &mut Board) {
    let (at, gradient) = (Xy::of(&figure.focus().at), gradient(figure));
    let centre = board.view.to_pixel(at);
    if let Some(limit) = figure.limit().map(|limit| Xy::of(&limit)) {
        board.line(&[at, limit], Tone::Muted.pen(1.0).dashed());
        board.symbol(limit, Shape::Ring, 4.5, Tone::Ink);
        board.label(limit, xy(0.0, 1.0), "where descent ends", Tone::Ink);
    }
    if gradient.length() > 0.0 {
        let along = board.view.heading(gradient * -1.0);
        let tip = centre + along * (dial::RADIUS + 34.0);
        board.arrow(centre, tip, Tone::Theory.pen(2.0));
        board.pixel_label(tip, along, &format!("−∇{}", figure.letter()), Tone::Theory);
    }
    dial::draw(figure, board);
}
