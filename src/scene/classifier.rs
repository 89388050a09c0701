//! The part of a scene that describes a classifier.

use super::values::{self, quoted};
use math::geometry::{Range, Xy, round_step, snap, xy};
use math::number::{round_to, short};
use models::svm::{self, Classes, Fit, Line};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Classifier {
    /// The reader's line, before it is scaled.
    pub line: Line,
    pub k: f64,
    /// Where the hand last held the line.
    pub grips: Option<[Xy; 2]>,
    /// The price of slack. Without one the margin is hard.
    pub c: Option<f64>,
    /// An index into [`GOALS`].
    pub goal: usize,
}

/// Three objectives over w with one optimum: a name in a scene, a label, and the formula.
pub const GOALS: [[&str; 3]; 3] = [
    ["square", "min ½‖w‖²", "(w1^2 + w2^2)/2"],
    ["norm", "min ‖w‖", "sqrt(w1^2 + w2^2)"],
    ["inverse", "max 1/‖w‖", "1/sqrt(w1^2 + w2^2)"],
];

impl Default for Classifier {
    fn default() -> Self {
        Self { line: Line { w: xy(1.0, 0.0), b: 0.0 }, k: 1.0, grips: None, c: None, goal: 0 }
    }
}

impl Classifier {
    /// (kw, kb).
    pub fn scaled_line(&self) -> Line {
        self.line.scaled(self.k)
    }

    /// Takes `line` as the scaled one, with the digits that a hand can give it.
    pub fn set_line(&mut self, line: Line, pivot: Xy) {
        let step = round_step(line.w.length() / 600.0);
        let w = xy(snap(line.w.x, step), snap(line.w.y, step));
        let rounded = Line::through(line.foot(pivot, 0.0), w);
        if rounded.numbers().is_finite() && w.length() > 0.0 {
            self.k = if self.k == 0.0 { 1.0 } else { self.k };
            self.line = Line { b: round_to(rounded.b, 12), ..rounded }.scaled(self.k.recip());
        }
    }
}

pub(super) fn read_points(text: &str) -> Result<Classes, String> {
    let rows = values::rows(3, "x₁, x₂ and a label of 1 or -1", text)?;
    if let Some(index) = rows.iter().position(|row| row[2].abs() != 1.0) {
        return Err(format!(
            "Point {}: a label is 1 or -1, not {}.",
            index + 1,
            short(rows[index][2])
        ));
    }
    let is_positive = rows.iter().map(|row| row[2] > 0.0).collect();
    Ok(Classes { points: rows.iter().map(|row| Xy::of(row)).collect(), is_positive })
}

pub(super) fn write_points(classes: &Classes) -> String {
    let row =
        |(index, at): (usize, &Xy)| values::write_numbers(&[at.x, at.y, classes.label(index)]);
    classes.points.iter().enumerate().map(row).collect::<Vec<_>>().join(";")
}

pub(super) fn read_line(text: &str) -> Result<Line, String> {
    let line = Line::of(&values::exactly(3, "w₁, w₂ and b", text)?);
    if line.w.length() > 0.0 { Ok(line) } else { Err("With w = 0 there is no line.".into()) }
}

pub(super) fn read_c(text: &str) -> Result<Option<f64>, String> {
    if text == "hard" {
        return Ok(None);
    }
    match values::number(text)? {
        c if svm::C_RANGE.contains(&c) => Ok(Some(c)),
        _ => Err(format!("C is from 0.0001 to 1,000,000, or hard, not {}.", quoted(text))),
    }
}

/// A fair first guess that leaves something to improve: between the class means, and a little askew.
pub(super) fn first_line(classes: &Classes, frame: [Range; 2]) -> Line {
    let centre = xy(frame[0].centre(), frame[1].centre());
    let [positive, negative] = [true, false].map(|class| {
        let members = classes.members(class);
        members.iter().fold(centre, |mean, &at| mean + (at - centre) * (1.0 / members.len() as f64))
    });
    let (mut classifier, middle) = (Classifier::default(), positive.towards(negative, 0.5));
    classifier.set_line(
        Line::through(middle, Xy::at_angle((positive - negative).angle() + 0.25)),
        middle,
    );
    classifier.line
}

/// Frames the origin of the (w₁, w₂) plane and the best w.
pub(super) fn weight_window(classes: &Classes, line: Line) -> Vec<Range> {
    let w = match svm::fit(&classes.points, &classes.is_positive, None) {
        Ok(Fit::Solved(solution)) => solution.w,
        _ => line.w,
    };
    [w.x, w.y].map(|part| Range::around(part, 1.5 * w.length())).to_vec()
}

pub(super) fn frame(classes: &Classes) -> [Range; 2] {
    let ranges =
        [0, 1].map(|axis| Range::holding(classes.points.iter().map(|at| [at.x, at.y][axis])));
    let is_spread = |axis: usize| {
        classes
            .points
            .iter()
            .any(|at| [at.x, at.y][axis] != [classes.points[0].x, classes.points[0].y][axis])
    };
    [0, 1].map(|axis| match (is_spread(axis), is_spread(1 - axis)) {
        (true, _) => ranges[axis].padded(0.2, 0.2),
        (false, true) => Range::around(ranges[axis].centre(), 0.4 * ranges[1 - axis].width()),
        (false, false) => Range::around(ranges[axis].centre(), 4.0),
    })
}

/// A first step of subgradient descent at this rate moves (w, b) by about 1.
pub(super) fn usual_rate(classes: &Classes, c: f64) -> f64 {
    let squares: f64 = classes.points.iter().map(|at| at.dot(*at) + 1.0).sum();
    1.0 / (1.0 + c * squares.sqrt())
}
