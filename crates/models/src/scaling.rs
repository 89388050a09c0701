//! Centring and standardising features, and the way back to their own units.
//!
//! With u = (x − shift) / scale, the line w·u + b is (w / scale)·x + b − w·shift / scale.

use super::least_squares::mean_and_spread;
use math::geometry::{Xy, xy};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scaling {
    #[default]
    Raw,
    /// Mean 0.
    Centred,
    /// Mean 0 and mean square 1, as by scikit-learn's `StandardScaler`. A constant is only centred.
    Standardised,
}

/// The change of units for one feature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub shift: f64,
    /// Positive.
    pub scale: f64,
}

impl Axis {
    pub const RAW: Self = Self { shift: 0.0, scale: 1.0 };

    /// For the x of `points`. Give it the training rows only, and apply it to the test rows too.
    pub fn of(scaling: Scaling, points: &[Xy]) -> Self {
        Self::along(scaling, points, |at| at.x)
    }

    fn along(scaling: Scaling, points: &[Xy], coordinate: fn(&Xy) -> f64) -> Self {
        if scaling == Scaling::Raw || points.is_empty() {
            return Self::RAW;
        }
        let (shift, spread) = mean_and_spread(points, coordinate);
        let is_scaled = scaling == Scaling::Standardised && spread > 0.0;
        Self { shift, scale: if is_scaled { spread } else { 1.0 } }
    }

    pub fn scaled(self, x: f64) -> f64 {
        (x - self.shift) / self.scale
    }

    pub fn original(self, u: f64) -> f64 {
        u * self.scale + self.shift
    }

    /// The points with x in the new units, and y as it was.
    pub fn apply(self, points: &[Xy]) -> Vec<Xy> {
        points.iter().map(|at| xy(self.scaled(at.x), at.y)).collect()
    }

    /// The w and b that give, from x, what these give from the scaled feature.
    pub fn original_line(self, [w, b]: [f64; 2]) -> [f64; 2] {
        [w / self.scale, b - w / self.scale * self.shift]
    }

    /// The inverse of [`Self::original_line`].
    pub fn scaled_line(self, [w, b]: [f64; 2]) -> [f64; 2] {
        [w * self.scale, b + w * self.shift]
    }
}

/// The change of units for a classifier's two features.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub x: Axis,
    pub y: Axis,
}

impl Plane {
    pub fn of(scaling: Scaling, points: &[Xy]) -> Self {
        Self { x: Axis::of(scaling, points), y: Axis::along(scaling, points, |at| at.y) }
    }

    pub fn apply(self, points: &[Xy]) -> Vec<Xy> {
        points.iter().map(|at| xy(self.x.scaled(at.x), self.y.scaled(at.y))).collect()
    }

    /// The w and b that give every point the same score in its own units. After standardising this
    /// is the same boundary, but not the widest margin in those units.
    pub fn original_line(self, w: Xy, b: f64) -> (Xy, f64) {
        let [first, b] = self.x.original_line([w.x, b]);
        let [second, b] = self.y.original_line([w.y, b]);
        (xy(first, second), b)
    }
}
