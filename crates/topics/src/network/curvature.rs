//! The sharpness at each checkpoint of a run: the largest eigenvalue of the training loss's Hessian.

use super::lanes::{ERRAND_WORK, Lane, Request, stand};
use super::model::Model;
use super::parcel::{Contents, Parcel};
use super::problem::fit;
use super::training::{Training, pictured};
use figure::errands::Labour;
use figure::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

/// Of the residual. The eigenvalue's own error is about its square.
const TOLERANCE: f64 = 1e-3;
/// About what one eigenvalue costs, in gradients.
pub const GRADIENTS: f64 = 30.0;

pub struct Curvatures {
    pub training: Rc<Training>,
    /// The step and the sharpness, which is NaN where it could not be found.
    pub points: RefCell<Vec<Xy>>,
    /// The last eigenvector, from which the next search starts.
    direction: RefCell<Vec<f64>>,
}

impl Curvatures {
    /// How many of the run's checkpoints are there to stay.
    fn available(&self) -> usize {
        let (record, stride) = (self.training.record(), self.training.recipe.stride());
        record
            .checkpoints
            .iter()
            .filter(|it| record.stop.is_some() || it.step % stride == 0)
            .count()
    }

    pub fn is_up_to_date(&self) -> bool {
        self.points.borrow().len() >= self.available()
    }
}

pub fn curvatures(figure: &Figure) -> Rc<Curvatures> {
    let training = pictured(figure, 0);
    figure.remember(Same(training.clone()), &|| Curvatures {
        training: training.clone(),
        points: RefCell::default(),
        direction: RefCell::default(),
    })
}

fn last_whole(figure: &Figure) -> super::lanes::Stand<Curvatures> {
    stand(figure, 0, Same(fit(figure).model.clone()))
}

/// For the moment that they take, those of an earlier short run stand in.
pub fn shown(figure: &Figure) -> Rc<Curvatures> {
    let (present, earlier) = (curvatures(figure), last_whole(figure).borrow().clone());
    earlier
        .filter(|_| present.points.borrow().is_empty() && present.training.is_short())
        .unwrap_or(present)
}

pub fn work(figure: &Figure) -> bool {
    Lane::Curvature.tend(figure, &|| {
        let (all, stand) =
            (Some(curvatures(figure)).filter(|it| !it.is_up_to_date())?, last_whole(figure));
        let (model, done) = (all.training.recipe.model.0.clone(), all.points.borrow().len());
        let affordable = (ERRAND_WORK / GRADIENTS / model.cost(model.rows(0))) as usize;
        let next = all.training.record().checkpoints
            [done..all.available().min(done + affordable.max(1))]
            .to_vec();
        let mut parcel = Parcel::default();
        parcel.put(&all.direction.borrow());
        next.iter().for_each(|checkpoint| parcel.put(&checkpoint.weights));
        let longest_answer = 2 + next.len() + model.network.weight_count();
        let receive = move |mut contents: Contents| {
            let points =
                next.iter().zip(contents.take()).map(|(at, &value)| xy(at.step as f64, value));
            all.points.borrow_mut().extend(points);
            all.direction.replace(contents.take().into());
            stand.replace(Some(all));
        };
        Some(Request { model, parcel, longest_answer, receive: Box::new(receive) })
    })
}

pub fn begin(model: Rc<Model>, mut contents: Contents) -> Labour {
    let mut direction = contents.take().to_vec();
    let places = Vec::from_iter(std::iter::from_fn(|| {
        Some(contents.take().to_vec()).filter(|it| !it.is_empty())
    }));
    let mut values = Vec::new();
    Box::new(move |_| {
        let guess = Some(&direction[..]).filter(|it| !it.is_empty());
        let found = model.loss().sharpness(&places[values.len()], 1, guess, TOLERANCE);
        let value;
        (value, direction) =
            found.and_then(|mut pairs| pairs.pop()).unwrap_or((f64::NAN, Vec::new()));
        values.push(value);
        (values.len() == places.len()).then(|| {
            let mut parcel = Parcel::default();
            parcel.put(&values);
            parcel.put(&direction);
            parcel.0
        })
    })
}
