//! The rows that each step of mini-batch descent sees.
//!
//! An epoch passes over every row once, in an order shuffled anew. Its last batch takes what is
//! left, and so may be smaller, as with PyTorch's `DataLoader(shuffle=True)`.

use math::random::{Random, Stream};

#[derive(Clone, Debug)]
pub struct Batches {
    size: usize,
    /// None where the rows are never shuffled.
    seed: Option<u32>,
    epoch: usize,
    order: Vec<usize>,
    is_summed: bool,
}

impl Batches {
    /// `size` is brought within 1 and `rows`.
    pub fn new(rows: usize, size: usize, seed: u32) -> Self {
        Self {
            size: size.min(rows).max(1),
            seed: Some(seed),
            epoch: 0,
            order: shuffled(rows, seed, 0),
            is_summed: false,
        }
    }

    /// The same with the rows in their own order, in every epoch.
    pub fn unshuffled(self) -> Self {
        Self { seed: None, order: (0..self.order.len()).collect(), ..self }
    }

    /// The same for a loss that is a sum. A step then follows the sum over its own rows, as in a textbook.
    pub fn summed(self) -> Self {
        Self { is_summed: true, ..self }
    }

    /// What the loss's estimate from so many rows is multiplied by.
    pub fn weight(&self, rows: usize) -> f64 {
        if self.is_summed { rows as f64 / self.order.len() as f64 } else { 1.0 }
    }

    pub fn steps_per_epoch(&self) -> usize {
        self.order.len().div_ceil(self.size).max(1)
    }

    /// The batch of a step, counted from 0. It does not depend on which steps were asked for before.
    pub fn rows_at(&mut self, step: usize) -> &[usize] {
        let (epoch, place) = (step / self.steps_per_epoch(), step % self.steps_per_epoch());
        if let Some(seed) = self.seed.filter(|_| epoch != self.epoch) {
            (self.epoch, self.order) = (epoch, shuffled(self.order.len(), seed, epoch));
        }
        &self.order[place * self.size..self.order.len().min((place + 1) * self.size)]
    }
}

fn shuffled(rows: usize, seed: u32, epoch: usize) -> Vec<usize> {
    Random::new(seed, Stream::Epoch(epoch)).permutation(rows)
}
