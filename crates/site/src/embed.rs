//! The page inside an iframe: one figure, whose scene is in the address, and nothing else.

use crate::page::document;
use maud::html;

pub fn page() -> String {
    let head = html! {
        link rel="stylesheet" href="embed.css";
        @for module in ["embed.js", "downhill.js"] { script type="module" src=(module) {} }
        script defer src="guard.js" {}
    };
    let body = html! {
        main { downhill-figure address { noscript { p { "This figure needs JavaScript, which the browser or the frame’s sandbox forbids." } } } }
    };
    document("A figure", "icon.svg", head, body)
}
