//! The end of the lab's panel: export, embedding and the lecture, each in a fold, and files.

use super::{IN_LAB, section};
use crate::export;
use crate::lecture::{editor, form};
use figure::prelude::*;

pub static SHARE: Instrument = Instrument {
    name: "share",
    place: Place::Tray,
    markup,
    verbs: &[&COPY_ELEMENT, &COPY_IFRAME, &MAKE_QUESTION],
    ..IN_LAB
};

pub static FILES: Instrument = Instrument {
    name: "files",
    place: Place::Panel,
    markup: |figure| {
        let save = figure.button("Save the scene", &SAVE_SCENE, "");
        section(
            "File",
            html! { div.row { (save) (widgets::file_picker("Open a scene or a table")) } },
        )
    },
    verbs: &[&SAVE_SCENE],
    ..IN_LAB
};

pub static SAVE_SCENE: Verb = Verb::for_host("save-scene");
pub static MAKE_QUESTION: Verb = Verb::for_host("make-question");
pub static COPY_ELEMENT: Verb = Verb::for_host("copy-element");
pub static COPY_IFRAME: Verb = Verb::for_host("copy-iframe");

fn markup(figure: &Figure) -> Markup {
    let sheet = |content: Markup| html! { div.sheet { (content) } };
    let folds = html! {
        div.row {
            span.folds { (figure.fold(export::FOLD, "Export", &|| sheet(export::formats(figure)))) }
            span.folds { (figure.fold("embed", "Embed", &|| sheet(embedding(figure)))) }
            span.folds { (figure.fold(editor::FOLD, "Lecture", &|| sheet(form::markup(figure)))) }
            button.to-question type="button" data-do=(MAKE_QUESTION.name) { "Make this scene a question" }
            span.note.outcome aria-live="polite" { (figure.notice(&SHARE).unwrap_or("")) }
        }
    };
    section("Teach", folds)
}

fn embedding(figure: &Figure) -> Markup {
    html! {
        div.row { (figure.button("Copy the element", &COPY_ELEMENT, "")) (figure.button("Copy an iframe", &COPY_IFRAME, "")) }
        p.note { "Paste either into the HTML of your page. Choose the iframe for a course system that strips scripts." }
    }
}
