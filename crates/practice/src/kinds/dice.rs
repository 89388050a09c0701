//! The draws that a question is made from.

use math::random::{Random, Stream};

pub struct Dice(Random);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(Random::new(seed, Stream::Points))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.0.uniform() * choices.len() as f64) as usize]
    }

    /// From `low` to `high`, both included.
    pub fn whole(&mut self, low: i32, high: i32) -> f64 {
        f64::from(low) + (self.0.uniform() * f64::from(high - low + 1)).floor()
    }

    pub fn sign(&mut self) -> f64 {
        self.pick(&[1.0, -1.0])
    }

    /// A whole number of either sign, from 1 to `most` in size.
    pub fn nonzero(&mut self, most: i32) -> f64 {
        self.sign() * self.whole(1, most)
    }
}
