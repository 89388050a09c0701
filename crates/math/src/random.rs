//! Seeded chance. Only integers and exactly rounded arithmetic are used, so a seed gives the same
//! numbers on every machine. The last digit of a normal number may differ outside WebAssembly.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Each use of a seed draws on its own stream, so that a split does not echo a shuffle.
#[derive(Clone, Copy)]
pub enum Stream {
    Points,
    Split,
    Epoch(usize),
    Noise,
    Weights,
    /// The starts of a search for eigenvectors.
    Directions,
}

#[derive(Clone)]
pub struct Random(Pcg32);

impl Random {
    /// Inlined, so that a module has no code for a stream that it does not use.
    #[inline(always)]
    pub fn new(seed: u32, stream: Stream) -> Self {
        let stream = match stream {
            Stream::Points => 0,
            Stream::Split => 1,
            Stream::Noise => u32::MAX,
            Stream::Weights => u32::MAX - 1,
            Stream::Directions => u32::MAX - 2,
            Stream::Epoch(epoch) => (epoch as u32).wrapping_add(2),
        };
        Self::numbered(seed, stream)
    }

    fn numbered(seed: u32, stream: u32) -> Self {
        Self(Pcg32::seed_from_u64(u64::from(seed) << 32 | u64::from(stream)))
    }

    /// Between 0 and 1, and never either.
    pub fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / (1u64 << 32) as f64
    }

    /// Close to normal, with mean 0 and variance 1: twelve uniform numbers, less 6.
    pub fn bell(&mut self) -> f64 {
        (0..12).map(|_| self.uniform()).sum::<f64>() - 6.0
    }

    /// Two independent normal numbers with mean 0 and variance 1, by Marsaglia's polar method.
    pub fn normal_pair(&mut self) -> [f64; 2] {
        loop {
            let [x, y] = [self.uniform(), self.uniform()].map(|share| 2.0 * share - 1.0);
            let square = x * x + y * y;
            if square < 1.0 {
                return [x, y].map(|part| part * (-2.0 * square.ln() / square).sqrt());
            }
        }
    }

    /// 0 to `count` − 1 in random order, by the shuffle of Fisher and Yates.
    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        for last in (1..count).rev() {
            order.swap(last, (self.0.next_u64() % (last as u64 + 1)) as usize);
        }
        order
    }
}
