//! The field for the objective, and the buttons that act on the whole scene.

use super::modes::{CHOOSE_MODE, mode_buttons};
use super::{IN_LAB, IN_PANEL};
use crate::descent::{formula, objective, posed};
use figure::prelude::*;
use figure::tools::{REDO, undo_button};

pub static BAR: Instrument = Instrument {
    name: "bar",
    place: Place::Head,
    order: Order::Last,
    markup: |figure| {
        let redo = "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9";
        html! { (undo_button(figure)) (figure.icon("Redo", &REDO, redo, figure.history.can_move(1))) }
    },
    ..IN_LAB
};

pub static PROBLEM: Instrument = Instrument {
    name: "formula",
    place: Place::Problem,
    markup,
    verbs: &[&CHOOSE_MODE, &COPY_LINK],
    ..IN_PANEL
};

pub static COPY_LINK: Verb = Verb::for_host("copy-link");

const CHAIN: &str =
    "m6.5 9.5 3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1m-3 3-1 1a2.8 2.8 0 0 1-4-4l1-1";

fn markup(figure: &Figure) -> Markup {
    let hint = Some("A formula, such as x^2 + 4y^2");
    html! {
        @if figure.is_lab() {
            div.row.kinds {
                (mode_buttons(figure))
                button.copy.icon type="button" data-do=(COPY_LINK.name) aria-label="Copy link" title="Copy link" { (widgets::glyph(CHAIN)) span { "Copy link" } }
                span.toast aria-live="polite" { (figure.notice(&PROBLEM).unwrap_or("")) }
            }
        }
        @if posed(figure).mode.place == formula::MODE.place {
            (figure.text_input("objective", "Objective", &formula::F, objective(figure).text(), hint))
        }
    }
}
