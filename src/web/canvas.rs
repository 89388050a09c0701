//! One layer of a plot.

use super::create;
use crate::figure::Shade;
use crate::geometry::Xy;
use crate::paint::{CanvasBackend, Mark, Palette, SUBPIXELS, render};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData};

pub struct Canvas(HtmlCanvasElement);

impl Canvas {
    pub fn within(plot: &Element, class: &str) -> Self {
        let canvas: HtmlCanvasElement = create("canvas");
        canvas.set_class_name(class);
        let _ = plot.append_child(&canvas);
        Self(canvas)
    }

    /// The context of a blank bitmap of this many pixels.
    fn cleared(&self, width: u32, height: u32) -> Option<CanvasRenderingContext2d> {
        if (self.0.width(), self.0.height()) != (width, height) {
            self.0.set_width(width);
            self.0.set_height(height);
        }
        let context: CanvasRenderingContext2d = self.0.get_context("2d").ok()??.unchecked_into();
        context.reset_transform().ok()?;
        context.clear_rect(0.0, 0.0, width.into(), height.into());
        Some(context)
    }

    /// `size` is in CSS pixels, and `ratio` is the screen's pixels to each.
    pub fn draw(&self, marks: &[Mark], size: Xy, ratio: f64, palette: &Palette) -> Option<()> {
        let [width, height] = [size.x, size.y].map(|length| (length * ratio).round());
        let context = self.cleared(width as u32, height as u32)?;
        context.scale(width / size.x / SUBPIXELS, height / size.y / SUBPIXELS).ok()?;
        context.set_line_cap("round");
        context.set_line_join("round");
        render(&mut CanvasBackend::with_canvas_object(self.0.clone())?, marks, palette)
            .then_some(())
    }

    pub fn fill(&self, shade: Option<&Shade>, palette: &Palette) -> Option<()> {
        let Some(Shade { columns, codes, colours }) = shade else {
            return self.cleared(1, 1).map(drop);
        };
        let colours = colours(palette);
        let pixels: Vec<[u8; 4]> = codes.iter().map(|&code| colours[usize::from(code)]).collect();
        let image =
            ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), *columns as u32)
                .ok()?;
        self.cleared(image.width(), image.height())?.put_image_data(&image, 0.0, 0.0).ok()
    }
}
