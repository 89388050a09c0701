//! What every page has round its content.

use crate::notices;
use maud::{DOCTYPE, Markup, html};

pub const FONTS: [&str; 3] = ["fonts/serif.woff2", "fonts/sans.woff2", "fonts/sans-bold.woff2"];

/// Each style sheet, and its parts in `www/styles`. A lesson's figures take a copy of the first.
pub const SHEETS: [(&str, &[&str]); 2] =
    [("figure.css", &["theme", "figure", "controls", "host", "lecture"]), ("style.css", &["page"])];

pub struct Page {
    pub name: String,
    pub title: String,
    pub description: String,
    /// The address of its own module, if it does not load the whole one.
    pub engine: Option<String>,
    /// What it alone needs in its head.
    pub head: Markup,
    pub content: Markup,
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

pub fn render(page: &Page, pages: &[Page]) -> String {
    let head = html! {
        meta name="description" content=(page.description);
        @for (sheet, _) in SHEETS { link rel="stylesheet" href=(sheet); }
        (page.head)
        @for font in FONTS { link rel="preload" as="font" href=(font) crossorigin; }
        @for module in ["element.js", "engine.js", "host.js", "written.js"] { link rel="modulepreload" href=(module); }
        @match &page.engine {
            Some(address) => { link #lesson-engine rel="modulepreload" href={ "./" (address) }; }
            None => { link rel="modulepreload" href="engine/downhill.js"; }
        }
        script type="module" src="page.js" {}
        script defer src="guard.js" {}
    };
    let body = html! {
        header.site {
            nav aria-label="Pages" {
                a.brand href="index.html" aria-label="Downhill" { img src="icon.svg" alt="" width="22" height="22"; span { "Downhill" } }
                @for other in pages {
                    @let (opening, last_word) = other.title.split_at(other.title.rfind(' ').map_or(0, |space| space + 1));
                    a href=(other.file()) aria-label=(other.title) aria-current=[(other.name == page.name).then_some("page")] { span { (opening) } (last_word) }
                }
            }
        }
        main {
            noscript { p { "JavaScript is off, so nothing here can be moved or checked. The lessons read without it." } }
            (page.content)
        }
        footer { p { "Downhill is free software, under the MIT or Apache 2.0 " a href=(notices::FILE) { "licence" } ". Nothing you type here leaves your browser." } }
    };
    document(&page.title, "icon.svg", head, body)
}
