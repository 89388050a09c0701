//! The page inside an iframe: one figure, whose scene is in the address, and nothing else.

use crate::page::document;
use maud::html;

pub fn page() -> String {
    let head =
        html! { link rel="stylesheet" href="style.css"; script type="module" src="downhill.js" {} };
    let body = html! {
        main { downhill-figure address { noscript { "This figure needs JavaScript and WebAssembly." } } }
    };
    document("A figure", "icon.svg", head, body)
}
