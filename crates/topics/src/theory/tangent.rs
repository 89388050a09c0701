//! The tangent at the present iterate: the fall it promises, beside the fall the step delivers.

use super::change;
use super::cut::{CUT, Stride};
use crate::descent::with_rate_symbol;
use crate::descent::{CURVE, ON_LANDSCAPE, is_plain, setup};
use figure::prelude::*;

pub static TANGENT: Instrument = Instrument {
    name: "tangent",
    is_listed: true,
    is_outcome: true,
    switch: Some((
        Shelf::Theory,
        "Tangent",
        "The fall that the slope promises, beside the real one",
    )),
    applies: is_plain,
    markup,
    layers: &[(&CURVE, draw), (&CUT, draw)],
    ..ON_LANDSCAPE
};

fn markup(figure: &Figure) -> Markup {
    let Some(stride) = Stride::of(figure) else {
        return widgets::note("There is no tangent at this point.");
    };
    let Stride { from, to, slope } = stride;
    html! {
        (widgets::readings(&[
            ("Slope", Tone::Theory, short(slope)),
            (&with_rate_symbol(figure, "Distance moved, α × |slope|"), Tone::Ink, short((to.x - from.x).abs())),
            ("The tangent promises", Tone::Theory, change(setup(figure).rate.get() * slope * slope)),
            ("The step delivers", Tone::Accent, change(from.y - to.y)),
        ]))
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(stride) = Stride::of(figure) else { return };
    let promised = xy(stride.to.x, stride.tangent(stride.to.x));
    overlay.rule(stride.from, xy(1.0, stride.slope), Tone::Theory.pen(1.5));
    overlay.line(&[promised, stride.to], Tone::Muted.pen(1.0).dashed());
    overlay.symbol(promised, Shape::Square, 3.5, Tone::Theory);
    overlay.symbol(stride.to, Shape::Ring, 4.5, Tone::Accent);
    if stride.slope != 0.0 {
        let ahead = -stride.slope.signum();
        overlay.label_or_point(promised, xy(-ahead, 0.6), "promised", Tone::Theory);
        // The parabola names its own point above this one.
        let rise = if figure.shows(&super::parabola::PARABOLA) { 0.6 } else { -0.6 };
        overlay.label_or_point(stride.to, xy(ahead, rise), "delivered", Tone::Accent);
    }
}
