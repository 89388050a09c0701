//! The tangent at the present iterate: the fall it promises, beside the fall the step delivers.

use super::change;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Shelf};
use crate::figure::surface::cut::Stride;
use crate::figure::{Figure, widgets};
use crate::paint::{Shape, Tone};
use math::geometry::xy;
use math::number::short;
use maud::{Markup, html};

pub const TANGENT: Instrument = Instrument {
    name: "tangent",
    switch: Some((Shelf::Theory, "Tangent")),
    applies: Figure::is_plain,
    markup,
    layers: &[("curve", draw), ("cut", draw)],
    ..BLANK
};

fn markup(figure: &Figure) -> Markup {
    let Some(stride) = Stride::of(figure) else {
        return widgets::note("There is no tangent at this point.");
    };
    let Stride { from, to, slope } = stride;
    html! {
        (widgets::readings(&[
            ("Slope", Tone::Theory, short(slope)),
            ("Distance moved, α × |slope|", Tone::Ink, short((to.x - from.x).abs())),
            ("The tangent promises", Tone::Theory, change(figure.scene.rate.get() * slope * slope)),
            ("The step delivers", Tone::Accent, change(from.y - to.y)),
        ]))
    }
}

fn draw(figure: &Figure, board: &mut Board) {
    let Some(stride) = Stride::of(figure) else { return };
    let promised = xy(stride.to.x, stride.tangent(stride.to.x));
    board.rule(stride.from, xy(1.0, stride.slope), Tone::Theory.pen(1.5));
    board.line(&[promised, stride.to], Tone::Muted.pen(1.0).dashed());
    board.symbol(promised, Shape::Square, 3.5, Tone::Theory);
    board.symbol(stride.to, Shape::Ring, 4.5, Tone::Accent);
    if stride.slope != 0.0 {
        let ahead = -stride.slope.signum();
        board.label_or_point(promised, xy(-ahead, 0.6), "promised", Tone::Theory);
        // The parabola names its own point above this one.
        let rise = if figure.shows(&super::parabola::PARABOLA) { 0.6 } else { -0.6 };
        board.label_or_point(stride.to, xy(ahead, rise), "delivered", Tone::Accent);
    }
}
