//! The parabola J(θ) + g·d + β‖d‖²/2 that a β-smooth objective stays under.
//!
//! With d = −αg it guarantees a fall of α(1 − αβ/2)‖g‖².

use super::change;
use super::cut::{CUT, Stride};
use crate::descent::with_rate_symbol;
use crate::descent::{
    CURVE, ON_LANDSCAPE, dimension, focus, is_plain, objective, per_objective, setup,
    visible_window,
};
use analysis::landscape::smoothness;
use figure::prelude::*;

pub static PARABOLA: Instrument = Instrument {
    name: "parabola",
    is_outcome: true,
    switch: Some((Shelf::Theory, "β parabola", "The fall that smoothness guarantees")),
    applies: is_plain,
    markup,
    layers: &[(&CURVE, draw), (&CUT, draw)],
    ..ON_LANDSCAPE
};

/// β and the step that it covers, or why there is no guarantee.
fn guarantee(figure: &Figure) -> Result<(f64, Stride), &'static str> {
    let (objective, window) = (objective(figure), visible_window(figure));

    let beta = per_objective(figure, window.clone(), &|| smoothness::beta(objective, &window));
    let beta = beta.ok_or("No β holds in this view: somewhere in it the slope jumps, grows without limit or is not defined.")?;
    let focus = focus(figure);
    let is_in_view = |at: &[f64]| window.iter().zip(at).all(|(range, &x)| range.contains(x));
    if !(objective.is_quadratic() || is_in_view(&focus.at) && is_in_view(&focus.plain_next)) {
        return Err(
            "This step leaves the view. β was measured only inside it, so it guarantees nothing here.",
        );
    }
    Ok((beta, Stride::of(figure).ok_or("There is no slope at this point.")?))
}

fn markup(figure: &Figure) -> Markup {
    let (beta, stride) = match guarantee(figure) {
        Ok(guarantee) => guarantee,
        Err(reason) => return html! { div.rows-4 { (widgets::note(reason)) } },
    };
    let rate = setup(figure).rate.get();
    let fall = rate * (1.0 - rate * beta / 2.0) * stride.slope * stride.slope;
    let name = if objective(figure).is_quadratic() {
        "β, everywhere"
    } else {
        "β, measured in this view"
    };
    html! {
        div.rows-4 {
            (widgets::readings(&[
                (name, Tone::Ink, short(beta)),
                ("A fall is guaranteed for", Tone::Ink, with_rate_symbol(figure, &if beta > 0.0 { format!("α < {}", short(2.0 / beta)) } else { "any α".into() })),
                ("At worst", Tone::Violet, change(fall)),
                ("The step delivers", Tone::Accent, change(stride.from.y - stride.to.y)),
            ]))
        }
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Ok((beta, stride)) = guarantee(figure) else { return };
    let ceiling = |x: f64| stride.tangent(x) + beta / 2.0 * (x - stride.from.x).powi(2);
    // On the cut, a measured β is known to hold only as far as the step goes.
    let is_limited = dimension(figure) == 2 && !objective(figure).is_quadratic();
    let holds = |x: f64| !is_limited || (stride.from.x..=stride.to.x).contains(&x);
    overlay
        .graph(&|x| if holds(x) { ceiling(x) } else { f64::NAN }, Tone::Violet.pen(1.8).dashed());
    let worst = xy(stride.to.x, ceiling(stride.to.x));
    overlay.line(&[worst, stride.to], Tone::Violet.faded(0.6).pen(1.0));
    overlay.symbol(stride.to, Shape::Ring, 4.5, Tone::Accent);
    overlay.symbol(worst, Shape::Diamond, 4.0, Tone::Violet);
    overlay.label(worst, xy(-stride.slope.signum(), -0.6), "at worst", Tone::Violet);
}
