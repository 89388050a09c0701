//! The lab's exact start and step count, and a switch for each instrument.

use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence, Shelf};
use crate::figure::instruments::INSTRUMENTS;
use crate::figure::run::{method, rate::RATE};
use crate::figure::{Figure, widgets};
use crate::scene::values::write_numbers;
use maud::{Markup, html};

pub const BENCH: Instrument = Instrument {
    name: "bench",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    applies: |figure| figure.is_lab,
    place: Place::Main,
    markup,
    actions: &[("switch", |figure, _, name| {
        if let Some(instrument) = INSTRUMENTS.iter().find(|instrument| instrument.name == name) {
            let had_rate = RATE.suits(figure);
            figure.switch(instrument);
            if RATE.suits(figure) && !had_rate {
                figure.scene.renew_automatic_rate();
            }
        }
    })],
    ..BLANK
};

fn markup(figure: &Figure) -> Markup {
    let scene = &figure.scene;
    let offered = |shelf: Shelf| {
        let labelled = INSTRUMENTS
            .iter()
            .filter_map(move |it| Some((it, it.switch.filter(|switch| switch.0 == shelf)?.1)));
        labelled.filter(|(instrument, _)| instrument.suits(figure))
    };
    html! {
        @if figure.shows(&RATE) {
            div.row {
                @if !scene.is_classifier() {
                    label.wide { "Start" (widgets::field("Start", "start", &write_numbers(&scene.start).replace(',', ", "))) }
                }
                label { "Steps" (widgets::field("Steps", "steps", &scene.steps.to_string())) }
                @if !scene.is_classifier() { (method::choices(figure)) }
            }
        }
        @for (shelf, name) in Shelf::ALL.into_iter().filter(|it| offered(it.0).next().is_some()) {
            div.shelf role="group" aria-label=(name) {
                span.note aria-hidden="true" { (name) }
                div.row.chips {
                    @for (instrument, label) in offered(shelf) {
                        (widgets::choice(label, "switch", instrument.name, instrument.is_wanted(scene)))
                    }
                }
            }
        }
        div.shelf role="group" aria-label="File" {
            span.note aria-hidden="true" { "File" }
            div.row { button type="button" data-save { "Save the scene" } (widgets::file_picker("Open a scene or a table")) }
        }
    }
}
