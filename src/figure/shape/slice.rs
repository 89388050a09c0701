//! The objective along a turning line through the present iterate, and its curvature dᵀHd.

use super::{dial, eigen};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Place, Plot, Shelf};
use crate::figure::surface::curve::draw_profile;
use crate::figure::{Figure, widgets};
use crate::paint::{Shape, Tone, axes};
use analysis::landscape::profile::Profile;
use math::eigen::apply;
use math::geometry::{Range, Viewport, Xy, xy};
use math::number::short;
use maud::{Markup, html};

pub const SLICE: Instrument = Instrument {
    name: "slice",
    switch: Some((Shelf::Shape, "Slice")),
    applies: |figure| figure.scene.dimension() == 2,
    place: Place::Twin,
    markup,
    plot: Some(Plot::framed_by(view)),
    layers: &[("map", draw_line), ("slice", draw_slice)],
    ..BLANK
};

/// How far the slice runs each way.
fn reach(figure: &Figure) -> Range {
    Range::around(0.0, 0.3 * figure.scene.window[0].width().min(figure.scene.window[1].width()))
}

fn curvature_along(figure: &Figure) -> f64 {
    let (v, hessian) =
        (dial::direction(figure).to_point(), figure.scene.objective().hessian(&figure.focus().at));
    let curvature = v.dot(&apply(&hessian, &v));
    if curvature.abs() < 1e-14 * hessian[0].norm().max(hessian[1].norm()) { 0.0 } else { curvature }
}

fn markup(figure: &Figure) -> Markup {
    let extremes = eigen::curvature(figure).map(|it| it.eigenvalues);
    let curvature = short(extremes.map_or(f64::NAN, |_| curvature_along(figure)));
    let extremes = extremes.map_or("undefined".into(), |lambda| {
        format!("{} to {}", short(lambda[0]), short(lambda[1]))
    });
    html! {
        (widgets::plot(&format!("The objective along the line at {}°. Its curvature is {curvature}.", short(figure.scene.angle)), false))
        (dial::slider(figure))
        (widgets::readings(&[
            ("Curvature this way, dᵀHd", Tone::Violet, curvature),
            ("Over all directions", Tone::Ink, extremes),
        ]))
    }
}

/// Holds the values in every direction, so that the view is still while the slice turns.
fn view(figure: &Figure, size: Xy) -> Viewport {
    let (x, centre) = (reach(figure), figure.focus().at);
    let value = |index: u32| {
        let offset = Xy::at_angle(f64::from(index / 5 * 10).to_radians())
            * (x.high() * f64::from(index % 5) / 4.0);
        figure.scene.objective().value(&(centre + offset.to_point()))
    };
    Viewport { x, y: Range::holding((0..180).map(value)).padded(0.15, 0.08), size }
}

fn draw_line(figure: &Figure, board: &mut Board) {
    let (centre, along) = (Xy::of(&figure.focus().at), dial::direction(figure));
    board.line(&reach(figure).ends().map(|distance| centre + along * distance), Tone::Ink.pen(1.2));
    dial::draw(figure, board);
}

fn draw_slice(figure: &Figure, board: &mut Board) {
    let (focus, along) = (figure.focus(), dial::direction(figure).to_point());
    axes::plain(board, ["distance along d", &figure.letter()], true);
    let profile = Profile::along(figure.scene.objective(), focus.at, along, board.view.x);
    draw_profile(board, &profile);
    let (slope, curvature) = (focus.gradient.dot(&along), curvature_along(figure));
    if !figure.scene.objective().kink_at(&focus.at) {
        board.graph(
            &|x| focus.value + slope * x + curvature / 2.0 * x * x,
            Tone::Violet.pen(1.8).dashed(),
        );
    }
    board.symbol(xy(0.0, focus.value), Shape::Circle, 5.0, Tone::Accent);
}
