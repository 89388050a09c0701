//! The primal value from above and the dual from below, and the gap between them.

use super::bars::{self, BARS};
use super::by_hand::{self, BY_HAND, in_hand};
use super::fit::{best, shown};
use super::smo;
use crate::svm::ON_CLASSES;
use figure::prelude::*;

pub static BOUNDS: Instrument = Instrument {
    name: "bounds",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&BARS),
    place: Place::Twin,
    class: Some("paired"),
    markup,
    plot: Some(Plot {
        title: Some("Primal and dual"),
        press: |_, _| Some(Drag::or_tap(scrub)),
        ..Plot::framed_by(view)
    }),
    layers: &[(&BOUNDS, draw)],
    ..ON_CLASSES
};

fn markup(_: &Figure) -> Markup {
    html! { (widgets::title("Primal and dual")) (widgets::plot("The primal value above, and the dual value below it.", false)) }
}

fn scrub(figure: &mut Figure, _: usize, to: Xy) {
    match figure.shows(&BY_HAND) {
        true => by_hand::set(figure, in_hand(figure), to.x),
        false => smo::go_to(figure, to.x.round() as usize),
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let end = if figure.shows(&BY_HAND) {
        bars::top(figure)
    } else {
        smo::last_step(figure).max(1) as f64
    };
    let middle = best(figure).or_else(|| shown(figure)).map_or(1.0, |it| it.dual.abs());
    let y = Range::repaired(-0.25 * middle, 3.2 * middle);
    axes::with_gutter(Viewport { x: Range::repaired(0.0, end), y, size }, Scale::Plain)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let is_by_hand = figure.shows(&BY_HAND);
    axes::vertical(overlay, "", Scale::Plain, true);
    match is_by_hand {
        true => {
            let subscript = |digit: char| char::from_u32(digit as u32 - '0' as u32 + '₀' as u32);
            let number: String =
                (in_hand(figure) + 1).to_string().chars().filter_map(subscript).collect();
            axes::horizontal(overlay, &format!("a{number}"), Scale::Plain)
        }
        false => axes::horizontal(overlay, "step", Scale::Whole),
    }
    let Some(fitted) = shown(figure) else { return };
    let (x, curves) = match is_by_hand {
        true => (fitted.multipliers[in_hand(figure)], by_hand::curves(figure, bars::top(figure))),
        false => (smo::step(figure) as f64, smo::curves(figure)),
    };
    let ends = [fitted.primal, fitted.dual].map(|value| xy(x, value));
    let highest = xy(x, fitted.primal.min(overlay.view.y.high()));
    overlay.line(&[highest, ends[1]], Tone::Accent.pen(2.2));
    let styles =
        [("primal", Tone::Curve, Shape::Square, -1.0), ("dual", Tone::Gold, Shape::Diamond, 1.0)];
    for ((curve, at), (name, tone, shape, side)) in curves.iter().zip(ends).zip(styles) {
        overlay.line(curve, tone.pen(1.7));
        overlay.symbol(at, shape, 3.8, tone);
        overlay.label_or_point(at, xy(0.8, side), &format!("{name} {}", short(at.y)), tone);
    }
}
