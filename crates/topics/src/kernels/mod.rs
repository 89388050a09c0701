//! The classifier's dual problem, and the kernels that curve its boundary.

mod bars;
mod boundary;
mod bounds;
mod bumps;
mod by_hand;
mod choice;
pub mod column;
mod controls;
mod errors;
mod facts;
mod fit;
mod fitted;
mod gram;
mod kinds;
mod lift;
mod report;
#[cfg(feature = "scripts")]
mod script;
mod smo;
mod survey;
mod trial;

pub use choice::polynomial;

use crate::svm::{OtherFit, classification};
use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "kernels",
    keys: &[
        &choice::KERNEL,
        &choice::GAMMA,
        &choice::DEGREE,
        &choice::OFFSET,
        &by_hand::MULTIPLIERS,
        &smo::MOVES,
        &lift::RISE,
    ],
    instruments: &[
        &controls::MENU,
        &boundary::BOUNDARY,
        &controls::WIDTH,
        &controls::POWER,
        &controls::UNITS,
        &by_hand::BY_HAND,
        &smo::SMO,
        &bars::BARS,
        &bounds::BOUNDS,
        &kinds::KINDS,
        &lift::LIFT,
        &lift::RAISING,
        &bumps::BUMPS,
        &gram::GRAM,
        &errors::ERRORS,
        &errors::LACK,
        &errors::TRAINING,
        &errors::HELD_OUT,
        &report::OUTCOME,
        &report::VALUES,
    ],
    offers: &[
        &OtherFit {
            is_in_use,
            reading: controls::reading,
            headings: report::headings,
            cells: report::cells,
        },
        #[cfg(feature = "scripts")]
        &crate::export::Script(script::write),
        #[cfg(feature = "scripts")]
        &crate::export::Table(script::table),
        #[cfg(feature = "scripts")]
        &crate::descent::facts::Facts(facts::measure),
    ],
    after_reading: choice::follow,
    work: fit::work,
    errand: column::begin,
    ..Topic::BLANK
};

/// Whether the points are fitted in the dual, and not by the exact solver for a line.
fn is_in_use(figure: &Figure) -> bool {
    let is_asked_for = |it: &&Instrument| it.is_wanted(figure) && it.suits(figure);
    classification(figure).is_some()
        && (choice::choice(figure).family != choice::Family::Linear
            || [&by_hand::BY_HAND, &smo::SMO, &kinds::KINDS].iter().any(is_asked_for))
}
