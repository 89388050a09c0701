//! A switch for each instrument that suits the scene, with a line on what it shows.

use super::{IN_PANEL, section};
use crate::descent::{renew_automatic_rate, runs};
use figure::prelude::*;

pub static SWITCHES: Instrument =
    Instrument { name: "bench", markup, verbs: &[&FLIP, &UNHIDE], ..IN_PANEL };

/// An instrument that brings a run with it gets a rate that suits.
pub static FLIP: Verb = Verb::new("flip", |figure, index, name| {
    let had_run = runs(figure).has_run(figure);
    (figure::tools::SWITCH.perform)(figure, index, name);
    if runs(figure).has_run(figure) && !had_run {
        renew_automatic_rate(figure);
    }
});

/// A lesson's scene may hide what has no switch, such as Play.
static UNHIDE: Verb =
    Verb::new("unhide", |figure, _, _| figure.hide.retain(|it| it.switch.is_some()));

const SHELVES: [(Shelf, &str); 4] = [
    (Shelf::View, "Show"),
    (Shelf::Run, "Runs"),
    (Shelf::Shape, "Shape"),
    (Shelf::Theory, "Theory"),
];

fn markup(figure: &Figure) -> Markup {
    let mut instruments = figure.instruments();
    instruments.retain(|instrument| instrument.suits(figure));
    let switches = |shelf: Shelf| {
        html! {
            @for &instrument in &instruments {
                @if let Some((_, label, line)) = instrument.switch.filter(|it| it.0 == shelf) {
                    @let id = format!("about-{}", instrument.name);
                    div.switch {
                        button type="button" data-do=(FLIP.name) value=(instrument.name)
                            aria-pressed=(instrument.is_wanted(figure)) aria-describedby=(id) { (label) }
                        span.note id=(id) { (line) }
                    }
                }
            }
        }
    };
    html! {
    @if figure.hide.iter().any(|it| it.switch.is_none()) {
        div.row { span.note { "This scene hides other parts." } (figure.button("Show them", &UNHIDE, "")) }
    }
    div role="group" aria-label="Instruments" {
        @for (name, switches) in SHELVES.map(|(shelf, name)| (name, switches(shelf))) {
            @if !switches.0.is_empty() { (section(name, switches)) }
        }
    }
    }
}
