//! A network's shape, its first weights, and what it makes of inputs.

use crate::pair::{TILE, numbers};
use crate::passes::{Layers, Rows};
use crate::{Activation, MAX_LAYERS, MAX_NEWTON_WEIGHTS, MAX_UNITS};
use math::number::significant;
use math::random::{Random, Stream};
use optim::Method;
use std::ops::Range;

/// Its weights are kept apart from it, flat and in PyTorch's order: for each layer its matrix, a
/// row for each unit, and then its biases.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// Of the inputs, each hidden layer, and the outputs. None is 0.
    pub widths: Vec<usize>,
    /// Of the hidden units. The outputs have none.
    pub activation: Activation,
}

/// The widths of the hidden layers, if they are within the limits.
pub fn check_hidden(widths: &[f64]) -> Result<Vec<usize>, String> {
    if widths.len() > MAX_LAYERS {
        let count = widths.len();
        return Err(format!("A network has at most {MAX_LAYERS} hidden layers, not {count}."));
    }
    let check = |&width: &f64| {
        if (1..=MAX_UNITS).contains(&(width as usize)) && width == width.trunc() {
            return Ok(width as usize);
        }
        let given = significant(width, 15);
        Err(format!(
            "A hidden layer has a whole number of units from 1 to {MAX_UNITS}, not {given}."
        ))
    };
    widths.iter().map(check).collect()
}

impl Network {
    /// With the biases.
    pub fn weight_count(&self) -> usize {
        count_weights(&self.widths)
    }

    /// Where layer `layer` (0 = from the inputs) has its matrix and its biases in the flat weights.
    pub fn layer(&self, layer: usize) -> [Range<usize>; 2] {
        let (first, units) = (count_weights(&self.widths[..=layer]), self.widths[layer + 1]);
        let biases = first + units * self.widths[layer];
        [first..biases, biases..biases + units]
    }

    /// Weights and biases uniform within ±1/√inputs, as PyTorch draws them.
    pub fn drawn(&self, seed: u32) -> Vec<f64> {
        let (mut random, mut weights) = (Random::new(seed, Stream::Weights), Vec::new());
        for layer in self.widths.windows(2) {
            let bound = (layer[0] as f64).sqrt().recip();
            for _ in 0..count_weights(layer) {
                weights.push((2.0 * random.uniform() - 1.0) * bound);
            }
        }
        weights
    }

    /// Refuses Newton's method for more than [`MAX_NEWTON_WEIGHTS`].
    pub fn check_method(&self, method: &Method) -> Result<(), String> {
        match self.weight_count() {
            count if method.rule.is_newton() && count > MAX_NEWTON_WEIGHTS => Err(format!(
                "Newton’s method takes at most {MAX_NEWTON_WEIGHTS} weights, and this network has \
                 {count}. Use fewer units, or another optimizer."
            )),
            _ => Ok(()),
        }
    }

    /// By output and then row. `inputs` has one row after another.
    pub fn outputs(&self, weights: &[f64], inputs: &[f64]) -> Vec<Vec<f64>> {
        self.last_units(self.widths[self.widths.len() - 1], weights, inputs)
    }

    /// By layer, unit and row, with the inputs first and the outputs last.
    pub fn activations(&self, weights: &[f64], inputs: &[f64]) -> Vec<Vec<Vec<f64>>> {
        let mut units = self.last_units(self.widths.iter().sum(), weights, inputs).into_iter();
        self.widths.iter().map(|&width| units.by_ref().take(width).collect()).collect()
    }

    fn last_units(&self, count: usize, weights: &[f64], inputs: &[f64]) -> Vec<Vec<f64>> {
        let (layers, rows) = (Layers::of(self), inputs.len() / self.widths[0]);
        let mut values = layers.strips();
        let mut units: Vec<Vec<f64>> = (0..count).map(|_| Vec::with_capacity(rows)).collect();
        for first in (0..rows).step_by(TILE) {
            let tile = Rows::first(rows).tile(first);
            layers.forward(weights, inputs, tile, &mut values);
            for (unit, strip) in units.iter_mut().zip(&values[values.len() - count..]) {
                unit.extend_from_slice(&numbers(strip)[..tile.count]);
            }
        }
        units
    }
}

fn count_weights(widths: &[usize]) -> usize {
    widths.windows(2).map(|layer| (layer[0] + 1) * layer[1]).sum()
}
