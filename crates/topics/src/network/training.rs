//! A network's runs. Each keeps every loss, but its weights only at checkpoints. Its first steps are
//! taken at once, and the rest on errands.

use super::design::{Start, design};
use super::lanes::{ERRAND_WORK, Lane, Request, Stand, stand};
use super::leg::{Checkpoint, Recipe, Stretch};
use super::problem::{fit, trained};
use crate::descent::panels::race::RACE;
use crate::descent::pins::MAX_PINS;
use crate::descent::{SLICE, method, setup};
use crate::stochastic::Sampling;
use figure::prelude::*;
use optim::{Run, Stop};
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

/// The number of the run from the next seed. The scene's own is 0, and its pins follow.
pub const RESEEDED: usize = MAX_PINS + 1;

pub struct Training {
    pub recipe: Recipe,
    record: RefCell<Record>,
    /// Whether the reader has stopped it.
    pub is_halted: Cell<bool>,
}

pub struct Record {
    /// It has the losses, and no iterates.
    pub run: Rc<Run>,
    /// The start, each multiple of the stride so far, and the furthest step reached.
    pub checkpoints: Vec<Rc<Checkpoint>>,
    /// None until its last checkpoint is at its last loss.
    pub stop: Option<Stop>,
    /// Once it is known. After a breakdown, the steps since the checkpoint before are taken again.
    coming_stop: Option<Stop>,
}

impl Training {
    fn new(recipe: Recipe, start: Start) -> Self {
        let start = Checkpoint::start(start.weights(&recipe.model.0.network)).into();
        let (run, stop, coming_stop) = Default::default();
        let record = Record { run, checkpoints: vec![start], stop, coming_stop }.into();
        let training = Self { recipe, record, is_halted: false.into() };
        if let steps @ 1.. = training.recipe.steps_for(SLICE as f64) {
            training.go_on_here(steps);
            if training.record().coming_stop.is_some() {
                training.finish();
            }
        }
        training
    }

    pub fn record(&self) -> Ref<'_, Record> {
        self.record.borrow()
    }

    pub fn has_ended(&self) -> bool {
        self.record().stop.is_some()
    }

    /// Whether it is worth doing in one errand.
    pub fn is_short(&self) -> bool {
        self.recipe.steps_for(2.0 * ERRAND_WORK) >= self.recipe.method.steps
    }

    /// The checkpoint that it has reached, and the step that is so many further on, or its last.
    fn ahead(&self, steps: usize) -> (Rc<Checkpoint>, usize) {
        let record = self.record();
        let last =
            record.coming_stop.map_or(self.recipe.method.steps, |_| record.run.values.len() - 1);
        (record.last().clone(), record.last().step.saturating_add(steps).min(last))
    }

    fn go_on_here(&self, steps: usize) {
        let (from, until) = self.ahead(steps);
        self.extend(from.step, self.recipe.run(&from, until));
    }

    /// Does all that is left on this thread, however long that takes.
    pub fn finish(&self) {
        while !self.has_ended() {
            self.go_on_here(usize::MAX);
        }
    }

    fn extend(&self, from: usize, Stretch { losses, checkpoints, stop }: Stretch) {
        let (record, stride) = (&mut *self.record.borrow_mut(), self.recipe.stride());
        if record.stop.is_some() || record.last().step != from {
            return;
        }
        if record.coming_stop.is_none() {
            Rc::make_mut(&mut record.run).values.extend(losses);
            record.coming_stop = stop;
        }
        record.checkpoints.retain(|it| it.scores.is_some() && it.step % stride == 0);
        record.checkpoints.extend(checkpoints.into_iter().map(Rc::new));
        if record.coming_stop.is_some() {
            let last = record.run.values.len().saturating_sub(1);
            record.checkpoints.retain(|it| it.step <= last);
            record.stop = record.coming_stop.filter(|_| record.last().step == last);
        }
    }

    /// Once it ends, it takes its place on `stand`.
    fn request(self: Rc<Self>, stand: Stand<Self>) -> Request {
        let steps =
            if self.is_short() { usize::MAX } else { self.recipe.steps_in_errand(ERRAND_WORK) };
        let (from, until) = self.ahead(steps);
        let (recipe, step) = (self.recipe.clone(), from.step);
        let receive = move |stretch| {
            if !self.is_halted.get() {
                self.extend(step, stretch);
            }
            if self.has_ended() {
                stand.replace(Some(self));
            }
        };
        recipe.request(&from, until, Box::new(receive))
    }
}

impl Record {
    pub fn last(&self) -> &Rc<Checkpoint> {
        self.checkpoints.last().expect("a run keeps its start")
    }
}

pub fn training(figure: &Figure, nth: usize) -> Rc<Training> {
    let pin = nth.checked_sub(1).and_then(|index| setup(figure).pins.get(index));
    let (method, sampling) = match pin {
        Some(pin) => (pin.method(figure), Sampling::of(&pin.scene(figure))),
        None => (method(figure), Sampling::of(figure)),
    };
    let recipe = Recipe { model: Same(fit(figure).model.clone()), method, sampling };
    let start = if nth == RESEEDED { design(figure).start.next() } else { design(figure).start };
    figure.remember_nth(nth, (recipe.clone(), start), &|| Training::new(recipe.clone(), start))
}

/// Holds a run only while its weights mean the same.
fn last_whole(figure: &Figure, nth: usize) -> Stand<Training> {
    let (fit, inputs) = (fit(figure), design(figure).inputs.clone());
    stand(figure, nth, (fit.model.network.clone(), fit.model.task, fit.data.scaling, inputs))
}

/// The run that the pictures are of. For the moment that a short one takes, that is the last that
/// ended, so that a drag moves from one trained network to the next.
pub fn pictured(figure: &Figure, nth: usize) -> Rc<Training> {
    let (present, stand) = (training(figure, nth), last_whole(figure, nth));
    if present.has_ended() {
        stand.replace(Some(present.clone()));
    }
    let earlier = stand.borrow().clone();
    earlier.filter(|_| present.is_short() && !present.is_halted.get()).unwrap_or(present)
}

/// The runs that something on show needs.
pub fn wanted(figure: &Figure) -> Vec<usize> {
    let pins = if figure.shows(&RACE) { setup(figure).pins.len() } else { 0 };
    let rival = super::rival::run_number(figure).filter(|&nth| nth > pins);
    (0..=pins).chain(rival).collect()
}

pub fn has_run(scene: &Scene) -> bool {
    trained(scene).is_some_and(|fit| fit.model.rows(0) > 0)
}

pub fn work(figure: &Figure) -> bool {
    let next = || {
        let runs = wanted(figure).into_iter().map(|nth| (nth, training(figure, nth)));
        // The one that is furthest behind, so that a race keeps level.
        let going = runs.filter(|it| !it.1.has_ended() && !it.1.is_halted.get());
        let (nth, training) =
            going.min_by_key(|it| if it.1.is_short() { 0 } else { it.1.record().last().step })?;
        Some(training.request(last_whole(figure, nth)))
    };
    has_run(figure) && Lane::Training.tend(figure, &next) | super::moment::work(figure)
}
