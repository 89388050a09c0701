//! The lab's field for the objective, and the buttons that act on the whole scene.

use crate::figure::instrument::{BLANK, Instrument, Place, Presence};
use crate::figure::{Figure, widgets};
use maud::{Markup, html};

pub const FORMULA: Instrument = Instrument {
    name: "formula",
    presence: Presence::Usual,
    applies: |figure| figure.is_lab,
    place: Place::Head,
    markup,
    actions: &[
        ("undo", |figure, _, _| travel(figure, -1)),
        ("redo", |figure, _, _| travel(figure, 1)),
        ("copied", |figure, _, outcome| figure.notice = Some((FORMULA.name, outcome.into()))),
    ],
    ..BLANK
};

fn travel(figure: &mut Figure, by: isize) {
    figure.history.record(&figure.scene);
    let scene = figure.history.move_by(by);
    figure.replace_scene(scene);
}

fn markup(figure: &Figure) -> Markup {
    let text = figure.draft.as_deref().unwrap_or(figure.scene.objective().text());
    html! {
        input.objective type="text" data-do="f" data-live aria-label="Objective" value=(text)
            aria-invalid=[figure.draft.as_ref().map(|_| "true")] autocomplete="off"
            autocapitalize="off" spellcheck="false" placeholder="A formula, such as x^2 + 4y^2";
        (widgets::icon("Undo", "undo", "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7", figure.history.can_move(-1)))
        (widgets::icon("Redo", "redo", "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9", figure.history.can_move(1)))
        button.copy type="button" data-copy { "Copy link" }
        span.toast aria-live="polite" { (figure.notice_from(FORMULA.name).unwrap_or("")) }
    }
}
