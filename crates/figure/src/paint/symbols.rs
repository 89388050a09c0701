//! The small signs that every figure shares: dots, handles, arrows and shapes.

use super::{Ink, Mark, Pen, Sketch, Tone};
use math::geometry::{Xy, xy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Ring,
    Square,
    Diamond,
    TriangleUp,
    TriangleDown,
}

impl Sketch {
    /// A shape with a rim of paper, which lifts it off the lines beneath.
    pub fn symbol(&mut self, at: Xy, shape: Shape, radius: f64, tone: Tone) {
        self.plain_symbol(at, shape, radius + 1.3, Tone::Paper.solid());
        self.plain_symbol(at, shape, radius, tone.solid());
        if shape == Shape::Ring {
            self.disc(at, radius - 1.7, Tone::Paper.solid());
        }
    }

    pub fn plain_symbol(&mut self, at: Xy, shape: Shape, radius: f64, ink: Ink) {
        // On the screen, sized so that each shape looks as heavy as the circle.
        let corners: &[Xy] = match shape {
            Shape::Circle | Shape::Ring => return self.disc(at, radius, ink),
            Shape::Square => &[xy(0.9, 0.9), xy(-0.9, 0.9), xy(-0.9, -0.9), xy(0.9, -0.9)],
            Shape::Diamond => &[xy(1.3, 0.0), xy(0.0, 1.3), xy(-1.3, 0.0), xy(0.0, -1.3)],
            Shape::TriangleUp => &[xy(0.0, -1.45), xy(1.26, 0.73), xy(-1.26, 0.73)],
            Shape::TriangleDown => &[xy(0.0, 1.45), xy(-1.26, -0.73), xy(1.26, -0.73)],
        };
        if self.view.contains(at) {
            let centre = self.view.to_pixel(at);
            self.push(Mark::Area {
                corners: corners.iter().map(|&corner| centre + corner * radius).collect(),
                ink,
            });
        }
    }

    /// Something to drag. Outside the view it waits at the edge, hollow.
    pub fn handle(&mut self, at: Xy) {
        let is_inside = self.view.contains(at);
        let at = if is_inside { at } else { self.view.to_point(self.view.handle_pixel(at)) };
        self.disc(at, 14.0, Tone::Accent.faded(0.16));
        self.symbol(at, if is_inside { Shape::Circle } else { Shape::Ring }, 6.5, Tone::Accent);
    }

    /// A label beside a point, or beside an arrow at the edge that points to it.
    pub fn label_or_point(&mut self, at: Xy, side: Xy, text: &str, tone: Tone) {
        if self.view.contains(at) || !at.is_finite() {
            return self.label(at, side, text, tone);
        }
        let pixel = self.view.to_pixel(at);
        let tip = self.view.keep_inside(pixel, 6.0);
        let along = (pixel - tip).unit();
        self.arrowhead(tip, along, 11.0, tone.solid());
        self.pixel_label(tip - along * 6.0, along * -1.0, text, tone);
    }

    /// A circle about a pixel.
    pub fn ring(&mut self, centre: Xy, radius: f64, pen: Pen) {
        let point = |part: u32| centre + Xy::at_degrees(7.5 * f64::from(part)) * radius;
        self.pixel_line(&(0..=48).map(point).collect::<Vec<_>>(), pen);
    }

    /// An arrow between two pixels.
    pub fn arrow(&mut self, from: Xy, to: Xy, pen: Pen) {
        let (along, head) = ((to - from).unit(), 5.0 + 2.5 * pen.width);
        self.pixel_line(&[from, to - along * (0.6 * head)], pen);
        self.arrowhead(to, along, head, pen.ink);
    }

    pub fn arrowhead(&mut self, tip: Xy, along: Xy, length: f64, ink: Ink) {
        let (base, wing) = (tip - along * length, along.perpendicular() * (0.42 * length));
        self.pixel_area(&[tip, base + wing, tip - along * (0.75 * length), base - wing], ink);
    }

    /// Diagonal strokes over the rectangle between two pixels.
    pub fn hatch(&mut self, from: Xy, to: Xy, ink: Ink) {
        let height = to.y - from.y;
        for stroke in 0..((to.x - from.x + height) / 8.0).ceil() as u32 {
            let foot = from.x - height + 8.0 * f64::from(stroke);
            let at = |x: f64| xy(x, to.y - (x - foot));
            self.pixel_line(&[at(foot.max(from.x)), at((foot + height).min(to.x))], ink.pen(1.0));
        }
    }
}
