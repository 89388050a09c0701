//! The training loss at places on a plane through the weights.

use super::lanes::{ERRAND_WORK, Lane, Request, Stand};
use super::model::Model;
use super::parcel::{Contents, Parcel};
use super::training::training;
use figure::errands::Labour;
use figure::prelude::*;
use math::loss::Loss;
use std::cell::RefCell;
use std::rc::Rc;

/// The place (x, y) on it is the weights `origin` + x·`across` + y·`up`.
pub struct Sheet {
    pub origin: Vec<f64>,
    pub across: Vec<f64>,
    pub up: Vec<f64>,
}

impl Sheet {
    pub fn weights(&self, at: Xy) -> Vec<f64> {
        (0..self.origin.len())
            .map(|i| self.origin[i] + at.x * self.across[i] + at.y * self.up[i])
            .collect()
    }
}

/// `T` is whatever else its picture needs.
pub struct Scan<T> {
    pub model: Rc<Model>,
    pub sheet: Sheet,
    pub places: Vec<Xy>,
    /// At the first so many places.
    pub losses: RefCell<Vec<f64>>,
    pub notes: T,
}

impl<T: 'static> Scan<T> {
    pub fn is_whole(&self) -> bool {
        self.losses.borrow().len() == self.places.len()
    }

    /// Once it is whole, it takes its place on `stand`.
    pub fn work(figure: &Figure, scan: &dyn Fn() -> Option<Rc<Self>>, stand: &Stand<Self>) -> bool {
        Lane::Scan.tend(figure, &|| {
            let (scan, stand) = (scan().filter(|it| !it.is_whole())?, stand.clone());
            let (model, done) = (scan.model.clone(), scan.losses.borrow().len());
            let count = ((2.0 * ERRAND_WORK / model.cost(model.rows(0))) as usize).max(1);
            let places =
                Vec::from_iter(scan.places[done..].iter().take(count).flat_map(|at| [at.x, at.y]));
            let mut parcel = Parcel::default();
            [&scan.sheet.origin, &scan.sheet.across, &scan.sheet.up, &places]
                .iter()
                .for_each(|it| parcel.put(it));
            let receive = move |mut contents: Contents| {
                scan.losses.borrow_mut().extend(contents.take());
                if scan.is_whole() {
                    stand.replace(Some(scan));
                }
            };
            Some(Request {
                model,
                parcel,
                longest_answer: 1 + places.len() / 2,
                receive: Box::new(receive),
            })
        })
    }
}

/// A whole scan stands in for the next until this changes. One of an earlier run may do so for the
/// moment that a short run takes, but not through a long one.
pub fn standing(figure: &Figure) -> impl PartialEq + use<> {
    let present = training(figure, 0);
    let reached = (!present.is_short()).then(|| Same(present.record().last().clone()));
    (present.recipe.model.clone(), reached)
}

pub fn begin(model: Rc<Model>, mut contents: Contents) -> Labour {
    let [origin, across, up, places] = [(); 4].map(|_| contents.take().to_vec());
    let (sheet, mut losses) = (Sheet { origin, across, up }, Vec::new());
    Box::new(move |work| {
        let count = 1 + (2.0 * work as f64 / model.cost(model.rows(0))) as usize;
        let next = places[2 * losses.len()..].chunks(2).take(count);
        losses.extend(next.map(|at| model.loss().value(&sheet.weights(Xy::of(at)))));
        (2 * losses.len() == places.len()).then(|| [&[losses.len() as f64], &losses[..]].concat())
    })
}

pub fn difference(to: &[f64], from: &[f64]) -> Vec<f64> {
    to.iter().zip(from).map(|(to, from)| to - from).collect()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
