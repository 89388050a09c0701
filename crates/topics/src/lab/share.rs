//! The lab's shelf for teachers: export, embedding and the lecture, each in a fold.

use super::IN_LAB;
use crate::export;
use crate::lecture::editor;
use figure::prelude::*;

pub static SHARE: Instrument = Instrument {
    name: "share",
    order: Order::Last,
    place: Place::Main,
    markup,
    verbs: &[&COPY_ELEMENT, &COPY_IFRAME],
    ..IN_LAB
};

pub static COPY_ELEMENT: Verb = Verb::for_host("copy-element");
pub static COPY_IFRAME: Verb = Verb::for_host("copy-iframe");

fn markup(figure: &Figure) -> Markup {
    let sheet = |content: Markup| html! { div.sheet { (content) } };
    html! {
        div.shelf role="group" aria-label="Teach" {
            span.note aria-hidden="true" { "Teach" }
            div.row {
                span.folds { (figure.fold(export::FOLD, "Export", &|| sheet(export::formats(figure)))) }
                span.folds { (figure.fold("embed", "Embed", &|| sheet(embedding(figure)))) }
                span.folds { (figure.fold(editor::FOLD, "Lecture", &|| sheet(editor::markup(figure)))) }
                span.note.outcome aria-live="polite" { (figure.notice(&SHARE).unwrap_or("")) }
            }
        }
    }
}

fn embedding(figure: &Figure) -> Markup {
    html! {
        div.row { (figure.button("Copy the element", &COPY_ELEMENT, "")) (figure.button("Copy an iframe", &COPY_IFRAME, "")) }
        p.note { "Paste either into the HTML of your page. Choose the iframe for a course system that strips scripts." }
    }
}
