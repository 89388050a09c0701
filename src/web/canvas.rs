//! One layer of a plot.

use super::create;
use figure::Shade;
use figure::paint::{Mark, Palette, SUBPIXELS, render};
use math::geometry::{Xy, xy};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData};

/// In CSS pixels.
const BLOCK: f64 = 64.0;

pub struct Canvas(HtmlCanvasElement);

impl Canvas {
    pub fn within(plot: &Element, class: &str) -> Self {
        let canvas: HtmlCanvasElement = create("canvas");
        canvas.set_class_name(class);
        let _ = plot.append_child(&canvas);
        Self(canvas)
    }

    /// The context of a blank bitmap of this many pixels. Setting the width blanks it.
    fn cleared(&self, width: u32, height: u32) -> Option<CanvasRenderingContext2d> {
        self.0.set_width(width);
        if self.0.height() != height {
            self.0.set_height(height);
        }
        Some(self.0.get_context("2d").ok()??.unchecked_into())
    }

    /// The part of a bitmap of `whole` pixels that the marks need. A browser copies all of a canvas
    /// at each frame, so this matters. It moves in blocks, since resizing has a cost too.
    fn crop(&self, marks: &[Mark], whole: Xy, ratio: f64) -> [Xy; 2] {
        let (block, corner) = (BLOCK * ratio.ceil(), xy(0.0, 0.0));
        let bounds =
            marks.iter().map(Mark::bounds).reduce(|a, b| [a[0].least(b[0]), a[1].greatest(b[1])]);
        let [low, high] = bounds.unwrap_or([corner; 2]).map(|at| at * (ratio / block));
        let low =
            (xy(low.x.floor(), low.y.floor()) * block).least(whole - xy(1.0, 1.0)).greatest(corner);
        let high =
            (xy(high.x.ceil(), high.y.ceil()) * block).least(whole).greatest(low + xy(1.0, 1.0));
        let lengths = [low.x, low.y, high.x - low.x, high.y - low.y];
        for (name, length) in ["left", "top", "width", "height"].into_iter().zip(lengths) {
            let _ = self.0.style().set_property(name, &format!("{}px", length / ratio));
        }
        [low, high]
    }

    /// `size` is in CSS pixels, and `ratio` is the screen's pixels to each.
    pub fn draw(&self, marks: &[Mark], size: Xy, ratio: f64, palette: &Palette) -> Option<()> {
        let [low, high] =
            self.crop(marks, xy((size.x * ratio).round(), (size.y * ratio).round()), ratio);
        let context = self.cleared((high.x - low.x) as u32, (high.y - low.y) as u32)?;
        context
            .set_transform(ratio / SUBPIXELS, 0.0, 0.0, ratio / SUBPIXELS, -low.x, -low.y)
            .ok()?;
        context.set_line_cap("round");
        context.set_line_join("round");
        render(&mut CanvasBackend::with_canvas_object(self.0.clone())?, marks, palette)
            .then_some(())
    }

    pub fn fill(&self, shade: Option<&Shade>, palette: &Palette) -> Option<()> {
        let Some(shade) = shade else { return self.cleared(1, 1).map(drop) };
        let pixels = shade.pixels(palette);
        let image = ImageData::new_with_u8_clamped_array(
            Clamped(pixels.as_flattened()),
            shade.columns as u32,
        )
        .ok()?;
        self.cleared(image.width(), image.height())?.put_image_data(&image, 0.0, 0.0).ok()
    }
}
