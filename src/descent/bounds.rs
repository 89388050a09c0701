//! The extent and the regularity of a stretch of a run.

use crate::geometry::Point;

/// The longest period that is looked for by plain comparison.
pub(super) const SHORT_PERIOD: usize = 32;

/// The smallest box around some points.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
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

    pub fn size(&self) -> Point {
        self.high - self.low
    }
}

/// Whether each of `points` comes round again after `period` steps, to `within` that distance.
pub(super) fn repeats(points: &[Point], period: usize, within: f64) -> bool {
    points.iter().zip(&points[period..]).all(|(a, b)| (*a - *b).max_norm() <= within)
}

/// Whether `points`, which span `size`, are close to a short cycle. One that lies on a line of
/// symmetry can have a positive Lyapunov exponent across that line, and is no chaos.
pub(super) fn is_regular(points: &[Point], size: f64) -> bool {
    (2..=SHORT_PERIOD).any(|period| repeats(points, period, 1e-4 * size))
}
