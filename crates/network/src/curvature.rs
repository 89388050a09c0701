//! Exact products with the Hessian, by Pearlmutter's method: Hv is the rate at which the gradient
//! changes as the weights move along v, so both passes are differentiated along v.
//!
//! Below, a dot is that rate, and a layer's part of v is its matrix Ẇ and biases ḃ.

use crate::lanczos::largest;
use crate::loss::{NetworkLoss, Pass};
use crate::pair::{Strip, TILE, twice};
use crate::passes::Rows;
use crate::products::{Start, add_dots, multiply};
use crate::vector::is_finite;

/// The passes do not depend on v, so some are kept for later products: up to this many bytes.
const KEPT_BYTES: usize = 8 << 20;

/// The Hessian at one point.
pub struct Hessian<'a> {
    loss: &'a NetworkLoss,
    at: &'a [f64],
    /// Of the first tiles. Any later tiles take turns in one more.
    passes: Vec<Pass>,
    most_kept: usize,
    /// ȧ, and δ̇.
    changes: Pass,
}

impl NetworkLoss {
    /// Writes Hv for the `direction` v. ReLU's kinks count for nothing.
    pub fn hessian_product(&self, at: &[f64], direction: &[f64], product: &mut [f64]) {
        Hessian { most_kept: 0, ..Hessian::new(self, at) }.multiply(direction, product);
    }

    /// The Hessian's `count` largest eigenvalues by value, descending and with multiplicity, each
    /// with a unit eigenvector. There are fewer if there are fewer weights, and None if anything
    /// is not finite or the search does not settle.
    ///
    /// Each is found to within `tolerance` times its size. The first eigenvector leans to `guess`.
    pub fn sharpness(
        &self,
        at: &[f64],
        count: usize,
        guess: Option<&[f64]>,
        tolerance: f64,
    ) -> Option<Vec<(f64, Vec<f64>)>> {
        let mut hessian = Hessian::new(self, at);
        let multiply =
            &mut |direction: &[f64], product: &mut [f64]| hessian.multiply(direction, product);
        self.is_finite_at(at).then(|| largest(multiply, at.len(), count, guess, tolerance))?
    }

    fn is_finite_at(&self, at: &[f64]) -> bool {
        is_finite(at) && self.evaluate(at, self.rows(), None).is_finite()
    }
}

impl<'a> Hessian<'a> {
    pub fn new(loss: &'a NetworkLoss, at: &'a [f64]) -> Self {
        let changes = loss.new_pass();
        let most_kept = KEPT_BYTES / (2 * size_of_val(&changes.values[..]));
        Self { loss, at, passes: Vec::new(), most_kept, changes }
    }

    pub fn multiply(&mut self, direction: &[f64], product: &mut [f64]) {
        let (loss, rows) = (self.loss, self.loss.rows());
        product.fill(0.0);
        for index in 0..rows.count.div_ceil(TILE) {
            let (tile, place) = (rows.tile(index * TILE), index.min(self.most_kept));
            let is_new = place == self.passes.len();
            if is_new {
                self.passes.push(loss.new_pass());
            }
            if is_new || place == self.most_kept {
                let pass = &mut self.passes[place];
                loss.score(self.at, tile, pass);
                loss.layers.backward(self.at, &pass.values, &mut pass.slopes, tile.pairs());
            }
            self.forward(place, direction, tile);
            self.backward(place, direction, tile.pairs(), product);
        }
        loss.average(product, rows, direction);
    }

    /// ż = Ẇx + Wẋ + ḃ and ȧ = f′ż. Each δ̇ is begun with its term in ż: all of it for an output,
    /// and δżf″/f′ for a hidden unit.
    fn forward(&mut self, place: usize, direction: &[f64], tile: Rows) {
        let (layers, pass, pairs) = (&self.loss.layers, &self.passes[place], tile.pairs());
        for (index, layer) in layers.all.iter().enumerate() {
            let (input_changes, changes) = layer.split(&mut self.changes.values);
            let (inputs, values) =
                (&pass.values[layer.inputs.clone()], &pass.values[layer.units.clone()]);
            let biases = Start::Biases(&direction[layer.biases.clone()]);
            multiply::<false>(changes, biases, &direction[layer.matrix.clone()], inputs, pairs);
            if index > 0 {
                let matrix = &self.at[layer.matrix.clone()];
                multiply::<false>(changes, Start::Kept, matrix, input_changes, pairs);
            }
            let begun = &mut self.changes.slopes[layer.units.clone()];
            if index + 1 == layers.all.len() {
                begun.copy_from_slice(changes);
                return self.loss.criterion.curve(values, begun, tile.count);
            }
            if let Some(bend) = layers.activation.bend() {
                let slopes = &pass.slopes[layer.units.clone()];
                bend_slopes(begun, bend, [values, slopes, changes], pairs);
            }
            layers.activation.scale_by_slope(changes, values, pairs);
        }
    }

    /// Each hidden δ̇ gains f′(Ẇᵀδ + Wᵀδ̇) from the layer above. A matrix's slopes change by δ̇xᵀ + δẋᵀ.
    fn backward(&mut self, place: usize, direction: &[f64], pairs: usize, product: &mut [f64]) {
        let (layers, pass) = (&self.loss.layers, &self.passes[place]);
        for (index, layer) in layers.all.iter().enumerate().rev() {
            layer.add_slopes(product, &self.changes.slopes, &pass.values, pairs);
            if index == 0 {
                return;
            }
            let (slopes, matrix) = (&pass.slopes[layer.units.clone()], layer.matrix.clone());
            // After this ẋ is not needed, and its strips take the gain.
            let gain = &mut self.changes.values[layer.inputs.clone()];
            add_dots(&mut product[matrix.clone()], slopes, gain, pairs);
            let (below, above) = layer.split(&mut self.changes.slopes);
            multiply::<true>(gain, Start::Zero, &direction[matrix.clone()], slopes, pairs);
            multiply::<true>(gain, Start::Kept, &self.at[matrix], above, pairs);
            layers.activation.scale_by_slope(gain, &pass.values[layer.inputs.clone()], pairs);
            let is_begun = layers.activation.bend().is_some();
            for (sums, terms) in below.iter_mut().zip(&*gain) {
                for (sum, &term) in sums[..pairs].iter_mut().zip(terms) {
                    *sum = if is_begun { *sum + term } else { term };
                }
            }
        }
    }
}

/// Writes (`bend` − 2a)δż.
fn bend_slopes(
    to: &mut [Strip],
    bend: f64,
    [values, slopes, changes]: [&[Strip]; 3],
    pairs: usize,
) {
    for (unit, to) in to.iter_mut().enumerate() {
        let (a, slope, change) = (&values[unit], &slopes[unit], &changes[unit]);
        for (pair, to) in to[..pairs].iter_mut().enumerate() {
            *to = (twice(bend) - (a[pair] + a[pair])) * slope[pair] * change[pair];
        }
    }
}
