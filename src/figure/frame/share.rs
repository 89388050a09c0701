//! The lab's shelf for teachers: export, embedding and the lecture, each in a fold.

use super::{export, slides};
use crate::figure::Figure;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use maud::{Markup, html};

pub const SHARE: Instrument = Instrument {
    name: "share",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    applies: |figure| figure.is_lab,
    place: Place::Main,
    markup,
    actions: &[
        ("shared", |figure, _, outcome| figure.notice = Some((SHARE.name, outcome.into()))),
        ("refuse-export", |figure, _, reason| figure.refuse(reason.into())),
    ],
    ..BLANK
};

fn markup(figure: &Figure) -> Markup {
    let sheet = |content: Markup| html! { div.sheet { (content) } };
    html! {
        div.shelf role="group" aria-label="Teach" {
            span.note aria-hidden="true" { "Teach" }
            div.row {
                span.folds { (figure.fold(export::FOLD, "Export", &|| sheet(export::formats(figure)))) }
                span.folds { (figure.fold("embed", "Embed", &|| sheet(embedding()))) }
                span.folds { (figure.fold(slides::FOLD, "Lecture", &|| sheet(slides::editor(figure)))) }
                span.note.outcome aria-live="polite" { (figure.notice_from(SHARE.name).unwrap_or("")) }
            }
        }
    }
}

fn embedding() -> Markup {
    html! {
        div.row { (export::button("Copy the element", "element")) (export::button("Copy an iframe", "iframe")) }
        p.note { "Paste either into the HTML of your page. Choose the iframe for a course system that strips scripts." }
    }
}
