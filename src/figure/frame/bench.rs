//! The lab's exact start and step count, and a switch for each instrument.

use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::instruments::INSTRUMENTS;
use crate::figure::run::rate::RATE;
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
            figure.switch(instrument);
        }
    })],
    ..BLANK
};

fn markup(figure: &Figure) -> Markup {
    let scene = &figure.scene;
    let offered = INSTRUMENTS.iter().filter(|it| !it.label.is_empty() && it.suits(figure));
    html! {
        @if figure.has(&RATE) {
            div.row {
                @if !scene.is_classifier() {
                    label.wide { "Start" (widgets::field("Start", "start", &write_numbers(&scene.start).replace(',', ", "))) }
                }
                label { "Steps" (widgets::field("Steps", "steps", &scene.steps.to_string())) }
            }
        }
        div.row.chips role="group" aria-label="Instruments" {
            @for instrument in offered {
                (widgets::choice(instrument.label, "switch", instrument.name, instrument.is_wanted(scene)))
            }
        }
    }
}
