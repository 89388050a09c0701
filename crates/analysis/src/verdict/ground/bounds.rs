//! The extent and the regularity of a stretch of a run.

use math::geometry::Point;

/// The smallest box around some points.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    /// `points` must not be empty.
    pub fn of(points: &[Point]) -> Self {
        let (mut low, mut high) = (points[0], points[0]);
        for point in points {
            for ((low, high), &x) in low.iter_mut().zip(high.iter_mut()).zip(point.iter()) {
                *low = low.min(x);
                *high = high.max(x);
            }
        }
        Self { low, high }
    }

    pub fn middle(&self) -> Point {
        (self.low + self.high) * 0.5
    }

    pub fn size(&self) -> Point {
        self.high - self.low
    }
}

/// Whether each of `points` comes round again after `period` steps, to `within` that distance.
pub fn repeats(points: &[Point], period: usize, within: f64) -> bool {
    points.iter().zip(&points[period..]).all(|(a, b)| (*a - *b).max_norm() <= within)
}
