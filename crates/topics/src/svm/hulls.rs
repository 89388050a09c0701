//! The convex hull of each class, and the shortest segment between the two.

use super::ON_LINES;
use super::drawing::style;
use super::plane::PLANE;
use super::problem::{hulls, solved};
use figure::prelude::*;
use models::svm::closest_pair;

pub static HULLS: Instrument = Instrument {
    name: "hulls",
    switch: Some((Shelf::View, "Hulls", "A rubber band round each class")),
    place: Place::Nowhere,
    layers: &[(&PLANE, draw)],
    ..ON_LINES
};

pub fn draw_hulls(figure: &Figure, overlay: &mut Overlay) {
    for (hull, class) in hulls(figure).0.iter().zip([true, false]).filter(|it| !it.0.is_empty()) {
        let tone = style(class).1;
        overlay.area(hull, tone.faded(0.12));
        overlay.line(&[hull, &hull[..1]].concat(), tone.faded(0.7).pen(1.1));
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let hulls = hulls(figure);
    let pair = closest_pair(&hulls.0[0], &hulls.0[1]);
    // Where a hard margin fails, the best line's instrument has drawn the hulls as its proof.
    let is_drawn = figure.shows(&super::best::BEST)
        && matches!(*solved(figure), Ok(models::svm::Fit::Inseparable { .. }));
    if !is_drawn {
        draw_hulls(figure, overlay);
    }
    if let Some(ends) = pair.filter(|_| !figure.is_predicting) {
        overlay.line(&ends, Tone::Ink.pen(1.4));
        ends.into_iter().for_each(|end| overlay.symbol(end, Shape::Circle, 2.6, Tone::Ink));
    }
}
