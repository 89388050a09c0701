//! A direction that the reader turns about the present iterate.

use crate::figure::board::Board;
use crate::figure::{Figure, Grip, widgets};
use crate::geometry::Xy;
use crate::number::short;
use crate::paint::Tone;
use maud::Markup;
use std::f64::consts::TAU;

/// In pixels.
pub const RADIUS: f64 = 62.0;

pub fn direction(figure: &Figure) -> Xy {
    let direction = Xy::at_angle(figure.scene.angle.to_radians());
    // The cosine of a right angle in doubles is 6 × 10⁻¹⁷.
    let tidy = |part: f64| if part.abs() < 1e-15 { 0.0 } else { part };
    Xy { x: tidy(direction.x), y: tidy(direction.y) }
}

pub fn degrees(direction: Xy) -> f64 {
    direction.angle().to_degrees().rem_euclid(360.0)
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
    let ring: Vec<Xy> =
        (0..=64).map(|part| centre + Xy::at_angle(TAU * f64::from(part) / 64.0) * RADIUS).collect();
    board.pixel_line(&ring, Tone::Accent.faded(0.45).pen(1.0));
    let tip = centre + board.view.heading(direction(figure)) * RADIUS;
    board.pixel_line(&[centre, tip], Tone::Accent.pen(2.0));
    let label = format!("Direction, {} degrees", short(figure.scene.angle));
    let turn = |figure: &mut Figure, _, to: Xy| {
        figure.scene.angle = degrees(to - Xy::of(&figure.focus().at)).round() % 360.0
    };
    let at = board.view.to_point(tip);
    board.offer(at, label, Grip::new(0, turn));
}
