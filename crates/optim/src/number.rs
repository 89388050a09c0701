//! The operations that Newton's direction is written in.

use std::ops::{Add, Div, Mul, Sub};

/// A double, or a value in generated code that will be one.
pub trait Number:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Mul<f64, Output = Self>
{
}

impl Number for f64 {}
