//! The top of the lab: the field for the objective, and the buttons that act on the whole scene.

use super::IN_LAB;
use super::modes::{CHOOSE_MODE, mode_buttons};
use crate::descent::posed;
use crate::descent::{formula, objective};
use figure::prelude::*;
use figure::tools::{REDO, undo_button};

pub static BAR: Instrument = Instrument {
    name: "formula",
    place: Place::Head,
    markup,
    verbs: &[&CHOOSE_MODE, &COPY_LINK],
    ..IN_LAB
};

pub static COPY_LINK: Verb = Verb::for_host("copy-link");

fn markup(figure: &Figure) -> Markup {
    let hint = Some("A formula, such as x^2 + 4y^2");
    html! {
        (mode_buttons(figure))
        @if posed(figure).mode.place == formula::MODE.place {
            (figure.text_input("objective", "Objective", &formula::F, objective(figure).text(), hint))
        } @else {
            span.spacer {}
        }
        (undo_button(figure))
        (figure.icon("Redo", &REDO, "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9", figure.history.can_move(1)))
        button.copy type="button" data-do=(COPY_LINK.name) { "Copy link" }
        span.toast aria-live="polite" { (figure.notice(&BAR).unwrap_or("")) }
    }
}
