//! The maximum-margin classifier: labelled points, the reader's line, and the best one.

pub mod angle;
pub mod best;
pub mod edit;
pub mod hulls;
pub mod line;
pub mod list;
pub mod margins;
pub mod plane;
pub mod scale;
pub mod slack;
pub mod subgradient;
pub mod weights;

use super::Figure;
use crate::paint::{Ink, Pen, Shape, Sketch, Tone};
use math::geometry::{Xy, clip, xy};
use models::svm::{self, Classes, Fit, Hulls, Line};
use std::rc::Rc;

static NO_CLASSES: Classes = Classes { points: Vec::new(), is_positive: Vec::new() };

impl Figure {
    pub(super) fn classes(&self) -> &Classes {
        self.scene.classification().map_or(&NO_CLASSES, |rows| &rows.training)
    }

    fn hulls(&self) -> Rc<Hulls> {
        self.remember("hulls", &[], &|| self.classes().hulls())
    }

    /// C. Subgradient descent needs one, so it has 1 unless the scene gives another.
    pub(super) fn price(&self) -> Option<f64> {
        self.scene.classifier.c.or(self.shows(&subgradient::SUBGRADIENT).then_some(1.0))
    }

    pub(super) fn fit(&self, c: Option<f64>) -> Rc<Result<Fit, String>> {
        let Classes { points, is_positive } = self.classes();
        let name = if c.is_some() { "soft fit" } else { "hard fit" };
        self.remember(name, &[c.as_slice()], &|| svm::fit(points, is_positive, c))
    }

    /// The best line under the hard margin, if there is one.
    fn widest_line(&self) -> Option<Line> {
        match &*self.fit(None) {
            Ok(Fit::Solved(solution)) => Some(solution.line()),
            _ => None,
        }
    }

    /// The reader's line, with its scale k. None where k is zero.
    fn own_line(&self) -> Option<Line> {
        Some(self.scene.classifier.scaled_line()).filter(|line| line.w.length() > 0.0)
    }

    fn frame_centre(&self) -> Xy {
        xy(self.scene.frame[0].centre(), self.scene.frame[1].centre())
    }
}

/// A class's shape, colour and name.
fn style(is_positive: bool) -> (Shape, Tone, &'static str) {
    match is_positive {
        true => (Shape::Circle, Tone::Theory, "● +1"),
        false => (Shape::TriangleUp, Tone::Violet, "▲ −1"),
    }
}

/// The line on which the score is `level`.
fn draw_level(sketch: &mut Sketch, line: Line, level: f64, pen: Pen) {
    let centre = xy(sketch.view.x.centre(), sketch.view.y.centre());
    sketch.rule(line.foot(centre, level), line.w.perpendicular(), pen);
}

/// Fills the part of the plot where the score is between two levels.
fn fill_between(sketch: &mut Sketch, line: Line, [low, high]: [f64; 2], ink: Ink) {
    let above = clip::half_plane(&sketch.view.corners(), &|at| line.score(at) - low);
    sketch.area(&clip::half_plane(&above, &|at| high - line.score(at)), ink);
}

/// A point on a level's line, `share` of the way along the part of it that is in view.
fn along_level(sketch: &Sketch, line: Line, level: f64, share: f64) -> Option<Xy> {
    let view = sketch.view;
    let middle = view.to_pixel(line.foot(xy(view.x.centre(), view.y.centre()), level));
    let reach = view.heading(line.w.perpendicular()) * view.size.length();
    let [from, to] = clip::segment(middle - reach, middle + reach, view.size)?;
    Some(view.to_point(from.towards(to, share)))
}
