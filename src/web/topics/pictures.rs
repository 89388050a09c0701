//! A plot with its legend as a PNG or an SVG file, as it stands and in the reader's theme.

use crate::web::canvas::Canvas;
use crate::web::mount::Mount;
use crate::web::plot::PlotElement;
use crate::web::{create, files, find, theme};
use figure::Figure;
use figure::legend::{self, Entry, Swatch};
use figure::paint::{Align, Mark, Palette, Tone, svg};
use math::geometry::xy;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, Element, HtmlCanvasElement};

/// A PNG's pixels to each CSS pixel: enough for print, whatever the screen.
const RESOLUTION: f64 = 3.0;

/// A plot that is drawn again off the page.
pub struct Print {
    pub surface: PlotElement,
    /// Written under the legend.
    pub step: Option<usize>,
    palette: Palette,
    entries: Vec<Entry>,
    legend: Canvas,
}

/// The words above a plot, without those that are for the hand.
fn title(mount: &Mount, name: &str) -> Option<Entry> {
    let title = find(
        &mount.root,
        &format!(
            "[data-part={name}] > .title, [data-part={name}]:not([data-part=loss]) > .row > .title"
        ),
    )?;
    let plain: Element = create("p");
    plain.set_inner_html(&title.inner_html().replace("<sup>", "^(").replace("</sup>", ")"));
    let words = plain.text_content()?.replace(" Drag to turn.", "");
    Some(Swatch::None.means(Tone::Ink, words.split(" · ■").next()?))
}

impl Print {
    pub fn of(mount: &Mount, name: &str) -> Option<Self> {
        let shown = mount.surfaces.iter().find(|it| it.name == name && it.has_room())?;
        let mut surface = PlotElement::new(shown.name, shown.plot, create("div"));
        surface.size = shown.size;
        let picture = mount.figure.picture(shown.name, shown.plot, shown.size);
        let named = legend::entries(
            &mount.figure,
            name,
            &[&picture.backdrop.marks[..], &picture.marks].concat(),
        );
        let mut entries = Vec::from_iter(title(mount, name).into_iter().chain(named));
        if entries.is_empty() {
            entries
                .push(Swatch::None.means(Tone::Ink, &mount.figure.instrument(name)?.plot_title()));
        }
        let legend = Canvas::within(&surface.element, "legend");
        Some(Self { surface, step: None, palette: theme::palette(&mount.root)?, entries, legend })
    }

    fn finished(mount: &Mount, name: &str) -> Option<Self> {
        while mount.figure.work() {}
        Self::of(mount, name)
    }

    /// The legend, and the height of the picture with it.
    fn below(&self) -> (Vec<Mark>, f64) {
        let (mut marks, height) = legend::drawn(&self.entries, self.surface.size);
        let Some(step) = self.step else { return (marks, height) };
        let (at, text) = (xy(6.0, height + 6.0), format!("step {step}"));
        marks.push(Mark::Text { at, text, tone: Tone::Accent, size: 14.0, align: Align::Left });
        (marks, height + 20.0)
    }

    /// All its layers on one canvas, with `ratio` pixels to each CSS pixel.
    pub fn flattened(&mut self, figure: &Figure, ratio: f64) -> Option<CanvasRenderingContext2d> {
        let ((marks, height), size) = (self.below(), self.surface.size * ratio);
        self.surface.paint(figure, &self.palette, ratio);
        self.legend.draw(&marks, xy(self.surface.size.x, height), ratio, &self.palette);
        let canvas: HtmlCanvasElement = create("canvas");
        canvas.set_width(size.x as u32);
        canvas.set_height((height * ratio) as u32);
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        let [red, green, blue, _] = self.palette.colour(Tone::Paper);
        context.set_fill_style_str(&format!("rgb({red} {green} {blue})"));
        context.fill_rect(0.0, 0.0, size.x, height * ratio);
        let elements = std::iter::successors(self.surface.element.first_element_child(), |it| {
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
                (length.trim_end_matches("px").parse().unwrap_or(0.0) * ratio).round()
            });
            context
                .draw_image_with_html_canvas_element_and_dw_and_dh(
                    &layer, left, top, extent.x, extent.y,
                )
                .ok()?;
        }
        Some(context)
    }
}

pub fn save_png(mount: &Mount, name: &str) -> Option<()> {
    let canvas = Print::finished(mount, name)?.flattened(&mount.figure, RESOLUTION)?.canvas()?;
    let file = format!("{name}.png");
    let save = Closure::once_into_js(move |blob: Option<Blob>| {
        blob.and_then(|blob| files::download(&file, &blob));
    });
    canvas.to_blob(save.unchecked_ref()).ok()
}

pub fn save_svg(mount: &Mount, name: &str) -> Option<()> {
    let mut print = Print::finished(mount, name)?;
    let ((legend, height), Print { surface, palette, .. }) = (print.below(), &mut print);
    surface.paint(&mount.figure, palette, 1.0);
    let picture = mount.figure.picture(surface.name, surface.plot, surface.size);
    let shade: HtmlCanvasElement = find(&surface.element, ".shade")?.unchecked_into();
    let raster = picture.shade.and_then(|_| shade.to_data_url().ok());
    let marks = [&picture.backdrop.marks[..], &picture.marks, &legend].concat();
    files::save(
        &format!("{name}.svg"),
        &svg(marks, raster.as_deref(), surface.size, height, palette),
    )
}
