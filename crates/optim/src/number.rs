//! The operations that an update rule is written in.

use std::ops::{Add, Div, Mul, Sub};

/// A double, or a value in generated code that will be one.
///
/// There is no comparison, so a rule takes the same path for every point and can run on many
/// at once.
pub trait Number:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    fn sqrt(self) -> Self;
}

impl Number for f64 {
    fn sqrt(self) -> f64 {
        f64::sqrt(self)
    }
}
