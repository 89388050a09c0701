//! The graph of an objective of one variable.

use crate::descent::view::set_window;
use crate::descent::{ON_LANDSCAPE, dimension, letter, objective, per_objective, variable, window};
use analysis::landscape::profile::Profile;
use figure::prelude::*;
use std::rc::Rc;

pub static CURVE: Instrument = Instrument {
    name: "curve",
    presence: Presence::Usual,
    applies: |figure| dimension(figure) == 1,
    place: Place::Stage,
    markup: |figure| super::described(figure, "a curve"),
    plot: Some(Plot {
        backdrop: |figure, view| per_objective(figure, view, &|| backdrop(figure, view)),
        press: super::press,
        reframe: Some(|scene, view| set_window(scene, vec![view.x])),
        ..Plot::framed_by(view)
    }),
    ..ON_LANDSCAPE
};

/// Offered by an instrument that needs room under the curve.
pub struct Footer;

pub fn profile(figure: &Figure) -> Rc<Profile> {
    let range = window(figure)[0];
    per_objective(figure, range, &|| Profile::of(objective(figure), range))
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let below = if figure.offers::<Footer>().is_empty() { 0.16 } else { 0.3 };
    Viewport { x: window(figure)[0], y: profile(figure).heights.padded(below, 0.08), size }
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    let mut sketch = Sketch::new(view);
    axes::plain(&mut sketch, [&variable(figure, 0), &letter(figure)], true);
    draw_profile(&mut sketch, &profile(figure));
    Backdrop { shade: None, marks: sketch.finish() }
}

/// The curve with the ground beneath it, and what there is to say where there is no curve.
pub fn draw_profile(sketch: &mut Sketch, profile: &Profile) {
    let view = sketch.view;
    for piece in profile.curve.split(|at| !at.is_finite()).filter(|piece| piece.len() > 1) {
        let feet = [piece[piece.len() - 1], piece[0]].map(|end| xy(end.x, view.y.at(-1.0)));
        sketch.area(&[piece, &feet].concat(), Tone::Low.faded(0.26));
    }
    for &[from, to] in &profile.undefined {
        let corners = [xy(from, view.y.high()), xy(to, view.y.low())].map(|at| view.to_pixel(at));
        sketch.hatch(corners[0], corners[1], Tone::Muted.faded(0.22));
        if corners[1].x - corners[0].x > 70.0 {
            let middle = corners[0].towards(corners[1], 0.5);
            sketch.pixel_label(middle, xy(0.0, -1.0), "not defined", Tone::Muted);
        }
    }
    sketch.line(&profile.curve, Tone::Curve.pen(2.0));
    if let Some(value) = profile.constant {
        let text = format!("constant: {} throughout this view", short(value));
        sketch.label(xy(view.x.centre(), view.y.at(0.8)), xy(0.0, -1.0), &text, Tone::Curve);
    }
}
