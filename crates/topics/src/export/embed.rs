//! Markup that puts a scene on someone else's page. `site` is the address of Downhill's folder,
//! with its last slash.

use figure::prelude::*;
use maud::PreEscaped;

/// CSS pixels. A narrower figure stacks its parts: see `figure.css`.
pub const STACKING_WIDTH: u32 = 620;

/// Each with a space before it. The keys must be those of a scene.
pub fn attributes(settings: &[Setting]) -> Markup {
    html! { @for (key, value) in settings { " " (key) (PreEscaped("=\"")) (value) (PreEscaped("\"")) } }
}

fn address(scene: &Scene, site: &str) -> String {
    format!("{site}embed.html#{}", scene.link())
}

/// What the element holds is seen only until its script runs, and so for good if that is blocked.
pub fn element(scene: &Scene, site: &str) -> String {
    let markup = html! {
        script type="module" src={ (site) "downhill.js" } {}
        (PreEscaped("\n<downhill-figure")) (attributes(&scene.settings())) (PreEscaped(">\n"))
        p {
            "If no figure appears here, " a href=(address(scene, site)) { "open it by itself" }
            ": this page blocks its script, or its server does not send Access-Control-Allow-Origin."
        }
        (PreEscaped("\n</downhill-figure>"))
    };
    markup.into_string()
}

/// For course systems that strip scripts. A frame cannot follow its content, so it is given the
/// figure's height in two columns and stacked, and its width chooses between them.
pub fn iframe(scene: &Scene, site: &str, [wide, stacked]: [u32; 2]) -> String {
    let height = format!("clamp({wide}px, ({STACKING_WIDTH}px - 100cqw) * 9999, {stacked}px)");
    let markup = html! {
        div style="container-type: inline-size" {
            iframe src=(address(scene, site)) title="An interactive figure from Downhill"
                width="100%" height=(wide) style={ "height: " (height) } frameborder="0" {}
        }
    };
    markup.into_string()
}
