//! Collects marks. Shapes come in the plot's own coordinates and may be anywhere, or not finite.

use super::labels::{self, Label};
use super::polyline::{dashes, thinned};
use super::{Align, Ink, Mark, Pen, Tone};
use math::geometry::{Viewport, Xy, clip, xy};

pub struct Sketch {
    pub view: Viewport,
    marks: Vec<Mark>,
    labels: Vec<Label>,
}

impl Sketch {
    pub fn new(view: Viewport) -> Self {
        Self { view, marks: Vec::new(), labels: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<Mark> {
        labels::place(self.labels, self.view.size, &mut self.marks);
        self.marks
    }

    /// Adds a mark as it is, which lets it lie on the axis below the plot.
    pub fn push(&mut self, mark: Mark) {
        self.marks.push(mark);
    }

    pub fn pixels(&self, points: &[Xy]) -> Vec<Xy> {
        points.iter().map(|&point| self.view.to_pixel(point)).collect()
    }

    /// A point that is not finite lifts the pen.
    pub fn line(&mut self, points: &[Xy], pen: Pen) {
        self.pixel_line(&self.pixels(points), pen);
    }

    pub fn pixel_line(&mut self, pixels: &[Xy], pen: Pen) {
        for piece in clip::line(pixels, self.view.size).into_iter().map(thinned) {
            for points in if pen.is_dashed { dashes(&piece) } else { vec![piece] } {
                self.push(Mark::Line { points, ink: pen.ink, width: pen.width });
            }
        }
    }

    /// The graph of a function across the plot.
    pub fn graph(&mut self, height: &dyn Fn(f64) -> f64, pen: Pen) {
        let positions = (0..=160).map(|index| self.view.x.at(f64::from(index) / 160.0));
        let points: Vec<Xy> = positions.map(|x| xy(x, height(x))).collect();
        self.line(&points, pen);
    }

    /// The whole straight line through a point.
    pub fn rule(&mut self, through: Xy, direction: Xy, pen: Pen) {
        let (pixel, along) = (self.view.to_pixel(through), self.view.heading(direction));
        let middle = pixel + along * (self.view.size * 0.5 - pixel).dot(along);
        let reach = along * self.view.size.length();
        self.pixel_line(&[middle - reach, middle + reach], pen);
    }

    pub fn area(&mut self, corners: &[Xy], ink: Ink) {
        self.pixel_area(&self.pixels(corners), ink);
    }

    pub fn pixel_area(&mut self, pixels: &[Xy], ink: Ink) {
        let corners = thinned(clip::polygon(pixels, self.view.size));
        if corners.len() > 2 {
            self.push(Mark::Area { corners, ink });
        }
    }

    pub fn disc(&mut self, at: Xy, radius: f64, ink: Ink) {
        if self.view.contains(at) {
            self.push(Mark::Disc { centre: self.view.to_pixel(at), radius, ink });
        }
    }

    /// Text at a fixed pixel.
    pub fn text(&mut self, at: Xy, text: &str, tone: Tone, size: f64, align: Align) {
        self.push(Mark::Text { at, text: text.into(), tone, size, align });
    }

    /// Fills the plot from one column of pixels to another, below the row `top`.
    pub fn band(&mut self, [left, right]: [f64; 2], top: f64, ink: Ink) {
        let bottom = self.view.size.y;
        self.pixel_area(&[xy(left, top), xy(right, top), xy(right, bottom), xy(left, bottom)], ink);
    }

    /// Small text that is centred on a pixel, and makes no room for itself.
    pub fn tag(&mut self, pixel: Xy, text: &str) {
        self.text(pixel, text, Tone::Ink, super::axes::TICK_SIZE, Align::Centre);
    }

    /// Text beside a point: towards `side` on the screen if there is room, else wherever there is.
    pub fn label(&mut self, at: Xy, side: Xy, text: &str, tone: Tone) {
        if self.view.contains(at) {
            self.pixel_label(self.view.to_pixel(at), side, text, tone);
        }
    }

    pub fn pixel_label(&mut self, pixel: Xy, side: Xy, text: &str, tone: Tone) {
        self.labels.push(Label { pixel, side, text: text.into(), tone });
    }

    /// A label that chooses its room before all the others.
    pub fn urgent_label(&mut self, pixel: Xy, side: Xy, text: &str, tone: Tone) {
        self.pixel_label(pixel, side, text, tone);
        self.labels.rotate_right(1);
    }
}
