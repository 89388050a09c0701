//! What this topic adds to a scene: the reader's line, the price of slack, and their keys.

use super::classification;
use crate::descent::pose_again;
use figure::prelude::*;
use models::svm::{self, Line};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Classifier {
    /// The reader's line, before it is scaled.
    pub line: Line,
    pub k: f64,
    /// Where the hand last held the line.
    pub handles: Option<[Xy; 2]>,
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
        Self { line: Line { w: xy(1.0, 0.0), b: 0.0 }, k: 1.0, handles: None, c: None, goal: 0 }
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

pub fn classifier(scene: &Scene) -> &Classifier {
    scene.part()
}

pub fn classifier_mut(scene: &mut Scene) -> &mut Classifier {
    scene.part_mut()
}

pub static GOAL: Key = Key::new("goal", Phase::Problem, read_goal, |scene| {
    Some(classifier(scene).goal).filter(|&goal| goal > 0).map(|goal| GOALS[goal][0].into())
});

pub static LINE: Key = Key::new(
    "line",
    Phase::Problem,
    |scene, text| store(&mut classifier_mut(scene).line, read_line(text)?),
    |scene| classification(scene).map(|_| values::write_numbers(&classifier(scene).line.numbers())),
);

pub static HANDLES: Key = Key::new("grips", Phase::Problem, read_handles, |scene| {
    classification(scene).and(classifier(scene).handles).map(|ends| values::write_pairs(&ends))
});

pub static K: Key = Key::new(
    "k",
    Phase::Problem,
    |scene, text| store(&mut classifier_mut(scene).k, values::number(text)?),
    |scene| values::unless_usual(classifier(scene).k, 1.0),
);

pub static C: Key = Key::new(
    "c",
    Phase::Problem,
    |scene, text| store(&mut classifier_mut(scene).c, read_c(text)?),
    |scene| classifier(scene).c.map(exact),
);

fn read_goal(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    classifier_mut(scene).goal = values::one_of(&GOALS.map(|goal| goal[0]), text)?;
    pose_again(scene)
}

fn read_handles(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let ends = values::exactly(4, "one handle of the line, then the other", text)?;
    store(&mut classifier_mut(scene).handles, Some([Xy::of(&ends[..2]), Xy::of(&ends[2..])]))
}

fn read_line(text: &str) -> Result<Line, String> {
    let line = Line::of(&values::exactly(3, "w₁, w₂ and b", text)?);
    if line.w.length() > 0.0 { Ok(line) } else { Err("With w = 0 there is no line.".into()) }
}

fn read_c(text: &str) -> Result<Option<f64>, String> {
    if text == "hard" {
        return Ok(None);
    }
    match values::number(text)? {
        c if svm::C_RANGE.contains(&c) => Ok(Some(c)),
        _ => Err(format!("C is from 0.0001 to 1,000,000, or hard, not {}.", values::quoted(text))),
    }
}
