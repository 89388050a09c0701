//! Lectures: sequences of scenes that a teacher collects in the lab, keeps and presents.

mod choice;
pub mod editor;
mod format;
pub mod library;
pub mod presenter;

pub use choice::Lectures;
pub use format::{Lecture, MOST_SLIDES, Opened, Slide};

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "lecture",
    instruments: &[&presenter::PRESENTER, &editor::EDITOR],
    kept: presenter::KEPT,
    claim: presenter::claim,
    ..Topic::BLANK
};

pub fn lectures(figure: &Figure) -> &Lectures {
    figure.lasting.get()
}

pub fn lectures_mut(figure: &mut Figure) -> &mut Lectures {
    figure.lasting.edit()
}
