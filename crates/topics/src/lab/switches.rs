//! The lab's exact start and step count, and a switch for each instrument.

use super::IN_LAB;
use crate::descent::panels::rate;
use crate::descent::runs;
use crate::descent::{problem, renew_automatic_rate, setup};
use figure::prelude::*;

pub static SWITCHES: Instrument = Instrument {
    name: "bench",
    place: Place::Main,
    order: Order::Last,
    markup,
    verbs: &[&FLIP, &SAVE_SCENE],
    ..IN_LAB
};

pub static SAVE_SCENE: Verb = Verb::for_host("save-scene");

/// An instrument that brings a run with it gets a rate that suits.
static FLIP: Verb = Verb::new("flip", |figure, index, name| {
    let had_run = runs(figure).has_run(figure);
    (figure::tools::SWITCH.perform)(figure, index, name);
    if runs(figure).has_run(figure) && !had_run {
        renew_automatic_rate(figure);
    }
});

const SHELVES: [(Shelf, &str); 4] = [
    (Shelf::View, "Show"),
    (Shelf::Run, "Runs"),
    (Shelf::Shape, "Shape"),
    (Shelf::Theory, "Theory"),
];

fn markup(figure: &Figure) -> Markup {
    let (descends, instruments) = (problem(figure).descends_objective(), figure.instruments());
    let offered = |shelf: Shelf| {
        let labelled = instruments
            .iter()
            .filter_map(move |it| Some((it, it.switch.filter(|it| it.0 == shelf)?.1)));
        labelled.filter(|(instrument, _)| instrument.suits(figure))
    };
    html! {
        @if figure.shows(&rate::RATE) {
            div.row {
                @if descends {
                    @let start = values::write_numbers(&setup(figure).start).replace(',', ", ");
                    label.wide { "Start" (figure.field("Start", &setup::START, &start)) }
                }
                label { "Steps" (figure.field("Steps", &setup::STEPS, &setup(figure).steps.to_string())) }
                @if descends { (crate::descent::panels::method::choices(figure)) }
            }
        }
        @for (shelf, name) in SHELVES.into_iter().filter(|it| offered(it.0).next().is_some()) {
            div.shelf role="group" aria-label=(name) {
                span.note aria-hidden="true" { (name) }
                div.row.chips {
                    @for (instrument, label) in offered(shelf) {
                        (figure.choice(label, &FLIP, instrument.name, instrument.is_wanted(figure)))
                    }
                }
            }
        }
        div.shelf role="group" aria-label="File" {
            span.note aria-hidden="true" { "File" }
            div.row { (figure.button("Save the scene", &SAVE_SCENE, "")) (widgets::file_picker("Open a scene or a table")) }
        }
    }
}
