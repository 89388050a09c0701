//! A point or direction in an objective's space, small enough to copy.

use std::ops::{Add, Deref, DerefMut, Mul, Sub};
use tinyvec::ArrayVec;

/// The most variables an objective may have.
pub const MAX_DIMENSION: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(ArrayVec<[f64; MAX_DIMENSION]>);

impl Point {
    /// Panics past [`MAX_DIMENSION`], so check the length of outside input first.
    pub fn new(coordinates: &[f64]) -> Self {
        coordinates.iter().copied().collect()
    }

    pub fn zero(dimension: usize) -> Self {
        Self(ArrayVec::from_array_len([0.0; MAX_DIMENSION], dimension))
    }

    pub fn dot(&self, other: &Self) -> f64 {
        self.iter().zip(other.iter()).map(|(a, b)| a * b).sum()
    }

    /// The largest absolute coordinate.
    pub fn max_norm(&self) -> f64 {
        self.iter().fold(0.0, |largest, x| largest.max(x.abs()))
    }

    /// The Euclidean length, scaled so that squares neither overflow nor vanish.
    pub fn norm(&self) -> f64 {
        let largest = self.max_norm();
        if largest == 0.0 || largest.is_infinite() {
            return self.iter().map(|x| x.abs()).sum();
        }
        let squares: f64 = self.iter().map(|x| (x / largest).powi(2)).sum();
        largest * squares.sqrt()
    }

    pub fn is_finite(&self) -> bool {
        self.iter().all(|x| x.is_finite())
    }

    fn combine(mut self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        for (a, b) in self.iter_mut().zip(other.iter()) {
            *a = operation(*a, *b);
        }
        self
    }
}

impl FromIterator<f64> for Point {
    fn from_iter<I: IntoIterator<Item = f64>>(coordinates: I) -> Self {
        Self(coordinates.into_iter().collect())
    }
}

impl Deref for Point {
    type Target = [f64];
    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl DerefMut for Point {
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.0
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.combine(other, |a, b| a + b)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a - b)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        self.combine(self, |a, _| a * factor)
    }
}
