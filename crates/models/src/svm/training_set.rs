//! Labelled points, checked and moved near the origin without rounding.

use super::checks;
use super::cutting_planes::Cut;
use math::geometry::precise::PreciseXy;
use math::geometry::{Xy, xy};

/// Products of four coordinates of this size do not vanish.
const SMALLEST_SPREAD: f64 = 1e-50;

pub struct TrainingSet<'a> {
    /// Measured from `origin`.
    pub points: Vec<Xy>,
    pub is_positive: &'a [bool],
    pub positives: usize,
    pub origin: Xy,
}

impl<'a> TrainingSet<'a> {
    pub fn new(points: &[Xy], is_positive: &'a [bool]) -> Result<Self, String> {
        let positives = checks::labels(points.len(), is_positive)?;
        let (mut low, mut high) = (points[0], points[0]);
        for (index, point) in points.iter().enumerate() {
            checks::coordinates(index, &[point.x, point.y])?;
            (low, high) = (low.least(*point), high.greatest(*point));
        }
        if low != high && (high - low).length() < SMALLEST_SPREAD {
            return Err("The points lie within 10⁻⁵⁰ of one another. Rescale them.".into());
        }
        let origin = xy(exact_origin(low.x, high.x), exact_origin(low.y, high.y));
        let points = points.iter().map(|&point| point - origin).collect();
        Ok(Self { points, is_positive, positives, origin })
    }

    /// yᵢ, which is ±1.
    #[inline(always)]
    pub fn label(&self, index: usize) -> f64 {
        2.0 * f64::from(self.is_positive[index]) - 1.0
    }

    /// w·xᵢ.
    #[inline(always)]
    pub fn score(&self, index: usize, w: Xy) -> f64 {
        w.x * self.points[index].x + w.y * self.points[index].y
    }

    /// The cut through the `chosen` points, of which half must be in each class.
    pub fn cut(&self, chosen: &[usize], chosen_at: Xy) -> Cut {
        let (mut pull, mut size) = (PreciseXy::default(), Xy::default());
        for &index in chosen {
            let (point, label) = (self.points[index], self.label(index));
            pull.x.accumulate(label * point.x);
            pull.y.accumulate(label * point.y);
            size.x += (point.x + self.origin.x).abs();
            size.y += (point.y + self.origin.y).abs();
        }
        // Subtracting zero leaves the high part of each long sum as its nearest double.
        Cut { pairs: chosen.len() as f64 / 2.0, pull: pull - PreciseXy::default(), size, chosen_at }
    }
}

/// Doubles within a factor of two subtract exactly. A range wider than that is near zero already.
fn exact_origin(low: f64, high: f64) -> f64 {
    if high - low <= low.abs().min(high.abs()) { low } else { 0.0 }
}
