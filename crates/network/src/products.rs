//! The matrix products of a layer, on a tile. Each works on a block of sums that fits in registers,
//! so that a number loaded serves several. The shape of a block changes no sum's order.

use crate::pair::{PAIRS, Pair, Strip, ZERO, total, twice};
use std::array::from_fn;

/// What the sums of [`multiply`] start from.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    Zero,
    Biases(&'a [f64]),
    /// What is there already.
    Kept,
}

/// Sets `to` to the start plus M·`from`. `matrix` is M by rows, or if `TRANSPOSED` by columns.
#[inline(never)]
pub fn multiply<const TRANSPOSED: bool>(
    to: &mut [Strip],
    start: Start,
    matrix: &[f64],
    from: &[Strip],
    pairs: usize,
) {
    let (units, mut column) = (to.len(), 0);
    let mut product = Product::<TRANSPOSED> { to, start, matrix, from };
    while column + 4 <= pairs {
        let next = product.blocks::<2, 4>(0, column);
        if next < units {
            product.blocks::<1, 4>(next, column);
        }
        column += 4;
    }
    while column < pairs {
        let next = product.blocks::<4, 1>(0, column);
        product.blocks::<1, 1>(next, column);
        column += 1;
    }
}

struct Product<'a, const TRANSPOSED: bool> {
    to: &'a mut [Strip],
    start: Start<'a>,
    matrix: &'a [f64],
    from: &'a [Strip],
}

impl<const TRANSPOSED: bool> Product<'_, TRANSPOSED> {
    /// Works down from `unit` in blocks of `UNITS` by `WIDTH` pairs. Gives the first unit left over.
    #[inline(always)]
    fn blocks<const UNITS: usize, const WIDTH: usize>(
        &mut self,
        mut unit: usize,
        column: usize,
    ) -> usize {
        // These assertions stand in for several checks of bounds in the inner loops.
        assert!(column <= PAIRS - WIDTH);
        let (units, depth) = (self.to.len(), self.from.len());
        while let Some(to) = self.to[unit..].first_chunk_mut::<UNITS>() {
            let mut sums: [[Pair; WIDTH]; UNITS] = match self.start {
                Start::Zero => [[ZERO; WIDTH]; UNITS],
                Start::Biases(biases) => from_fn(|u| [twice(biases[unit + u]); WIDTH]),
                Start::Kept => from_fn(|u| part(&to[u], column)),
            };
            let mut add = |factors: [f64; UNITS], strip: &Strip| {
                let terms: [Pair; WIDTH] = part(strip, column);
                for u in 0..UNITS {
                    for w in 0..WIDTH {
                        sums[u][w] += twice(factors[u]) * terms[w];
                    }
                }
            };
            if TRANSPOSED {
                let mut place = unit;
                let last =
                    self.matrix.len().checked_sub(UNITS).expect("a block is within the matrix");
                for strip in self.from {
                    assert!(place <= last);
                    add(part(self.matrix, place), strip);
                    place += units;
                }
            } else {
                let rows: [&[f64]; UNITS] =
                    from_fn(|u| &self.matrix[(unit + u) * depth..][..depth]);
                for (k, strip) in self.from.iter().enumerate() {
                    add(from_fn(|u| rows[u][k]), strip);
                }
            }
            for u in 0..UNITS {
                to[u][column..][..WIDTH].copy_from_slice(&sums[u]);
            }
            unit += UNITS;
        }
        unit
    }
}

#[inline(always)]
fn part<T: Copy, const COUNT: usize>(all: &[T], first: usize) -> [T; COUNT] {
    let part = &all[first..][..COUNT];
    from_fn(|index| part[index])
}

/// Adds the dot product of `left[j]` and `right[k]` to row j, column k of `matrix`.
#[inline(never)]
pub fn add_dots(matrix: &mut [f64], left: &[Strip], right: &[Strip], pairs: usize) {
    let (fours, rest) = left.as_chunks::<4>();
    let (upper, lower) = matrix.split_at_mut(4 * fours.len() * right.len());
    add_rows::<4, 2>(upper, fours, right, pairs);
    add_rows::<1, 4>(lower, rest.as_chunks().0, right, pairs);
}

#[inline(always)]
fn add_rows<const ROWS: usize, const COLUMNS: usize>(
    matrix: &mut [f64],
    left: &[[Strip; ROWS]],
    right: &[Strip],
    pairs: usize,
) {
    let (width, (blocks, rest)) = (right.len(), right.as_chunks::<COLUMNS>());
    for (index, left) in left.iter().enumerate() {
        let mut place = index * ROWS * width;
        for right in blocks {
            add_block(&mut matrix[place..], width, left, right, pairs);
            place += COLUMNS;
        }
        for right in rest.as_chunks::<1>().0 {
            add_block(&mut matrix[place..], width, left, right, pairs);
            place += 1;
        }
    }
}

#[inline(always)]
fn add_block<const ROWS: usize, const COLUMNS: usize>(
    matrix: &mut [f64],
    width: usize,
    left: &[Strip; ROWS],
    right: &[Strip; COLUMNS],
    pairs: usize,
) {
    let mut sums = [[ZERO; COLUMNS]; ROWS];
    for pair in 0..left[0][..pairs].len() {
        for j in 0..ROWS {
            for k in 0..COLUMNS {
                sums[j][k] += left[j][pair] * right[k][pair];
            }
        }
    }
    for (j, sums) in sums.iter().enumerate() {
        for (entry, sum) in matrix[j * width..][..COLUMNS].iter_mut().zip(sums) {
            *entry += total(*sum);
        }
    }
}

/// Adds the sum of each strip to its entry.
#[inline(never)]
pub fn add_sums(entries: &mut [f64], strips: &[Strip], pairs: usize) {
    for (entry, strip) in entries.iter_mut().zip(strips) {
        let (twos, rest) = strip[..pairs].as_chunks::<2>();
        let first = [rest.first().copied().unwrap_or(ZERO), ZERO];
        let sums = twos.iter().fold(first, |sums, two| [sums[0] + two[0], sums[1] + two[1]]);
        *entry += total(sums[0] + sums[1]);
    }
}
