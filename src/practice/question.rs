//! A question in parts, and the marking of an answer to one part.
//!
//! All of its text is prose with maths between dollar signs, as `typeset` reads it.

use super::recognise;
use crate::scene::values;
use math::number::{exact, round_to};

pub struct Question {
    pub given: String,
    pub parts: Vec<Part>,
    /// A paragraph for each stage of the working.
    pub solution: Vec<String>,
    /// The figure that shows the solution, written as in a link.
    pub scene: String,
}

pub struct Part {
    pub ask: String,
    pub input: Input,
    pub answer: String,
    pub slips: Vec<Slip>,
    /// For a wrong answer that is none of the slips.
    hint: &'static str,
}

/// A likely wrong answer, and what to say to it.
pub struct Slip {
    pub answer: String,
    pub reply: String,
}

pub enum Input {
    Number,
    Choice(&'static [&'static str]),
    Moved(Handle),
}

/// An answer given by moving something: the numbers under one key of a figure's scene.
pub struct Handle {
    pub scene: String,
    pub key: &'static str,
    /// What to ask where there is no figure.
    pub on_paper: &'static str,
    pub judge: Judge,
}

pub type Judge = Box<dyn Fn(&[f64]) -> Mark>;

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Right,
    Wrong(String),
    /// Not an answer yet, so it costs no try. The message may quote what was typed.
    Unread(String),
}

/// Drops the last digits, where rounding errors live and machines may differ.
pub(super) fn tidy(value: f64) -> f64 {
    if value.abs() < 1e-9 { 0.0 } else { round_to(value, 10) }
}

impl Part {
    /// A slip that happens to give the right answer, or an earlier slip's, is left out.
    pub(super) fn number(
        ask: impl Into<String>,
        answer: f64,
        hint: &'static str,
        slips: &[(f64, &str)],
    ) -> Self {
        let (mut known, mut kept) = (vec![tidy(answer)], Vec::new());
        for &(value, reply) in slips.iter().filter(|slip| slip.0.is_finite()) {
            let answer = exact(tidy(value));
            if !matches!(recognise(&answer, &known), Ok(Some(_))) {
                known.push(tidy(value));
                kept.push(Slip { answer, reply: reply.into() });
            }
        }
        let answer = exact(known[0]);
        Self { ask: ask.into(), input: Input::Number, answer, slips: kept, hint }
    }

    /// `replies` has one for each option, to be said when that option is wrong.
    pub(super) fn choice(
        ask: impl Into<String>,
        options: &'static [&'static str],
        right: usize,
        replies: &[&str],
    ) -> Self {
        let slip =
            |index: usize| Slip { answer: options[index].into(), reply: replies[index].into() };
        let slips = (0..options.len()).filter(|&index| index != right).map(slip).collect();
        let (input, answer) = (Input::Choice(options), options[right].into());
        Self { ask: ask.into(), input, answer, slips, hint: "" }
    }

    /// `answer` is one of the many that are right.
    pub(super) fn moved(ask: &str, handle: Handle, answer: &[f64], slips: &[&[f64]]) -> Self {
        let write = |numbers: &[f64]| {
            values::write_numbers(&numbers.iter().map(|&number| tidy(number)).collect::<Vec<_>>())
        };
        let slip = |numbers: &&[f64]| match (handle.judge)(numbers) {
            Mark::Wrong(reply) => Some(Slip { answer: write(numbers), reply }),
            _ => None,
        };
        let slips = slips.iter().filter_map(slip).collect();
        Self {
            ask: ask.into(),
            input: Input::Moved(handle),
            answer: write(answer),
            slips,
            hint: "",
        }
    }

    pub fn check(&self, given: &str) -> Mark {
        match &self.input {
            Input::Number => self.check_number(given),
            Input::Choice(_) if given == self.answer => Mark::Right,
            Input::Choice(_) => match self.slips.iter().find(|slip| slip.answer == given) {
                Some(slip) => Mark::Wrong(slip.reply.clone()),
                None => Mark::Unread("Choose one of the answers.".into()),
            },
            Input::Moved(handle) => {
                let count = self.answer.split(',').count();
                values::exactly(count, handle.key, given)
                    .map_or_else(Mark::Unread, |numbers| (handle.judge)(&numbers))
            }
        }
    }

    fn check_number(&self, given: &str) -> Mark {
        let known = [&self.answer].into_iter().chain(self.slips.iter().map(|slip| &slip.answer));
        let expected: Vec<f64> = known.filter_map(|number| number.parse().ok()).collect();
        match recognise(given, &expected) {
            Ok(Some(0)) => Mark::Right,
            Ok(Some(index)) => Mark::Wrong(self.slips[index - 1].reply.clone()),
            Ok(None) => Mark::Wrong(self.hint.into()),
            Err(message) => Mark::Unread(message),
        }
    }

    pub fn standing(&self, tries: &[&str]) -> Standing {
        let marks = tries.iter().map(|given| self.check(given));
        let mut marks = marks.filter(|mark| !matches!(mark, Mark::Unread(_)));
        match marks.next() {
            None => Standing::Untried,
            Some(Mark::Right) => Standing::RightFirstTime,
            Some(_) if marks.any(|mark| mark == Mark::Right) => Standing::Right,
            Some(_) => Standing::Wrong,
        }
    }
}

/// What a student's tries at one part come to.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Standing {
    Untried,
    Wrong,
    Right,
    RightFirstTime,
}
