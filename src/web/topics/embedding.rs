//! The snippets that put a scene on another page.

use crate::web::{ENGINE_ADDRESS, create, document, theme};
use figure::{Figure, Role, Scene};
use topics::export::embed::{self, STACKING_WIDTH};
use web_sys::{HtmlElement, ShadowRootInit, ShadowRootMode, Url};

/// CSS pixels. Text grows taller as a figure narrows and plots as it widens, so these are the ends
/// of each layout in `figure.css` and `controls.css`.
const WIDTHS: [&[u32]; 2] = [&[STACKING_WIDTH, 1400], &[320, 520, STACKING_WIDTH - 1]];

/// Room for a longer verdict, and for the larger controls of a touch screen.
const SLACK: u32 = 80;

/// The address of Downhill's folder.
pub fn site() -> Result<String, &'static str> {
    // The module of the one-file lab, or of a bundle, has a data address, which has no folder.
    let site = ENGINE_ADDRESS.with(|module| Url::new_with_base("..", module)).map_err(|_| {
        "This copy of Downhill has no address for a page to load it from. Save the scene, and embed it from the lab on the web."
    })?;
    Ok(site.href())
}

pub fn iframe(scene: &Scene) -> Result<String, &'static str> {
    Ok(embed::iframe(scene, &site()?, heights(scene).ok_or("The figure could not be measured.")?))
}

/// Lays the figure out as a frame will show it, in two columns and stacked.
fn heights(scene: &Scene) -> Option<[u32; 2]> {
    let (figure, host) = (
        Figure::open(super::TOPICS, &scene.settings(), Role::Inline),
        create::<HtmlElement>("div"),
    );
    let shadow = host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open)).ok()?;
    theme::adopt(&shadow).ok()?;
    let skeleton = figure.skeleton(&figure.markups());
    shadow.set_inner_html(&format!("<div class=\"{}\">{skeleton}</div>", figure.css_classes()));
    document().body()?.append_child(&host).ok()?;
    let height_at = |width: &u32| {
        host.style().set_css_text(&format!(
            "position: fixed; width: {width}px; --downhill-padding: initial"
        ));
        host.offset_height() as u32 + SLACK
    };
    let heights = WIDTHS.map(|widths| widths.iter().map(height_at).fold(0, u32::max));
    host.remove();
    Some(heights)
}
