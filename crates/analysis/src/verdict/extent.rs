//! The extent and the regularity of a stretch of a run.

use math::geometry::Point;

/// The smallest box around some points.
#[derive(Clone, Copy)]
pub struct Extent {
    pub middle: Point,
    pub size: Point,
}

impl Extent {
    /// `points` must not be empty.
    pub fn of(points: &[Point]) -> Self {
        let (mut low, mut high) = (points[0], points[0]);
        for point in points {
            for ((low, high), &x) in low.iter_mut().zip(high.iter_mut()).zip(point.iter()) {
                (*low, *high) = (low.min(x), high.max(x));
            }
        }
        Self { middle: (low + high) * 0.5, size: high - low }
    }

    /// Those of six successive blocks, which make up `points`. `None` if they are too short to tell.
    pub fn of_blocks(points: &[Point]) -> Option<Vec<Self>> {
        let length = Some(points.len() / 6).filter(|&length| length >= 32)?;
        Some(points.chunks_exact(length).map(Self::of).collect())
    }
}

/// Whether each of `points` comes round again after `period` steps, to `within` that distance.
pub fn repeats(points: &[Point], period: usize, within: f64) -> bool {
    points.iter().zip(&points[period..]).all(|(a, b)| (*a - *b).max_norm() <= within)
}
