//! Slow work as numbers in and numbers out, so that another thread can do it.

use crate::{Figure, Topic};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// An errand under way. Each call does about so much work, and the last gives the answer.
pub type Labour = Box<dyn FnMut(usize) -> Option<Vec<f64>>>;

pub struct Errand {
    /// Whose [`Topic::errand`] reads the numbers.
    pub topic: &'static Topic,
    pub numbers: Vec<f64>,
    /// A shorter answer may come back with zeros after it.
    pub longest_answer: usize,
}

impl Errand {
    pub fn begin(&self) -> Labour {
        (self.topic.errand)(&self.numbers)
    }
}

/// Takes an errand's place in the list that was sent, and its answer.
pub type OnAnswer = Box<dyn FnMut((usize, Vec<f64>))>;

/// What has errands done away from the figure. A browser has workers for it.
pub trait Courier {
    /// Hands over each answer as it comes, for as long as the returned ticket is kept.
    fn send(&self, errands: Vec<Errand>, on_answer: OnAnswer) -> Box<dyn Any>;
}

/// Errands that have been sent. Dropping this drops those that are not begun.
pub struct Sent {
    /// Each is empty until it has come.
    pub answers: Rc<RefCell<Vec<Vec<f64>>>>,
    /// What is left for the figure itself to do, where it has no courier. The next is last.
    waiting: RefCell<Vec<(usize, Labour)>>,
    _ticket: Option<Box<dyn Any>>,
}

impl Sent {
    /// False if there was nothing to do here.
    pub fn work(&self, work: usize) -> bool {
        let mut waiting = self.waiting.borrow_mut();
        let Some((nth, labour)) = waiting.last_mut() else { return false };
        if let Some(answer) = labour(work) {
            self.answers.borrow_mut()[*nth] = answer;
            waiting.pop();
        }
        true
    }
}

impl Figure {
    pub fn set_courier(&mut self, courier: Box<dyn Courier>) {
        *self.lasting.edit() = Some(courier);
    }

    pub fn send(&self, errands: Vec<Errand>) -> Sent {
        let answers = Rc::new(RefCell::new(vec![Vec::new(); errands.len()]));
        let (inbox, mut waiting, mut _ticket) = (answers.clone(), Vec::new(), None);
        match self.lasting.get::<Option<Box<dyn Courier>>>() {
            Some(courier) => {
                let on_answer = move |(nth, answer): (usize, _)| inbox.borrow_mut()[nth] = answer;
                _ticket = Some(courier.send(errands, Box::new(on_answer)));
            }
            None => waiting.extend(errands.iter().map(Errand::begin).enumerate().rev()),
        }
        Sent { answers, waiting: waiting.into(), _ticket }
    }
}
