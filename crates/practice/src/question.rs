//! A question in parts, and the marking of an answer to one part.
//!
//! All of its text is prose with maths between dollar signs, as `typeset` reads it.

use crate::own::task::Task;
use crate::recognise;
use figure::values;
use math::number::{exact, round_to};
use std::rc::Rc;

/// Stands for a wrong try whose text was not kept.
pub(crate) const FORGOTTEN_SLIP: &str = "\u{1}";

#[derive(Default)]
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
    pub hint: &'static str,
}

/// A likely wrong answer, and what to say to it.
pub struct Slip {
    pub answer: String,
    pub reply: String,
}

pub enum Input {
    Number,
    Choice(Vec<&'static str>),
    Moved(Handle),
    /// Of a teacher's own question.
    Goal(Rc<Task>),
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
pub(crate) fn tidy(value: f64) -> f64 {
    if value.abs() < 1e-9 { 0.0 } else { round_to(value, 10) }
}

impl Question {
    /// Adds a part whose answer is typed.
    pub(crate) fn number(&mut self, ask: &str, answer: f64) -> &mut Part {
        self.add(ask, Input::Number, exact(tidy(answer)), Vec::new())
    }

    /// Adds a choice. Each option comes with what to say where it is wrong.
    pub(crate) fn choice(&mut self, ask: &str, options: &[(&'static str, &str)], right: usize) {
        let input = Input::Choice(options.iter().map(|option| option.0).collect());
        let slip =
            |&(answer, reply): &(&str, &str)| Slip { answer: answer.into(), reply: reply.into() };
        let mut slips: Vec<Slip> = options.iter().map(slip).collect();
        let answer = slips.remove(right).answer;
        self.add(ask, input, answer, slips);
    }

    /// Adds a part that is answered in a figure. `answer` is one of the many that are right.
    pub(crate) fn moved(&mut self, ask: &str, handle: Handle, answer: &[f64], slips: &[&[f64]]) {
        let write = |numbers: &[f64]| {
            values::write_numbers(&numbers.iter().map(|&number| tidy(number)).collect::<Vec<_>>())
        };
        let slip = |numbers: &&[f64]| match (handle.judge)(numbers) {
            Mark::Wrong(reply) => Some(Slip { answer: write(numbers), reply }),
            _ => None,
        };
        let slips = slips.iter().filter_map(slip).collect();
        self.add(ask, Input::Moved(handle), write(answer), slips);
    }

    fn add(&mut self, ask: &str, input: Input, answer: String, slips: Vec<Slip>) -> &mut Part {
        self.parts.push_mut(Part { ask: ask.into(), input, answer, slips, hint: "" })
    }
}

impl Part {
    /// Adds a likely wrong number, unless it happens to be the right one or an earlier slip's.
    pub(crate) fn slip(&mut self, value: f64, reply: &str) {
        let answer = exact(tidy(value));
        if value.is_finite() && !matches!(self.recognise(&answer), Ok(Some(_))) {
            self.slips.push(Slip { answer, reply: reply.into() });
        }
    }

    pub fn check(&self, given: &str) -> Mark {
        match &self.input {
            _ if given == FORGOTTEN_SLIP => Mark::Wrong(String::new()),
            Input::Goal(task) => task.check(given),
            Input::Number => match self.recognise(given) {
                Ok(Some(0)) => Mark::Right,
                Ok(Some(index)) => Mark::Wrong(self.slips[index - 1].reply.clone()),
                Ok(None) => Mark::Wrong(self.hint.into()),
                Err(message) => Mark::Unread(message),
            },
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

    /// 0 for the answer, and the slips from 1 on.
    fn recognise(&self, given: &str) -> Result<Option<usize>, String> {
        let known = [&self.answer].into_iter().chain(self.slips.iter().map(|slip| &slip.answer));
        recognise(given, &known.filter_map(|number| number.parse().ok()).collect::<Vec<f64>>())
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
