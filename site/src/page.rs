//! What every page has round its content.

use maud::{DOCTYPE, Markup, html};

pub struct Page {
    pub name: String,
    pub title: String,
    pub description: String,
    pub content: Markup,
}

impl Page {
    pub fn file(&self) -> String {
        format!("{}.html", self.name)
    }
}

pub fn render(page: &Page, pages: &[Page]) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (page.title) " · Downhill" }
                meta name="description" content=(page.description);
                link rel="icon" href="icon.svg";
                link rel="stylesheet" href="style.css";
                @if page.name == "practice" { link rel="stylesheet" href="practice.css"; }
                @for font in ["serif", "sans", "sans-bold"] {
                    link rel="preload" as="font" href={ "fonts/" (font) ".woff2" } crossorigin;
                }
                @let engine = if page.content.0.contains("<downhill-figure opening") { "engine/opening.js" } else { "engine/downhill.js" };
                @for module in ["element.js", "engine.js", engine] { link rel="modulepreload" href=(module); }
                script type="module" src="page.js" {}
            }
            body {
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
                    noscript { p { "The figures need JavaScript and WebAssembly. The text reads without them." } }
                    (page.content)
                }
                footer { p { "Downhill is free software, under the MIT or Apache 2.0 licence. Nothing you type here leaves your browser." } }
            }
        }
    };
    markup.into_string()
}
