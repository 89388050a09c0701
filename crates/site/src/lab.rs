//! The page for free work: one figure that keeps its scene in the address.

use crate::page::{self, Kind, Page};
use crate::{gallery, help, one_file};
use figure::link;
use maud::{Markup, PreEscaped, html};
use topics::export::embed::attributes;
use topics::lecture::Lecture;

pub const SHEET: &str = "workbench.css";

/// Nothing of its scene is written ahead, since the address may give another.
fn figure() -> Markup {
    html! {
        (PreEscaped("<downhill-figure lab address")) (attributes(&link::read(topics::descent::formula::MODE.first_scene)))
        (PreEscaped("></downhill-figure>"))
    }
}

const DIALOGS: [&str; 2] = ["Gallery", "Help"];

/// The buttons that `www/menus.js` joins to the dialogs.
pub fn openers() -> Markup {
    html! { @for name in DIALOGS { button type="button" aria-haspopup="dialog" data-opens=(name.to_lowercase()) { (name) } } }
}

/// The figure, and the dialogs. `small_print` ends the help.
pub fn workbench(lectures: &[Lecture], small_print: Markup) -> Markup {
    let contents =
        [gallery::markup(lectures), html! { (help::markup()) div.aside { (small_print) } }];
    html! {
        div.workbench { h1 { "Lab" } (figure()) }
        @for (name, content) in DIALOGS.into_iter().zip(contents) {
            dialog id=(name.to_lowercase()) aria-label=(name) {
                div {
                    form method="dialog" { h2 { (name) } button { "Close" } }
                    (content)
                }
            }
        }
    }
}

pub fn page(lectures: &[Lecture]) -> Page {
    let small_print = html! {
        p { "No network in the lecture room? " a href=(one_file::FILE) download { "Download the lab as one file" } ", and open it from disk." }
        (page::licence())
    };
    Page {
        name: "lab".into(),
        title: "Lab".into(),
        description: "Run gradient descent on any formula in one or two variables.".into(),
        engine: None,
        head: html! { link rel="stylesheet" href=(SHEET); },
        content: workbench(lectures, small_print),
        kind: Kind::Lab,
    }
}
