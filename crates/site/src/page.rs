//! What every page has round its content.

use crate::{bar, notices};
use maud::{DOCTYPE, Markup, html};

pub const FONTS: [&str; 3] = ["fonts/serif.woff2", "fonts/sans.woff2", "fonts/sans-bold.woff2"];

/// Each style sheet, and its parts in `www/styles`. A lesson's figures take a copy of the first.
pub const SHEETS: [(&str, &[&str]); 2] = [
    ("figure.css", &["theme", "figure", "controls", "host", "fitted"]),
    ("style.css", &["page", "bar", "passages"]),
];

pub struct Page {
    pub name: String,
    pub title: String,
    pub description: String,
    /// The address of its own module, if it does not load the whole one.
    pub engine: Option<String>,
    /// What it alone needs in its head.
    pub head: Markup,
    pub content: Markup,
    pub kind: Kind,
}

pub enum Kind {
    /// With its sections' headings.
    Lesson(Vec<String>),
    Practice,
    /// It has no figure, so it loads no module.
    Guide,
    /// It fills the window, so it has no footer.
    Lab,
}

impl Page {
    pub fn file(&self) -> String {
        format!("{}.html", self.name)
    }
}

/// A whole file of HTML. `icon` is an address.
pub fn document(title: &str, icon: &str, head: Markup, body: Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Downhill" }
                link rel="icon" href=(icon);
                (head)
            }
            body { (body) }
        }
    };
    markup.into_string()
}

pub fn licence() -> Markup {
    html! { p { "Downhill is free software, under the MIT or Apache 2.0 " a href=(notices::FILE) { "licence" } ". " span.private { "Nothing you type here leaves your browser." } } }
}

fn scripts(page: &Page) -> Markup {
    html! {
        @for module in ["element.js", "engine.js", "host.js", "written.js", "menus.js"] { link rel="modulepreload" href=(module); }
        @match &page.engine {
            Some(address) => { link #lesson-engine rel="modulepreload" href={ "./" (address) }; }
            None => { link rel="modulepreload" href="engine/downhill.js"; }
        }
        script type="module" src="page.js" {}
        script defer src="guard.js" {}
    }
}

pub fn render(page: &Page, pages: &[Page]) -> String {
    let head = html! {
        meta name="description" content=(page.description);
        @for (sheet, _) in SHEETS { link rel="stylesheet" href=(sheet); }
        (page.head)
        @for font in FONTS { link rel="preload" as="font" href=(font) crossorigin; }
        @if let Kind::Guide = page.kind { script type="module" src="menus.js" {} } @else { (scripts(page)) }
    };
    let body = html! {
        (bar::markup(page, pages))
        main {
            noscript { p { "JavaScript is off, so nothing here can be moved or checked. The lessons read without it." } }
            (page.content)
            (bar::neighbours(page, pages))
        }
        @if !matches!(page.kind, Kind::Lab) { footer { (licence()) } }

    };
    document(&page.title, "icon.svg", head, body)
}
