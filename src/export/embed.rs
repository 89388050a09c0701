//! Markup that puts a scene on someone else's page. `site` is the address of Downhill's folder,
//! with its last slash.

use crate::scene::{Scene, link};
use maud::html;

/// CSS pixels: room for a figure of two columns with its usual instruments.
const FRAME_HEIGHT: u32 = 680;

pub fn element(scene: &Scene, site: &str) -> String {
    let script = html! { script type="module" src={ (site) "downhill.js" } {} };
    let attribute = |(key, value): &(String, String)| format!(" {key}=\"{}\"", html! { (value) }.0);
    let attributes: String = scene.settings().iter().map(attribute).collect();
    format!("{}\n<downhill-figure{attributes}></downhill-figure>", script.0)
}

/// For course systems that strip scripts.
pub fn iframe(scene: &Scene, site: &str) -> String {
    let markup = html! {
        iframe src={ (site) "embed.html#" (link::write(&scene.settings())) }
            title="An interactive figure from Downhill" width="100%" height=(FRAME_HEIGHT) frameborder="0" {}
    };
    markup.into_string()
}
