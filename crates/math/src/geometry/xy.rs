//! A position or offset in a plane: a plot's own coordinates, or its pixels.

use super::Point;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Xy {
    pub x: f64,
    pub y: f64,
}

pub const fn xy(x: f64, y: f64) -> Xy {
    Xy { x, y }
}

impl Xy {
    /// The first two of `coordinates`.
    pub fn of(coordinates: &[f64]) -> Self {
        xy(coordinates[0], coordinates[1])
    }

    /// The unit vector `radians` from the x axis.
    pub fn at_angle(radians: f64) -> Self {
        xy(radians.cos(), radians.sin())
    }

    /// As [`Xy::at_angle`], but exact along the axes, where the cosine of a double is 6 × 10⁻¹⁷.
    pub fn at_degrees(degrees: f64) -> Self {
        let direction = Self::at_angle(degrees.to_radians());
        let tidy = |part: f64| if part.abs() < 1e-15 { 0.0 } else { part };
        xy(tidy(direction.x), tidy(direction.y))
    }

    /// The angle from 0 up to 360.
    pub fn degrees(self) -> f64 {
        self.angle().to_degrees().rem_euclid(360.0)
    }

    pub fn angle(self) -> f64 {
        self.y.atan2(self.x)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn to_point(self) -> Point {
        Point::new(&[self.x, self.y])
    }

    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The same direction with length 1; zero stays zero.
    pub fn unit(self) -> Self {
        match self.length() {
            0.0 => self,
            length => xy(self.x / length, self.y / length),
        }
    }

    /// Turned a quarter turn, from the x axis towards the y axis.
    pub fn perpendicular(self) -> Self {
        xy(-self.y, self.x)
    }

    /// The point `share` of the way from here to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The lesser of each coordinate.
    pub fn least(self, other: Self) -> Self {
        xy(self.x.min(other.x), self.y.min(other.y))
    }

    pub fn greatest(self, other: Self) -> Self {
        xy(self.x.max(other.x), self.y.max(other.y))
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl Add for Xy {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}
