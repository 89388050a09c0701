//! The operations that an update rule is written in.

/// A way to compute: on doubles directly, or by emitting code that will.
///
/// There is no comparison, so a rule takes the same path for every point and can run on many
/// at once. A number may be used any number of times.
pub trait Arithmetic {
    type Number: Copy;

    fn constant(&mut self, value: f64) -> Self::Number;
    fn add(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn sub(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn mul(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn div(&mut self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn sqrt(&mut self, a: Self::Number) -> Self::Number;
}

/// Plain `f64` arithmetic.
pub struct Doubles;

impl Arithmetic for Doubles {
    type Number = f64;

    fn constant(&mut self, value: f64) -> f64 {
        value
    }

    fn add(&mut self, a: f64, b: f64) -> f64 {
        a + b
    }

    fn sub(&mut self, a: f64, b: f64) -> f64 {
        a - b
    }

    fn mul(&mut self, a: f64, b: f64) -> f64 {
        a * b
    }

    fn div(&mut self, a: f64, b: f64) -> f64 {
        a / b
    }

    fn sqrt(&mut self, a: f64) -> f64 {
        a.sqrt()
    }
}
