//! Markup that puts a scene on someone else's page. `site` is the address of Downhill's folder,
//! with its last slash.

use crate::scene::{Scene, Setting, link};
use maud::{Markup, PreEscaped, html};

/// CSS pixels: room for a figure of two columns with its usual instruments.
const FRAME_HEIGHT: u32 = 680;

/// Each with a space before it. The keys must be those of a scene.
pub fn attributes(settings: &[Setting]) -> Markup {
    html! { @for (key, value) in settings { " " (key) (PreEscaped("=\"")) (value) (PreEscaped("\"")) } }
}

pub fn element(scene: &Scene, site: &str) -> String {
    let script = html! { script type="module" src={ (site) "downhill.js" } {} };
    format!("{}\n<downhill-figure{}></downhill-figure>", script.0, attributes(&scene.settings()).0)
}

/// For course systems that strip scripts.
pub fn iframe(scene: &Scene, site: &str) -> String {
    let markup = html! {
        iframe src={ (site) "embed.html#" (link::write(&scene.settings())) }
            title="An interactive figure from Downhill" width="100%" height=(FRAME_HEIGHT) frameborder="0" {}
    };
    markup.into_string()
}
