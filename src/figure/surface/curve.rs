//! The graph of an objective of one variable.

use crate::figure::instrument::{BLANK, Instrument, Place, Plot, Presence};
use crate::figure::shape::fates::FATES;
use crate::figure::{Backdrop, Figure, run, widgets};
use crate::paint::{Sketch, Tone, axes};
use analysis::landscape::profile::Profile;
use math::geometry::{Viewport, Xy, xy};
use math::number::short;
use std::rc::Rc;

pub const CURVE: Instrument = Instrument {
    name: "curve",
    presence: Presence::Usual,
    applies: |figure| figure.scene.dimension() == 1,
    place: Place::Stage,
    markup: |figure| widgets::plot(&figure.describe("a curve"), true),
    plot: Some(Plot {
        backdrop,
        press: run::start::press,
        reframe: Some(|scene, view| scene.window = vec![view.x]),
        ..Plot::framed_by(view)
    }),
    ..BLANK
};

pub fn profile(figure: &Figure) -> Rc<Profile> {
    let range = figure.scene.window[0];
    figure.remember(CURVE.name, &[&range.ends()], &|| Profile::of(figure.scene.objective(), range))
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let below = if figure.shows(&FATES) { 0.3 } else { 0.16 };
    Viewport { x: figure.scene.window[0], y: profile(figure).heights.padded(below, 0.08), size }
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    let mut sketch = Sketch::new(view);
    axes::plain(&mut sketch, [&figure.variable(0), &figure.letter()], true);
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
            sketch.pixel_label(
                corners[0].towards(corners[1], 0.5),
                xy(0.0, -1.0),
                "not defined",
                Tone::Muted,
            );
        }
    }
    sketch.line(&profile.curve, Tone::Curve.pen(2.0));
    if let Some(value) = profile.constant {
        let text = format!("constant: {} throughout this view", short(value));
        sketch.label(xy(view.x.centre(), view.y.at(0.8)), xy(0.0, -1.0), &text, Tone::Curve);
    }
}
