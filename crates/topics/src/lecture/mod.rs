//! Lectures: sequences of scenes that a teacher collects in the lab, keeps and presents.

mod choice;
pub mod editor;
pub mod form;
mod format;
pub mod library;
pub mod prediction;
pub mod presenter;
pub mod room;

pub use choice::Lectures;
pub use format::{LONGEST_CAPTION, Lecture, MOST_SLIDES, Opened, Slide};

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "lecture",
    keys: &[&prediction::PREDICT],
    instruments: &[
        &presenter::PRESENTER,
        &presenter::CAPTION,
        &presenter::TEXT,
        &prediction::QUESTION,
        &room::CODE,
        &editor::EDITOR,
    ],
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
