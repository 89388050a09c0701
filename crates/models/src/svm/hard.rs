//! The hard margin, from the shortest segment between the two classes' convex hulls.
//!
//! If v joins the hulls' closest points, then w = 2v/‖v‖² and the line bisects v. With cuts of one
//! pair each and C = 1, the cutting-plane minimum is v itself: the point nearest the origin in the
//! hull of all differences x₊ − x₋. This is the method of Gilbert, Johnson and Keerthi.

use super::cuts::{self, Basis};
use super::sample::Sample;
use super::{Fit, Solution};
use math::geometry::Xy;
use math::geometry::precise::Precise;

/// The shortest segment between the hulls.
pub struct Bridge {
    basis: Basis,
    /// The weights that make each end a mean of its class's points.
    weights: Vec<f64>,
    /// On the positive hull, then the negative.
    pub ends: [Xy; 2],
}

impl Bridge {
    pub fn between_classes(sample: &Sample) -> Option<Self> {
        let basis = cuts::minimise(1.0, &mut |w| sample.cut(&facing_pair(sample, w), w))?;
        let mut weights = vec![0.0; sample.points.len()];
        let mut ends = [Xy::default(); 2];
        for (cut, share) in &basis.cuts {
            for (end, index) in ends.iter_mut().zip(facing_pair(sample, cut.chosen_at)) {
                weights[index] += share.rounded();
                *end = *end + sample.points[index] * share.rounded();
            }
        }
        Some(Self { basis, weights, ends: ends.map(|end| end + sample.origin) })
    }

    /// Whether the hulls overlap or touch, to within the rounding of the points.
    pub fn is_closed(&self) -> bool {
        self.basis.is_level_with_zero(1.0, 1.0)
    }
}

pub fn fit(sample: &Sample) -> Option<Fit> {
    let bridge = Bridge::between_classes(sample)?;
    if bridge.is_closed() {
        return Some(Fit::Inseparable { witness: bridge.ends[0] });
    }
    let v = bridge.basis.w;
    let factor = Precise::of(2.0) / v.dot(v);
    let w = (v * factor).rounded();
    let [positive, negative] = facing_pair(sample, w);
    let b = -(sample.score(positive, w) + sample.score(negative, w)) / 2.0;
    let multipliers = bridge.weights.iter().map(|weight| weight * factor.rounded()).collect();
    Some(Fit::Solved(Solution::new(sample, v * factor, b, multipliers, 0.0)))
}

/// The positive point that is least far along `w`, and the negative point that is farthest.
fn facing_pair(sample: &Sample, w: Xy) -> [usize; 2] {
    let (mut pair, mut least) = ([0; 2], [f64::INFINITY; 2]);
    for index in 0..sample.points.len() {
        let class = usize::from(!sample.is_positive[index]);
        let margin = sample.label(index) * sample.score(index, w);
        if margin < least[class] {
            (pair[class], least[class]) = (index, margin);
        }
    }
    pair
}
