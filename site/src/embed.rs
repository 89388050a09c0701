//! The page inside an iframe: one figure, whose scene is in the address, and nothing else.

use maud::{DOCTYPE, html};

pub fn page() -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "A figure · Downhill" }
                link rel="icon" href="icon.svg";
                link rel="stylesheet" href="style.css";
                script type="module" src="downhill.js" {}
            }
            body { main { downhill-figure address { noscript { "This figure needs JavaScript and WebAssembly." } } } }
        }
    };
    markup.into_string()
}
