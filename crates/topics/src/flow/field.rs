//! Arrows along −∇J across the plot. The steeper the ground, the longer the arrow.

use crate::descent::{CURVE, MAP, ON_LANDSCAPE, dimension, objective, point_under};
use figure::prelude::*;

pub static FIELD: Instrument = Instrument {
    name: "field",
    switch: Some((Shelf::View, "Gradient field", "Arrows that point downhill, all over the plot")),
    place: Place::Nowhere,
    layers: &[(&CURVE, draw), (&MAP, draw)],
    ..ON_LANDSCAPE
};

/// In pixels.
const SPACING: f64 = 38.0;

/// Each point with the way down from it, of length 1 at the steepest. Lengths go as the square
/// root of the slope, so that gentle ground still shows its direction.
pub fn arrows(figure: &Figure, points: &[Xy]) -> Vec<(Xy, Xy)> {
    let downhill = |&at: &Xy| {
        let gradient = objective(figure).gradient(&point_under(figure, at));
        (at, xy(-gradient[0], gradient.get(1).map_or(0.0, |slope| -slope)))
    };
    let mut arrows: Vec<(Xy, Xy)> =
        points.iter().map(downhill).filter(|arrow| arrow.1.length().is_normal()).collect();
    let steepest = arrows.iter().fold(0.0, |most, arrow| arrow.1.length().max(most));
    for (_, way) in &mut arrows {
        *way = way.unit() * (0.3 + 0.7 * (way.length() / steepest).sqrt());
    }
    arrows
}

/// An arrow of one stroke, between two pixels.
pub fn stroke(sketch: &mut Sketch, from: Xy, to: Xy) {
    let back = (from - to).unit() * 4.0;
    let wings = [0.55, -0.55].map(|side| to + back + back.perpendicular() * side);
    sketch.pixel_line(&[from, to, wings[0], to, wings[1]], Tone::Theory.faded(0.7).pen(1.0));
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (view, is_curve) = (overlay.view, dimension(figure) == 1);
    let [columns, rows] = [view.size.x, view.size.y].map(|length| (length / SPACING) as u32);
    let cell = |index: u32| {
        let row =
            if is_curve { 0.07 } else { (f64::from(index / columns) + 0.5) / f64::from(rows) };
        xy(view.x.at((f64::from(index % columns) + 0.5) / f64::from(columns)), view.y.at(row))
    };
    let points: Vec<Xy> = (0..if is_curve { columns } else { columns * rows }).map(cell).collect();
    for (at, way) in arrows(figure, &points) {
        let (middle, half) =
            (view.to_pixel(at), view.heading(way) * (0.36 * SPACING * way.length()));
        stroke(overlay, middle - half, middle + half);
    }
}
