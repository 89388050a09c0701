//! The price C of slack, and each point's slack as the way back to its edge of the band.

use super::subgradient::SUBGRADIENT;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Shelf};
use crate::figure::{Figure, widgets};
use crate::paint::Tone;
use data::split::thinned;
use math::number::{exact, round_to, short};
use maud::{Markup, html};
use models::svm::{C_RANGE, Fit};

pub const SLACK: Instrument = Instrument {
    name: "slack",
    switch: Some((Shelf::View, "Soft margin")),
    needs: Needs::Classes,
    place: Place::Main,
    markup,
    layers: &[("plane", draw)],
    actions: &[("slide-c", |figure, _, power| {
        let c = round_to(10f64.powf(power.parse().unwrap_or(0.0)), 2);
        figure.scene.classifier.c = Some(c).filter(|c| C_RANGE.contains(c));
        // A subgradient grows with C.
        if figure.shows(&SUBGRADIENT) {
            figure.scene.renew_automatic_rate();
        }
    })],
    ..BLANK
};

fn markup(figure: &Figure) -> Markup {
    let c = figure.price();
    let power = c.map_or(3.0, f64::log10);
    html! {
        div.row {
            @if !figure.shows(&SUBGRADIENT) {
                (widgets::choice("Hard", "c", "hard", c.is_none()))
                (widgets::choice("Soft", "c", &exact(c.unwrap_or(1.0)), c.is_some()))
            }
            (widgets::slider("Price C", "slide-c", [power.floor().min(-3.0), power.ceil().max(3.0), 0.05], power, &c.map_or("hard".into(), short)))
        }
    }
}

fn draw(figure: &Figure, board: &mut Board) {
    let (fit, classes) = (figure.fit(figure.price()), figure.classes());
    let Ok(Fit::Solved(solution)) = &*fit else { return };
    let line = solution.line();
    for index in thinned(&solution.support, 300)
        .into_iter()
        .filter(|_| solution.margin.is_finite() && figure.shows(&super::best::BEST))
    {
        let (at, width) = (
            classes.points[index],
            if classes.points.len() > super::plane::FEW { 0.5 } else { 1.8 },
        );
        board.line(&[at, line.foot(at, classes.label(index))], Tone::Warning.pen(width));
    }
}
