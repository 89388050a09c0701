//! The figure's style sheet, and the colours in it that canvases share.

use super::window;
use figure::paint::{Palette, Tone};
use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleSheet, Element, ShadowRoot};

const STYLES: &str = concat!(
    include_str!("../../www/styles/theme.css"),
    include_str!("../../www/styles/figure.css"),
    include_str!("../../www/styles/controls.css"),
    include_str!("../../www/styles/host.css"),
    include_str!("../../www/styles/fitted.css"),
    include_str!("../../www/styles/lab.css"),
    include_str!("../../www/styles/lecture.css"),
);

/// The site's pages turn dark with the system. A running figure is dark unless `www/host.js` finds
/// that its page is light.
const SYSTEM_IS_DARK: &str = " and (prefers-color-scheme: dark)";

thread_local! {
    /// Constructed and not inline, which a content security policy would refuse.
    static SHEET: CssStyleSheet = {
        let sheet = CssStyleSheet::new().unwrap_throw();

        sheet.replace_sync(&STYLES.replace(SYSTEM_IS_DARK, "")).unwrap_throw();
        sheet
    };
}

/// Gives a shadow tree the figure's styles.
pub fn adopt(shadow: &ShadowRoot) -> Result<bool, JsValue> {
    SHEET.with(|sheet| Reflect::set(shadow, &"adoptedStyleSheets".into(), &Array::of1(sheet)))
}

/// The theme writes each colour as `#rrggbb`.
pub fn palette(figure: &Element) -> Option<Palette> {
    let style = window().get_computed_style(figure).ok()??;
    let mut palette = Palette::default();
    for (colour, property) in palette.0.iter_mut().zip(Tone::PROPERTIES) {
        let text = style.get_property_value(property).ok()?;
        let [_, red, green, blue] =
            u32::from_str_radix(text.trim().strip_prefix('#')?, 16).ok()?.to_be_bytes();
        *colour = [red, green, blue];
    }
    Some(palette)
}
