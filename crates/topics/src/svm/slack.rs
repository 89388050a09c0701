//! The price C of slack, and each point's slack as the way back to its edge of the band.

use super::plane::PLANE;
use super::problem::{classes, price, solved};
use super::subgradient::SUBGRADIENT;
use super::{ON_CLASSES, classifier, classifier_mut};
use crate::descent::renew_automatic_rate;
use data::split::thinned;
use figure::prelude::*;
use models::svm::{C_RANGE, Fit};

pub static SLACK: Instrument = Instrument {
    name: "slack",
    presence: Presence::OnSlideWith(&[&classifier::C]),
    switch: Some((Shelf::View, "Soft margin", "Lets points into the band, at a price C")),
    place: Place::Knobs,
    markup,
    layers: &[(&PLANE, draw)],
    verbs: &[&SLIDE],
    ..ON_CLASSES
};

static SLIDE: Verb =
    Verb::new("slide-c", |figure, _, power| slide(figure, number::read(power).unwrap_or(0.0)))
        .locked_by(&classifier::C);

fn slide(figure: &mut Figure, power: f64) {
    classifier_mut(figure).c = Some(round_to(10f64.powf(power), 2)).filter(|c| C_RANGE.contains(c));
    // A subgradient grows with C.
    if figure.shows(&SUBGRADIENT) {
        renew_automatic_rate(figure);
    }
}

fn markup(figure: &Figure) -> Markup {
    let c = price(figure);
    let power = c.map_or(3.0, f64::log10);
    html! {
        div.row {
            @if !figure.shows(&SUBGRADIENT) {
                (figure.choice("Hard", &classifier::C, "hard", c.is_none()))
                (figure.choice("Soft", &classifier::C, &exact(c.unwrap_or(1.0)), c.is_some()))
            }
            span.constant { (figure.slider("Price C", &SLIDE, [power.floor().min(-3.0), power.ceil().max(3.0), 0.05], power, &c.map_or("hard".into(), short))) }
            (figure.field("Price C value", &classifier::C, &c.map_or("hard".into(), exact)))
        }
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    if !figure.shows(&super::best::BEST) {
        return;
    }
    let (fit, classes) = (solved(figure), classes(figure));
    let Ok(Fit::Solved(solution)) = &*fit else { return };
    let line = solution.line();
    let width = if classes.points.len() > super::plane::FEW { 0.5 } else { 1.8 };
    let is_drawn = solution.margin.is_finite();
    for index in thinned(&solution.support, 300).into_iter().filter(|_| is_drawn) {
        let at = classes.points[index];
        overlay.line(&[at, line.foot(at, classes.label(index))], Tone::Warning.pen(width));
    }
}
