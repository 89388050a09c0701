//! A plot as a file of SVG.

use super::{Mark, Palette, SUBPIXELS, Tone, render};
use math::geometry::Xy;
use maud::{PreEscaped, html};
use plotters::backend::SVGBackend;

/// plotters' SVG backend divides the size of every font by this.
const FONT_SHRINKAGE: f64 = 1.24;

/// `size` is the plot's, and `height` that of the whole picture. `raster` is the address of an image
/// to lie beneath the plot's marks.
pub fn svg(
    mut marks: Vec<Mark>,
    raster: Option<&str>,
    size: Xy,
    height: f64,
    palette: &Palette,
) -> String {
    for mark in &mut marks {
        if let Mark::Text { text, size, .. } = mark {
            *size *= FONT_SHRINKAGE;
            // XML has no way to write these.
            text.retain(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'));
        }
    }
    let width = size.x;
    let fine = |length: f64| (length * SUBPIXELS).round() as u32;
    let mut drawing = String::new();
    render(
        &mut SVGBackend::with_string(&mut drawing, (fine(width), fine(height))),
        &marks,
        palette,
    );
    // The backend's own root element has no place for the paper or the raster.
    let shapes = drawing.split_once('>').map_or("", |parts| parts.1);
    let [red, green, blue, _] = palette.colour(Tone::Paper);
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
            width=(width) height=(height) viewBox={ "0 0 " (fine(width)) " " (fine(height)) }
            stroke-linecap="round" stroke-linejoin="round" {
            rect width="100%" height="100%" fill=(format!("#{red:02x}{green:02x}{blue:02x}")) {}
            @if let Some(address) = raster {
                image width=(fine(size.x)) height=(fine(size.y)) preserveAspectRatio="none" xlink:href=(address) {}
            }
            (PreEscaped(shapes.trim_end().trim_end_matches("</svg>")))
        }
    };
    markup.into_string()
}
