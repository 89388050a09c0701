//! The objective along a turning line through the present iterate, and its curvature dᵀHd.

use super::dial::dial_angle;
use super::{ON_SHAPE, dial, eigen};
use crate::descent::plots::curve::draw_profile;
use crate::descent::{MAP, dimension, focus, letter, objective, window};
use analysis::landscape::profile::Profile;
use figure::prelude::*;
use math::eigen::apply;

pub static SLICE: Instrument = Instrument {
    name: "slice",
    offers: &[&dial::Turned],
    switch: Some((Shelf::Shape, "Slice", "The ground along a line that you turn")),
    applies: |figure| dimension(figure) == 2,
    place: Place::Twin,
    markup,
    plot: Some(Plot::framed_by(view)),
    layers: &[(&MAP, draw_line), (&SLICE, draw_slice)],
    ..ON_SHAPE
};

/// The curvature along the slice.
pub static BENDING: Instrument = Instrument {
    name: "bending",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&SLICE),
    markup: readings,
    ..ON_SHAPE
};

/// How far the slice runs each way.
fn reach(figure: &Figure) -> Range {
    Range::around(0.0, 0.3 * window(figure)[0].width().min(window(figure)[1].width()))
}

fn curvature_along(figure: &Figure) -> f64 {
    let (v, hessian) =
        (dial::direction(figure).to_point(), objective(figure).hessian(&focus(figure).at));
    let curvature = v.dot(&apply(&hessian, &v));
    if curvature.abs() < 1e-14 * hessian[0].norm().max(hessian[1].norm()) { 0.0 } else { curvature }
}

/// The curvature along the slice, unless the point has no Hessian.
fn written_curvature(figure: &Figure) -> String {
    short(eigen::curvature(figure).map_or(f64::NAN, |_| curvature_along(figure)))
}

fn markup(figure: &Figure) -> Markup {
    let (angle, curvature) = (short(dial_angle(figure)), written_curvature(figure));
    widgets::plot(
        &format!("The objective along the line at {angle}°. Its curvature is {curvature}."),
        false,
    )
}

fn readings(figure: &Figure) -> Markup {
    let extremes = eigen::curvature(figure).map_or("undefined".into(), |it| {
        format!("{} to {}", short(it.eigenvalues[0]), short(it.eigenvalues[1]))
    });
    widgets::readings(&[
        ("Curvature this way, dᵀHd", Tone::Violet, written_curvature(figure)),
        ("Over all directions", Tone::Ink, extremes),
    ])
}

/// Holds the values in every direction, so that the view is still while the slice turns.
fn view(figure: &Figure, size: Xy) -> Viewport {
    let (x, centre) = (reach(figure), focus(figure).at);
    let value = |index: u32| {
        let offset = Xy::at_angle(f64::from(index / 5 * 10).to_radians())
            * (x.high() * f64::from(index % 5) / 4.0);
        objective(figure).value(&(centre + offset.to_point()))
    };
    Viewport { x, y: Range::holding((0..180).map(value)).padded(0.15, 0.08), size }
}

fn draw_line(figure: &Figure, overlay: &mut Overlay) {
    let (centre, along) = (Xy::of(&focus(figure).at), dial::direction(figure));
    overlay
        .line(&reach(figure).ends().map(|distance| centre + along * distance), Tone::Ink.pen(1.2));
    dial::draw(figure, overlay);
}

fn draw_slice(figure: &Figure, overlay: &mut Overlay) {
    let (focus, along) = (focus(figure), dial::direction(figure).to_point());
    axes::plain(overlay, ["distance along d", &letter(figure)], true);
    let profile = Profile::along(objective(figure), focus.at, along, overlay.view.x);
    draw_profile(overlay, &profile);
    let (slope, curvature) = (focus.gradient.dot(&along), curvature_along(figure));
    if !objective(figure).kink_at(&focus.at) {
        let parabola = |x| focus.value + slope * x + curvature / 2.0 * x * x;
        overlay.graph(&parabola, Tone::Violet.pen(1.8).dashed());
    }
    overlay.symbol(xy(0.0, focus.value), Shape::Circle, 5.0, Tone::Accent);
}
