//! A plot as a PNG or an SVG file, as it stands and in the reader's theme.

use crate::web::mount::Mount;
use crate::web::plot::PlotElement;
use crate::web::{create, files, find, theme};
use figure::paint::{Palette, Tone, axes, svg};
use math::geometry::xy;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement};

/// A PNG's pixels to each CSS pixel: enough for print, whatever the screen.
const RESOLUTION: f64 = 3.0;

/// The finished plot, drawn again off the page.
fn redrawn(mount: &Mount, name: &str, ratio: f64) -> Option<(PlotElement, Palette)> {
    let shown = mount.surfaces.iter().find(|surface| surface.name == name && surface.has_room())?;
    let palette = theme::palette(&mount.root)?;
    while mount.figure.work() {}
    let mut surface = PlotElement::new(shown.name, shown.plot, create("div"));
    surface.size = shown.size;
    surface.paint(&mount.figure, &palette, ratio);
    Some((surface, palette))
}

pub fn save_png(mount: &Mount, name: &str) -> Option<()> {
    let (surface, palette) = redrawn(mount, name, RESOLUTION)?;
    let size = surface.size * RESOLUTION;
    let whole_height = size.y + axes::FOOT * RESOLUTION;
    let canvas: HtmlCanvasElement = create("canvas");
    canvas.set_width(size.x as u32);
    canvas.set_height(whole_height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let [red, green, blue, _] = palette.colour(Tone::Paper);
    context.set_fill_style_str(&format!("rgb({red} {green} {blue})"));
    context.fill_rect(0.0, 0.0, size.x, whole_height);
    let elements = std::iter::successors(surface.element.first_element_child(), |it| {
        it.next_element_sibling()
    });
    for layer in elements.filter_map(|element| element.dyn_into::<HtmlCanvasElement>().ok()) {
        // The shade is stretched over the plot. Each other layer is cropped to its marks.
        let extent = match layer.class_name().as_str() {
            "shade" => size,
            _ => xy(layer.width().into(), layer.height().into()),
        };
        let [left, top] = ["left", "top"].map(|side| {
            let length = layer.style().get_property_value(side).unwrap_or_default();
            (length.trim_end_matches("px").parse().unwrap_or(0.0) * RESOLUTION).round()
        });
        context
            .draw_image_with_html_canvas_element_and_dw_and_dh(
                &layer, left, top, extent.x, extent.y,
            )
            .ok()?;
    }
    let file = format!("{name}.png");
    let save = Closure::once_into_js(move |blob: Option<Blob>| {
        blob.and_then(|blob| files::download(&file, &blob));
    });
    canvas.to_blob(save.unchecked_ref()).ok()
}

pub fn save_svg(mount: &Mount, name: &str) -> Option<()> {
    let (surface, palette) = redrawn(mount, name, 1.0)?;
    let picture = mount.figure.picture(surface.name, surface.plot, surface.size);
    let shade: HtmlCanvasElement = find(&surface.element, ".shade")?.unchecked_into();
    let raster = picture.shade.and_then(|_| shade.to_data_url().ok());
    let marks = [&picture.backdrop.marks[..], &picture.marks].concat();
    files::save(&format!("{name}.svg"), &svg(marks, raster.as_deref(), surface.size, &palette))
}
