//! Collects marks. Shapes come in the plot's own coordinates and may be anywhere, or not finite.

use super::labels::{self, Label};
use super::{Align, Ink, Mark, Pen, Tone};
use math::geometry::{Viewport, Xy, clip, xy};

const DASH: f64 = 4.0;
const GAP: f64 = 5.0;
/// How far, in pixels, a drawn line may stray from the true one.
const STRAY: f64 = 0.15;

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

/// Without the points that lie along a straight stretch, by the method of Reumann and Witkam.
/// A canvas takes time for every edge, however short.
fn thinned(mut points: Vec<Xy>) -> Vec<Xy> {
    let (mut kept, mut heading) = (1, Xy::default());
    for index in 1..points.len() {
        let (anchor, last, next) = (points[kept - 1], points[index - 1], points[index]);
        let has_turned = (next - anchor).dot(heading.perpendicular()).abs() > STRAY
            || (next - last).dot(heading) < 0.0;
        if has_turned {
            (points[kept], kept) = (last, kept + 1);
        }
        if has_turned || heading == Xy::default() {
            let way = next - points[kept - 1];
            heading = way * way.dot(way).sqrt().max(f64::MIN_POSITIVE).recip();
        }
    }
    if let Some(&last) = points.last().filter(|_| kept < points.len()) {
        points.truncate(kept);
        points.push(last);
    }
    points
}

fn dashes(points: &[Xy]) -> Vec<Vec<Xy>> {
    let mut dashes = vec![vec![points[0]]];
    let (mut is_down, mut left) = (true, DASH);
    for ends in points.windows(2) {
        let (mut at, along) = (ends[0], (ends[1] - ends[0]).unit());
        let mut length = (ends[1] - at).length();
        while length > left {
            (at, length) = (at + along * left, length - left);
            match dashes.last_mut() {
                Some(dash) if is_down => dash.push(at),
                _ => dashes.push(vec![at]),
            }
            is_down = !is_down;
            left = if is_down { DASH } else { GAP };
        }
        left -= length;
        if let Some(dash) = dashes.last_mut().filter(|_| is_down) {
            dash.push(ends[1]);
        }
    }
    dashes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_corners_and_turns_back() {
        let line = [0.0, 1.0, 2.0, 3.0, 1.0]
            .map(|x| xy(x, 0.0))
            .into_iter()
            .chain([xy(1.0, 2.0), xy(1.0, 4.0)]);
        assert_eq!(
            thinned(line.collect()),
            [xy(0.0, 0.0), xy(3.0, 0.0), xy(1.0, 0.0), xy(1.0, 4.0)]
        );
    }

    #[test]
    fn a_thinned_circle_is_still_round() {
        let circle = thinned(
            (0..=3600).map(|tenth| Xy::at_degrees(f64::from(tenth) / 10.0) * 200.0).collect(),
        );
        assert!(circle.len() < 400);
        assert!(
            circle.windows(2).all(|ends| ends[0].towards(ends[1], 0.5).length() > 200.0 - STRAY)
        );
    }

    #[test]
    fn dashes_carry_on_round_a_corner() {
        let dashes = dashes(&[xy(0.0, 0.0), xy(10.0, 0.0), xy(10.0, 5.0)]);
        let round_the_corner = vec![xy(9.0, 0.0), xy(10.0, 0.0), xy(10.0, 3.0)];
        assert_eq!(dashes, [vec![xy(0.0, 0.0), xy(4.0, 0.0)], round_the_corner]);
    }
}
