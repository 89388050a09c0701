//! Rows held out of training, to test a fit on data that it has not seen.

use math::random::{Random, Stream};

/// Row indices, each list ascending.
#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    pub training: Vec<usize>,
    pub test: Vec<usize>,
}

impl Split {
    /// Holds out `share` of the rows, to the nearest row. A positive share holds out at least one,
    /// and one always stays for training. With one seed, a larger share only adds to the test rows.
    pub fn new(rows: usize, share: f64, seed: u32) -> Self {
        let wanted = ((share * rows as f64).round() as usize).max(usize::from(share > 0.0));
        let held_out = wanted.min(rows.saturating_sub(1));
        let ranks = Random::new(seed, Stream::Split).permutation(rows);
        let (test, training) = (0..rows).partition(|&row| ranks[row] < held_out);
        Self { training, test }
    }

    /// The training items, then the test items.
    pub fn apply<T: Copy>(&self, items: &[T]) -> [Vec<T>; 2] {
        [&self.training, &self.test].map(|rows| rows.iter().map(|&row| items[row]).collect())
    }
}

/// Whether a row is among an even `share` of the rows. The multiples of the golden ratio have no
/// period, so rows that alternate, or repeat in any other pattern, are thinned alike.
pub fn is_in_share(row: usize, share: f64) -> bool {
    (row as f64 * std::f64::consts::GOLDEN_RATIO).fract() < share
}

/// All of the items, or an even share that comes to about `most`.
pub fn thinned<T: Copy>(items: &[T], most: usize) -> Vec<T> {
    let share = most as f64 / items.len() as f64;
    (0..items.len()).filter(|&row| is_in_share(row, share)).map(|row| items[row]).collect()
}
