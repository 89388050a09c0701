//! A network with its examples: all that a loss needs, and so all that a worker is sent.

use super::parcel::{Contents, Parcel};
use super::rows::{TASKS, Task, class_of};
use math::loss::Loss;
use network::{Activation, Network, NetworkLoss};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Default)]
pub struct Examples {
    /// Row by row.
    pub inputs: Vec<f64>,
    /// As [`Task::coded`] gives them.
    pub targets: Vec<f64>,
}

pub struct Model {
    pub network: Network,
    pub task: Task,
    pub decay: f64,
    /// For training, and held out.
    pub sets: Rc<[Examples; 2]>,
    losses: [OnceCell<Rc<NetworkLoss>>; 2],
}

/// How some weights do on one set of examples.
#[derive(Clone, Copy)]
pub struct Score {
    /// NaN for a set with no rows.
    pub loss: f64,
    pub wrong: usize,
}

/// The class that one row's outputs name. A tie goes to the first.
pub fn predicted(outputs: &[Vec<f64>], row: usize) -> usize {
    match outputs {
        [score] => usize::from(score[row] > 0.0),
        _ => (1..outputs.len())
            .fold(0, |best, it| if outputs[it][row] > outputs[best][row] { it } else { best }),
    }
}

impl Model {
    pub fn new(network: Network, task: Task, decay: f64, sets: Rc<[Examples; 2]>) -> Self {
        Self { network, task, decay, sets, losses: Default::default() }
    }

    /// Only the training loss has the penalty.
    fn loss_on(&self, set: usize) -> &Rc<NetworkLoss> {
        let (Examples { inputs, targets }, decay) = (&self.sets[set], [self.decay, 0.0][set]);
        self.losses[set].get_or_init(|| {
            NetworkLoss::new(self.network.clone(), self.task.criterion(), inputs, targets, decay)
                .into()
        })
    }

    pub fn loss(&self) -> &Rc<NetworkLoss> {
        self.loss_on(0)
    }

    pub fn rows(&self, set: usize) -> usize {
        self.sets[set].targets.len()
    }

    /// Of a gradient over so many rows, in the unit of [`Loss::cost`].
    pub fn cost(&self, rows: usize) -> f64 {
        self.loss().batch_cost(64) as f64 * (rows as f64 / 64.0).max(0.25)
    }

    /// How far rounding may move a training loss of this size. A residual's error goes by the
    /// targets' size, however small the residual is.
    pub fn rounding(&self) -> impl Fn(f64) -> f64 + use<> {
        let error = 1e-13 * self.sets[0].targets.iter().fold(0.0, |most, it| it.abs().max(most));
        move |loss| 1e-12 * loss + error * ((2.0 * loss).sqrt() + error)
    }

    pub fn score(&self, set: usize, weights: &[f64]) -> Score {
        let Examples { inputs, targets } = &self.sets[set];
        if targets.is_empty() {
            return Score { loss: f64::NAN, wrong: 0 };
        }
        let outputs = (self.task != Task::Number).then(|| self.network.outputs(weights, inputs));
        let wrong = outputs.map_or(0, |outputs| {
            (0..targets.len())
                .filter(|&row| predicted(&outputs, row) != class_of(targets[row]))
                .count()
        });
        Score { loss: self.loss_on(set).value(weights), wrong }
    }

    pub fn pack(&self, parcel: &mut Parcel) {
        parcel.put(&Vec::from_iter(self.network.widths.iter().map(|&it| it as f64)));
        parcel.put(&[
            self.network.activation as usize as f64,
            self.task as usize as f64,
            self.decay,
        ]);
        for set in self.sets.iter() {
            parcel.put(&set.inputs);
            parcel.put(&set.targets);
        }
    }

    pub fn unpack(contents: &mut Contents) -> Self {
        let widths = contents.take().iter().map(|&it| it as usize).collect();
        let settings = contents.take();
        let network = Network { widths, activation: Activation::ALL[settings[0] as usize].0 };
        let sets = [(); 2]
            .map(|_| Examples { inputs: contents.take().into(), targets: contents.take().into() });
        Self::new(network, TASKS[settings[1] as usize].0, settings[2], sets.into())
    }
}
