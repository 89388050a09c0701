//! Every kind of question. Result files are regraded from seeds, so a change to the numbers that a
//! seed gives needs a new kind, or a new format version.

/// As `format!`, with the listed numbers written as a person would. `{x:#}` brackets a negative.
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        format!($text $(, $name = super::writing::Shown(say!(@value $name $($value)?)))*)
    };
}

mod best_line;
mod chords;
mod margins;
mod rates;
mod stationary;
mod steps;
mod writing;

use super::question::Question;
use crate::scene::values::quoted;
use formula::Objective;
use math::geometry::Point;
use math::random::{Random, Stream};
use optim::{Rate, Run};

pub struct Kind {
    /// Its name in links and files.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// An index into [`LESSONS`].
    pub lesson: usize,
    make: fn(&mut Dice) -> Question,
}

/// A title and a page.
pub const LESSONS: [[&str; 2]; 2] =
    [["Gradient descent", "index.html"], ["The maximum-margin classifier", "svm.html"]];

pub static KINDS: &[Kind] = &[
    steps::STEP,
    steps::FIT_STEP,
    rates::FACTOR,
    rates::RATES,
    rates::VALLEY,
    stationary::CUBIC,
    stationary::CLASSIFY,
    chords::GAP,
    chords::VIOLATION,
    margins::BOTH,
    margins::NORMALISE,
    best_line::WIDEST,
    best_line::THREE_POINTS,
    margins::SLACK,
];

/// One question of a kind, with the name that answers to it are kept under.
pub struct Posed {
    pub kind: &'static Kind,
    pub id: String,
    pub question: Question,
}

impl Kind {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let kind = KINDS.iter().find(|kind| kind.name == name);
        kind.ok_or_else(|| format!("There is no kind of question called {}.", quoted(name)))
    }

    pub fn pose(&'static self, seed: u32) -> Posed {
        let question = (self.make)(&mut Dice(Random::new(seed, Stream::Points)));
        Posed { kind: self, id: format!("{}.{seed}", self.name), question }
    }
}

struct Dice(Random);

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.0.uniform() * choices.len() as f64) as usize]
    }

    /// From `low` to `high`, both included.
    fn whole(&mut self, low: i32, high: i32) -> f64 {
        f64::from(low) + (self.0.uniform() * f64::from(high - low + 1)).floor()
    }

    fn sign(&mut self) -> f64 {
        self.pick(&[1.0, -1.0])
    }

    /// A whole number of either sign, from 1 to `most` in size.
    fn nonzero(&mut self, most: i32) -> f64 {
        self.sign() * self.whole(1, most)
    }
}

/// Answers are worked out from the very formula that the student reads.
fn parse(formula: &str) -> Objective {
    Objective::parse(formula, None).expect("a kind writes a formula that can be read")
}

fn descend(objective: &Objective, start: &[f64], rate: f64, steps: usize) -> Run {
    let rate = Rate::new(rate).expect("a kind picks a rate above 0");
    Run::new(objective, Point::new(start), rate, steps)
}
