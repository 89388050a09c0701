//! What the lab adds to a figure: its modes, the field for a formula, switches and ways to share.

mod bar;
mod limits;
mod modes;
mod run;
mod share;
mod switches;

pub use bar::{COPY_LINK, PROBLEM};
pub use share::{COPY_ELEMENT, COPY_IFRAME, MAKE_QUESTION, SAVE_SCENE, SHARE};

pub use switches::FLIP;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "lab",
    keys: &[&modes::LEFT],
    instruments: &[
        &bar::BAR,
        &PROBLEM,
        &run::RUN,
        &switches::SWITCHES,
        &limits::LIMITS,
        &share::FILES,
        &SHARE,
    ],
    leave: modes::leave,
    ..Topic::BLANK
};

const IN_LAB: Instrument = Instrument { presence: Presence::Usual, needs: Figure::is_lab, ..BLANK };

/// A slide's presenter can call for these too.
const IN_PANEL: Instrument = Instrument { needs: Figure::has_panel, place: Place::Panel, ..IN_LAB };

/// A part of the panel, under its name.
fn section(name: &str, content: Markup) -> Markup {
    html! { div.section role="group" aria-label=(name) { p.heading aria-hidden="true" { (name) } (content) } }
}
