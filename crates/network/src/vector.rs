//! Arithmetic on lists with a number for each weight.

use crate::pair::{Pair, ZERO, total, twice};

#[inline(never)]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((blocks, rest), (others, other_rest)) = (left.as_chunks::<4>(), right.as_chunks::<4>());
    let mut sums = [ZERO; 2];
    for (&[a, b, c, d], &[w, x, y, z]) in blocks.iter().zip(others) {
        sums[0] += Pair::from_array([a, b]) * Pair::from_array([w, x]);
        sums[1] += Pair::from_array([c, d]) * Pair::from_array([y, z]);
    }
    rest.iter().zip(other_rest).fold(total(sums[0] + sums[1]), |sum, (a, b)| sum + a * b)
}

#[inline(never)]
pub fn add_multiple(sums: &mut [f64], factor: f64, terms: &[f64]) {
    let ((twos, rest), (terms, last)) = (sums.as_chunks_mut::<2>(), terms.as_chunks::<2>());
    for (sum, &term) in twos.iter_mut().zip(terms) {
        *sum = (Pair::from_array(*sum) + twice(factor) * Pair::from_array(term)).to_array();
    }
    rest.iter_mut().zip(last).for_each(|(sum, term)| *sum += factor * term);
}

#[inline(never)]
pub fn scale(numbers: &mut [f64], factor: f64) {
    let (twos, rest) = numbers.as_chunks_mut::<2>();
    twos.iter_mut().for_each(|two| *two = (Pair::from_array(*two) * twice(factor)).to_array());
    rest.iter_mut().for_each(|x| *x *= factor);
}

#[inline(never)]
pub fn is_finite(numbers: &[f64]) -> bool {
    numbers.iter().fold(true, |all, x| all & x.is_finite())
}

#[inline(never)]
pub fn largest_size(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |most, x| if x.abs() > most { x.abs() } else { most })
}

/// Makes a finite vector of unit length, and gives the length that it had. No square overflows or
/// vanishes. One too small for its reciprocal is left alone, and has length 0.
#[inline(never)]
pub fn normalise(vector: &mut [f64]) -> f64 {
    let size = largest_size(vector);
    if size < f64::MIN_POSITIVE {
        return 0.0;
    }
    scale(vector, size.recip());
    let length = dot(vector, vector).sqrt();
    scale(vector, length.recip());
    size * length
}
