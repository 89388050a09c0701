//! A direction that the reader turns about the present iterate.

use crate::figure::board::Board;
use crate::figure::{Figure, Grip, widgets};
use crate::paint::Tone;
use math::geometry::Xy;
use math::number::short;
use maud::Markup;

/// In pixels.
pub const RADIUS: f64 = 62.0;

pub fn direction(figure: &Figure) -> Xy {
    Xy::at_degrees(figure.scene.angle)
}

pub fn slider(figure: &Figure) -> Markup {
    let angle = figure.scene.angle;
    widgets::slider(
        "Direction",
        "angle",
        [0.0, 359.0, 1.0],
        angle.round(),
        &format!("{}°", short(angle)),
    )
}

pub fn draw(figure: &Figure, board: &mut Board) {
    let centre = board.view.to_pixel(Xy::of(&figure.focus().at));
    board.ring(centre, RADIUS, Tone::Accent.faded(0.45).pen(1.0));
    let tip = centre + board.view.heading(direction(figure)) * RADIUS;
    board.pixel_line(&[centre, tip], Tone::Accent.pen(2.0));
    let label = format!("Direction, {} degrees", short(figure.scene.angle));
    let turn = |figure: &mut Figure, _, to: Xy| {
        figure.scene.angle = (to - Xy::of(&figure.focus().at)).degrees().round() % 360.0
    };
    let at = board.view.to_point(tip);
    board.offer(at, label, Grip::new(0, turn));
}
