//! The errands of a network's figure. Each lane has one out at a time, so a drag queues nothing:
//! when an answer comes, the next errand is for the scene as it then is.

use super::model::Model;
use super::parcel::{Contents, Parcel};
use super::problem::trained;
use super::training::{Training, training};
use super::{curvature, leg, scan};
use crate::descent::SLICE;
use figure::errands::{Errand, Labour, Sent};
use figure::prelude::*;
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// The work of one errand: about a fifth of a second.
pub const ERRAND_WORK: f64 = 50.0 * SLICE as f64;

#[derive(Clone, Copy)]
pub enum Lane {
    Training,
    Replay,
    Curvature,
    Scan,
}

/// What follows the model in an errand, and what becomes of its answer.
pub struct Request {
    pub model: Rc<Model>,
    pub parcel: Parcel,
    pub longest_answer: usize,
    pub receive: Box<dyn FnOnce(Contents)>,
}

type Out = RefCell<Option<(Sent, Box<dyn FnOnce(Contents)>)>>;

/// The scene's run, if even its least errands may take long. Those are dropped once it is replaced.
fn slow_run(figure: &Figure) -> Option<Same<Training>> {
    let model = &trained(figure)?.model;
    let is_slow = curvature::GRADIENTS * model.cost(model.rows(0)) > 2.0 * ERRAND_WORK;
    is_slow.then(|| Same(training(figure, 0)))
}

impl Lane {
    /// Takes in an answer that has come, or else sends `next` if the lane is free. False if it did neither.
    pub fn tend(self, figure: &Figure, next: &dyn Fn() -> Option<Request>) -> bool {
        let lanes = figure.remember(slow_run(figure), &<[Out; 4]>::default);
        let out = &lanes[self as usize];
        let Some((sent, receive)) = out.take() else {
            let Some(Request { model, parcel: rest, longest_answer, receive }) = next() else {
                return false;
            };
            let mut parcel = Parcel(vec![self as usize as f64]);
            model.pack(&mut parcel);
            parcel.0.extend(rest.0);
            let errand = Errand { topic: &super::TOPIC, numbers: parcel.0, longest_answer };
            out.replace(Some((figure.send(vec![errand]), receive)));
            return true;
        };
        let has_worked = sent.work(SLICE);
        let answer = std::mem::take(&mut sent.answers.borrow_mut()[0]);
        if answer.is_empty() {
            out.replace(Some((sent, receive)));
            return has_worked;
        }
        receive(Contents(&answer));
        true
    }
}

pub fn begin(numbers: &[f64]) -> Labour {
    let mut contents = Contents(&numbers[1..]);
    let model = Model::unpack(&mut contents).into();
    [leg::begin, leg::begin, curvature::begin, scan::begin][numbers[0] as usize](model, contents)
}

/// A place for the latest result that is whole, to show while the next is made.
pub type Stand<T> = Rc<RefCell<Option<Rc<T>>>>;

/// It is emptied when `key` changes.
#[track_caller]
pub fn stand<T: Any>(figure: &Figure, nth: usize, key: impl PartialEq + Any) -> Stand<T> {
    figure.remember_nth(nth, key, &RefCell::default)
}
