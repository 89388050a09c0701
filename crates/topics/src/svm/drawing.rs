//! The look of the two classes, and lines of equal score.

use crate::descent::frame;
use figure::prelude::*;
use math::geometry::clip;
use models::svm::Line;

/// A class's shape, colour and name.
pub fn style(is_positive: bool) -> (Shape, Tone, &'static str) {
    match is_positive {
        true => (Shape::Circle, Tone::Theory, "● +1"),
        false => (Shape::TriangleUp, Tone::Violet, "▲ −1"),
    }
}

/// The line on which the score is `level`.
pub fn draw_level(sketch: &mut Sketch, line: Line, level: f64, pen: Pen) {
    let centre = xy(sketch.view.x.centre(), sketch.view.y.centre());
    sketch.rule(line.foot(centre, level), line.w.perpendicular(), pen);
}

/// Fills the part of the plot where the score is between two levels.
pub fn fill_between(sketch: &mut Sketch, line: Line, [low, high]: [f64; 2], ink: Ink) {
    let above = clip::half_plane(&sketch.view.corners(), &|at| line.score(at) - low);
    sketch.area(&clip::half_plane(&above, &|at| high - line.score(at)), ink);
}

/// A point on a level's line, `share` of the way along the part of it that is in view.
pub fn along_level(sketch: &Sketch, line: Line, level: f64, share: f64) -> Option<Xy> {
    let view = sketch.view;
    let middle = view.to_pixel(line.foot(xy(view.x.centre(), view.y.centre()), level));
    let reach = view.heading(line.w.perpendicular()) * view.size.length();
    let [from, to] = clip::segment(middle - reach, middle + reach, view.size)?;
    Some(view.to_point(from.towards(to, share)))
}

pub fn frame_centre(scene: &Scene) -> Xy {
    xy(frame(scene)[0].centre(), frame(scene)[1].centre())
}
