//! The convex hull of each class, and the shortest segment between the two.

use super::style;
use crate::figure::Figure;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Shelf};
use crate::paint::{Shape, Tone};
use models::svm::closest_pair;

pub const HULLS: Instrument = Instrument {
    name: "hulls",
    switch: Some((Shelf::View, "Hulls")),
    needs: Needs::Classes,
    place: Place::Nowhere,
    layers: &[("plane", draw)],
    ..BLANK
};

pub fn draw_hulls(figure: &Figure, board: &mut Board) {
    for (hull, class) in figure.hulls().0.iter().zip([true, false]).filter(|it| !it.0.is_empty()) {
        let tone = style(class).1;
        board.area(hull, tone.faded(0.12));
        board.line(&[hull, &hull[..1]].concat(), tone.faded(0.7).pen(1.1));
    }
}

fn draw(figure: &Figure, board: &mut Board) {
    let hulls = figure.hulls();
    let pair = closest_pair(&hulls.0[0], &hulls.0[1]);
    // Where a hard margin fails, the best line's instrument has drawn the hulls as its proof.
    let is_drawn = figure.shows(&super::best::BEST)
        && matches!(*figure.fit(figure.price()), Ok(models::svm::Fit::Inseparable { .. }));
    if !is_drawn {
        draw_hulls(figure, board);
    }
    if let Some(ends) = pair {
        board.line(&ends, Tone::Ink.pen(1.4));
        ends.into_iter().for_each(|end| board.symbol(end, Shape::Circle, 2.6, Tone::Ink));
    }
}
