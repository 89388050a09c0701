//! A network's mean loss on some data, and its gradient by backpropagation.

use crate::pair::{Strip, TILE, strips};
use crate::passes::{Layers, Rows};
use crate::vector::{add_multiple, dot, is_finite, scale};
use crate::{Criterion, Network};
use math::loss::Loss;
use std::cell::RefCell;

/// The work of one unit's activation and its slope, counted in weights.
const UNIT_WORK: usize = 8;
/// How many weights are worked for one row in a unit of [`Loss::cost`].
const WORK_IN_A_COST: usize = 12;

pub struct NetworkLoss {
    network: Network,
    pub(crate) layers: Layers,
    pub(crate) criterion: Criterion,
    inputs: Vec<f64>,
    targets: Vec<f64>,
    decay: f64,
    /// Made at the first use.
    scratch: RefCell<Option<Pass>>,
}

/// What a tile's pass leaves in each unit.
pub struct Pass {
    pub values: Vec<Strip>,
    /// Of each row's loss, in the unit's sum.
    pub slopes: Vec<Strip>,
}

impl NetworkLoss {
    /// `inputs` has one row after another. Targets are numbers, or for cross-entropy the classes 0,
    /// 1, …, where one output means two classes. `decay` adds decay/2·‖θ‖², biases and all, as
    /// PyTorch's `weight_decay` does.
    pub fn new(
        network: Network,
        criterion: Criterion,
        inputs: &[f64],
        targets: &[f64],
        decay: f64,
    ) -> Self {
        Self::owning(network, criterion, inputs.to_vec(), targets.to_vec(), decay)
    }

    /// As [`Self::new`], with no copy.
    pub fn owning(
        network: Network,
        criterion: Criterion,
        inputs: Vec<f64>,
        targets: Vec<f64>,
        decay: f64,
    ) -> Self {
        let layers = Layers::of(&network);
        assert!(inputs.len() == targets.len() * network.widths[0], "each row has a target");
        assert!(criterion != Criterion::Squared || layers.outputs().len() == 1, "one output");
        Self { network, layers, criterion, inputs, targets, decay, scratch: RefCell::new(None) }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub(crate) fn rows(&self) -> Rows<'static> {
        Rows::first(self.targets.len())
    }

    pub(crate) fn new_pass(&self) -> Pass {
        // The strip after the units' slopes is for the targets.
        Pass { values: self.layers.strips(), slopes: strips(self.layers.outputs().end + 1) }
    }

    /// Passes a tile forward. Gives its summed loss, and leaves the slopes in its outputs.
    pub(crate) fn score(&self, at: &[f64], tile: Rows, pass: &mut Pass) -> f64 {
        let outputs = self.layers.outputs();
        let (slopes, targets) = pass.slopes[outputs.start..].split_at_mut(outputs.len());
        self.layers.forward(at, &self.inputs, tile, &mut pass.values);
        tile.gather(&self.targets, targets);
        self.criterion.score(&mut pass.values[outputs], &targets[0], slopes, tile.count)
    }

    /// Turns a sum over `rows` into their mean, and adds the decay times `weights`.
    pub(crate) fn average(&self, sums: &mut [f64], rows: Rows, weights: &[f64]) {
        scale(sums, (rows.count as f64).recip());
        if self.decay != 0.0 {
            add_multiple(sums, self.decay, weights);
        }
    }

    /// The loss of these rows alone, and if asked its gradient.
    pub(crate) fn evaluate(&self, at: &[f64], rows: Rows, mut gradient: Option<&mut [f64]>) -> f64 {
        let mut scratch = self.scratch.borrow_mut();
        let (pass, mut sum) = (scratch.get_or_insert_with(|| self.new_pass()), 0.0);
        if let Some(gradient) = &mut gradient {
            gradient.fill(0.0);
        }
        for index in 0..rows.count.div_ceil(TILE) {
            let tile = rows.tile(index * TILE);
            sum += self.score(at, tile, pass);
            if let Some(gradient) = &mut gradient {
                self.layers.backward(at, &pass.values, &mut pass.slopes, tile.pairs());
                for layer in &self.layers.all {
                    layer.add_slopes(gradient, &pass.slopes, &pass.values, tile.pairs());
                }
            }
        }
        if let Some(gradient) = gradient {
            self.average(gradient, rows, at);
        }
        let penalty = if self.decay == 0.0 { 0.0 } else { 0.5 * self.decay * dot(at, at) };
        let value = sum / rows.count as f64 + penalty;
        // A network has a loss at every point, so a NaN from finite numbers is an overflow's ∞ − ∞.
        let has_overflowed = value.is_nan()
            && rows.count > 0
            && [at, &self.inputs, &self.targets].into_iter().all(is_finite);
        if has_overflowed { f64::INFINITY } else { value }
    }
}

impl Loss for NetworkLoss {
    fn value(&self, at: &[f64]) -> f64 {
        self.evaluate(at, self.rows(), None)
    }

    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64 {
        self.evaluate(at, self.rows(), Some(gradient))
    }

    fn batch_gradient(&self, at: &[f64], rows: &[usize], gradient: &mut [f64]) {
        self.evaluate(at, Rows::listed(rows), Some(gradient));
    }

    fn cost(&self) -> usize {
        self.batch_cost(self.targets.len())
    }

    fn batch_cost(&self, rows: usize) -> usize {
        let work = self.network.weight_count() + UNIT_WORK * self.layers.outputs().end;
        // Moving the weights takes as long as a few rows.
        (rows + 12).saturating_mul(work.div_ceil(WORK_IN_A_COST))
    }
}
