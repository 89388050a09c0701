//! The start, which a click or a drag on the main plot moves.

use crate::descent::playback::{set_playing, set_start_moving};
use crate::descent::{
    CURVE, MAP, ON_LANDSCAPE, PATH, objective, on_plot, pause_at, point_under, setup, setup_mut,
    variables,
};
use figure::prelude::*;

pub static START: Instrument = Instrument {
    name: "start",
    presence: Presence::Usual,
    place: Place::Nowhere,
    order: Order::Last,
    offers: &[&super::Press(press)],
    layers: &[(&CURVE, draw), (&MAP, draw)],
    ..ON_LANDSCAPE
};

const DRAG: Drag = Drag { tap: put, ..Drag::new(0, drag) };

fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    put(figure, 0, at);
    Some(DRAG)
}

/// The whole path follows the hand.
fn drag(figure: &mut Figure, _: usize, to: Xy) {
    let start = point_under(figure, to);
    setup_mut(figure).choose_start(start);
    // A figure that is stepped through by hand goes back to its first step and waits there.
    let is_stepping = setup(figure).step.is_some();
    pause_at(figure, is_stepping.then_some(0));
    set_start_moving(figure, !is_stepping && !figure.is_locked(&setup::START));
}

/// A click shows no path until it plays.
fn put(figure: &mut Figure, index: usize, at: Xy) {
    drag(figure, index, at);
    set_playing(figure, setup(figure).step.is_none().then_some(0.0));
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let start = setup(figure).start;
    let value = objective(figure).value(&start);
    let at = on_plot(&start, if value.is_finite() { value } else { overlay.view.y.at(0.1) });
    let label = format!("Start, {} = {}", variables(figure), number::point(&start));
    if figure.is_locked(&setup::START) {
        overlay.symbol(at, Shape::Circle, 5.5, Tone::Accent);
        overlay.hold(Handle { at, label: label + ", locked", drag: DRAG, has_halo: false });
    } else {
        overlay.handle(at, label, DRAG);
    }
    if figure.shows(&PATH) {
        let pixel = overlay.view.handle_pixel(at);
        overlay.urgent_label(pixel + xy(0.0, -5.0), xy(0.0, -1.0), "start", Tone::Accent);
    }
}
