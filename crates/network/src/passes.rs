//! The pass of a tile forward through the layers, and of its slopes back.

use crate::pair::{Pair, Strip, TILE, strips};
use crate::products::{Start, add_dots, add_sums, multiply};
use crate::{Activation, Network};
use std::ops::Range;

/// Some rows of the data: `count` of them from `first`, in a list or else in the data itself.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    list: Option<&'a [usize]>,
    first: usize,
    pub count: usize,
}

impl<'a> Rows<'a> {
    pub fn first(count: usize) -> Self {
        Self { list: None, first: 0, count }
    }

    pub fn listed(list: &'a [usize]) -> Self {
        Self { list: Some(list), first: 0, count: list.len() }
    }

    pub fn tile(self, first: usize) -> Self {
        Self { first, count: TILE.min(self.count - first), ..self }
    }

    pub fn pairs(self) -> usize {
        self.count.div_ceil(2)
    }

    /// Fills a strip from each column of a table by rows. An odd row out fills both lanes.
    #[inline(never)]
    pub fn gather(self, table: &[f64], strips: &mut [Strip]) {
        let width = strips.len();
        let row = |place: usize| {
            let place = self.first + place.min(self.count - 1);
            self.list.map_or(place, |list| list[place]) * width
        };
        // Few columns go faster one at a time.
        if width <= 4 && self.list.is_none() {
            let rows = &table[self.first * width..][..self.count * width];
            for (column, strip) in strips.iter_mut().enumerate() {
                let mut place = column;
                for pair in &mut strip[..self.count / 2] {
                    *pair = Pair::from_array([rows[place], rows[place + width]]);
                    place += 2 * width;
                }
                if self.count % 2 == 1 {
                    strip[self.count / 2] = Pair::splat(rows[place]);
                }
            }
            return;
        }
        for pair in 0..self.pairs() {
            let rows =
                table[row(2 * pair)..][..width].iter().zip(&table[row(2 * pair + 1)..][..width]);
            for (strip, (&first, &second)) in strips.iter_mut().zip(rows) {
                strip[pair] = Pair::from_array([first, second]);
            }
        }
    }
}

pub struct Layer {
    /// Among the weights.
    pub matrix: Range<usize>,
    pub biases: Range<usize>,
    /// Among the strips, which the layers take in order after the network's inputs.
    pub inputs: Range<usize>,
    pub units: Range<usize>,
}

impl Layer {
    /// Its inputs' strips, and its units'.
    #[inline(always)]
    pub fn split<'a>(&self, strips: &'a mut [Strip]) -> (&'a mut [Strip], &'a mut [Strip]) {
        strips[self.inputs.start..self.units.end].split_at_mut(self.inputs.len())
    }

    /// Adds δaᵀ to its matrix's part of `gradient`, and δ to its biases'.
    pub fn add_slopes(
        &self,
        gradient: &mut [f64],
        slopes: &[Strip],
        values: &[Strip],
        pairs: usize,
    ) {
        let (slopes, inputs) = (&slopes[self.units.clone()], &values[self.inputs.clone()]);
        add_dots(&mut gradient[self.matrix.clone()], slopes, inputs, pairs);
        add_sums(&mut gradient[self.biases.clone()], slopes, pairs);
    }
}

pub struct Layers {
    pub all: Vec<Layer>,
    pub activation: Activation,
}

impl Layers {
    pub fn of(network: &Network) -> Self {
        let mut units = 0..network.widths[0];
        let layer = |index: usize| {
            let ([matrix, biases], inputs) = (network.layer(index), units.clone());
            units = inputs.end..inputs.end + biases.len();
            Layer { matrix, biases, inputs, units: units.clone() }
        };
        Self {
            all: (0..network.widths.len() - 1).map(layer).collect(),
            activation: network.activation,
        }
    }

    pub fn outputs(&self) -> Range<usize> {
        self.all[self.all.len() - 1].units.clone()
    }

    /// One for each input and unit.
    pub fn strips(&self) -> Vec<Strip> {
        strips(self.outputs().end)
    }

    /// Gives every unit its value: a = f(Wx + b) for a layer's inputs x.
    pub fn forward(&self, weights: &[f64], inputs: &[f64], tile: Rows, values: &mut [Strip]) {
        tile.gather(inputs, &mut values[self.all[0].inputs.clone()]);
        for (index, layer) in self.all.iter().enumerate() {
            let (inputs, units) = layer.split(values);
            let biases = Start::Biases(&weights[layer.biases.clone()]);
            multiply::<false>(units, biases, &weights[layer.matrix.clone()], inputs, tile.pairs());
            if index + 1 < self.all.len() {
                self.activation.apply(units, tile.pairs());
            }
        }
    }

    /// From the loss's slopes δ in the outputs, finds those in each hidden unit's sum: f′·Wᵀδ.
    pub fn backward(&self, weights: &[f64], values: &[Strip], slopes: &mut [Strip], pairs: usize) {
        for layer in self.all[1..].iter().rev() {
            let (inputs, units) = layer.split(slopes);
            multiply::<true>(inputs, Start::Zero, &weights[layer.matrix.clone()], units, pairs);
            self.activation.scale_by_slope(inputs, &values[layer.inputs.clone()], pairs);
        }
    }
}
