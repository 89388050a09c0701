//! The gradient where it lives: in the floor of the parameters, under the hill that it points up.

use super::surface::{FLOOR, Projection, SURFACE, between};
use crate::descent::{MAP, ON_LANDSCAPE, focus, letter, objective, variables};
use figure::prelude::*;

pub static GRADIENT: Instrument = Instrument {
    name: "gradient",
    switch: Some((
        Shelf::Shape,
        "Gradient",
        "Its arrow at the present iterate, which lies in the floor",
    )),
    applies: |figure| figure.shows(&MAP),
    markup,
    layers: &[(&MAP, draw_on_map), (&SURFACE, draw_on_floor)],
    ..ON_LANDSCAPE
};

/// Of the window's shorter side. The arrow shows only the direction.
const LENGTH: f64 = 0.3;

/// None at a kink, and where the objective has no slope.
fn gradient(figure: &Figure) -> Option<Xy> {
    let focus = focus(figure);
    (focus.has_slope() && !objective(figure).kink_at(&focus.at)).then(|| Xy::of(&focus.gradient))
}

/// The arrow's two ends. A gradient of zero has none.
fn arrow(figure: &Figure, ground: Viewport) -> Option<[Xy; 2]> {
    let way = ground.heading(gradient(figure).filter(|it| it.length() > 0.0)?);
    let (tail, length) = (Xy::of(&focus(figure).at), LENGTH * ground.size.x.min(ground.size.y));
    Some([tail, ground.to_point(ground.to_pixel(tail) + way * length)])
}

fn markup(figure: &Figure) -> Markup {
    let (focus, letter) = (focus(figure), letter(figure));
    widgets::readings(&[
        (&format!("Point {}", variables(figure)), Tone::Accent, number::point(&focus.at)),
        (
            &format!("Gradient ∇{letter}"),
            Tone::Theory,
            gradient(figure).map_or("none".into(), |it| number::point(&[it.x, it.y])),
        ),
        (&format!("Height {letter}"), Tone::Ink, short(focus.value)),
    ])
}

fn draw_arrow(figure: &Figure, overlay: &mut Overlay, [tail, tip]: [Xy; 2]) {
    overlay.arrow(tail, tip, Tone::Theory.pen(2.4));
    overlay.urgent_label(tip, tip - tail, &format!("∇{}", letter(figure)), Tone::Theory);
}

fn draw_on_map(figure: &Figure, overlay: &mut Overlay) {
    let view = overlay.view;
    if let Some(ends) = arrow(figure, super::surface::ground(figure)) {
        draw_arrow(figure, overlay, ends.map(|end| view.to_pixel(end)));
    }
}

fn draw_on_floor(figure: &Figure, overlay: &mut Overlay) {
    let projection = Projection::of(figure, overlay.view.size);
    let Some([tail, tip]) = arrow(figure, projection.ground) else { return };
    let on_hill = |at: Xy| projection.project(at, projection.height(figure, at)).0;
    let track: Vec<Xy> = between(tail, tip, 24).map(on_hill).collect();
    for end in [tail, tip] {
        overlay.pixel_line(
            &[projection.pixel(end, FLOOR), on_hill(end)],
            Tone::Ink.faded(0.55).pen(1.0).dashed(),
        );
    }
    overlay.pixel_line(&track, Tone::Gold.pen(2.0));
    if let Some(&top) = track.iter().rfind(|pixel| pixel.is_finite()) {
        overlay.pixel_label(top, xy(0.0, -1.0), "the hill above it", Tone::Gold);
    }
    draw_arrow(figure, overlay, [tail, tip].map(|end| projection.pixel(end, FLOOR)));
    for pixel in [projection.pixel(tail, FLOOR), on_hill(tail)] {
        let place = overlay.view.to_point(pixel);
        overlay.symbol(place, Shape::Circle, 4.5, Tone::Accent);
    }
}
