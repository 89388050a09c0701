//! What the lab adds to a figure: its modes, the field for a formula, switches and ways to share.

mod bar;
mod modes;
mod share;
mod switches;

pub use bar::{BAR, COPY_LINK};
pub use share::{COPY_ELEMENT, COPY_IFRAME, SHARE};
pub use switches::SAVE_SCENE;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "lab",
    keys: &[&modes::LEFT],
    instruments: &[&BAR, &switches::SWITCHES, &SHARE],
    leave: modes::leave,
    ..Topic::BLANK
};

const IN_LAB: Instrument = Instrument { presence: Presence::Usual, needs: Figure::is_lab, ..BLANK };
