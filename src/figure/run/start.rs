//! The start, which a click or a drag on the main plot moves.

use super::path::PATH;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Place, Presence};
use crate::figure::shape::chord;
use crate::figure::{Figure, Grip};
use crate::paint::{Shape, Tone};
use math::geometry::{Xy, xy};
use math::number;

pub const START: Instrument = Instrument {
    name: "start",
    presence: Presence::Usual,
    place: Place::Nowhere,
    layers: &[("curve", draw), ("map", draw)],
    ..BLANK
};

const GRIP: Grip = Grip { tap: put, ..Grip::new(0, drag) };

/// What a press on the main plot takes hold of.
pub fn press(figure: &mut Figure, at: Xy) -> Option<Grip> {
    if !figure.shows(&START) {
        return figure.shows(&chord::CHORD).then(|| chord::press(figure, at))?;
    }
    put(figure, 0, at);
    Some(GRIP)
}

/// The whole path follows the hand.
fn drag(figure: &mut Figure, _: usize, to: Xy) {
    figure.scene.choose_start(figure.point_under(to));
    // A figure that is stepped through by hand goes back to its first step and waits there.
    let is_stepping = figure.scene.step.is_some();
    figure.pause_at(is_stepping.then_some(0));
    figure.is_start_moving = !is_stepping;
}

/// A click shows no path until it plays.
fn put(figure: &mut Figure, index: usize, at: Xy) {
    drag(figure, index, at);
    figure.playing = figure.is_start_moving.then_some(0.0);
}

fn draw(figure: &Figure, board: &mut Board) {
    let start = figure.scene.start;
    let value = figure.scene.objective().value(&start);
    let at = figure.place(&start, if value.is_finite() { value } else { board.view.y.at(0.1) });
    let label = format!("Start, {} = {}", figure.variables(), number::point(&start));
    if figure.is_locked(START.name) {
        board.symbol(at, Shape::Circle, 5.5, Tone::Accent);
        board.hold(at, label + ", locked", GRIP);
    } else {
        board.offer(at, label, GRIP);
    }
    if figure.shows(&PATH) {
        let pixel = board.view.handle_pixel(at);
        board.urgent_label(pixel + xy(0.0, -5.0), xy(0.0, -1.0), "start", Tone::Accent);
    }
}
