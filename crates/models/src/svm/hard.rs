//! The hard margin, from the shortest segment between the two classes' convex hulls.
//!
//! If v joins the hulls' closest points, then w = 2v/‖v‖² and the line bisects v. With cuts of one
//! pair each and C = 1, the cutting-plane minimum is v itself: the point nearest the origin in the
//! hull of all differences x₊ − x₋. This is the method of Gilbert, Johnson and Keerthi.

use super::cutting_planes::{self, ActiveCuts};
use super::training_set::TrainingSet;
use super::{Fit, Solution};
use math::geometry::Xy;
use math::geometry::precise::Precise;

/// The shortest segment between the hulls.
pub struct HullGap {
    active: ActiveCuts,
    /// The weights that make each end a mean of its class's points.
    weights: Vec<f64>,
    /// On the positive hull, then the negative.
    pub ends: [Xy; 2],
}

impl HullGap {
    pub fn between_classes(set: &TrainingSet) -> Option<Self> {
        let active = cutting_planes::minimise(1.0, &mut |w| set.cut(&facing_pair(set, w), w))?;
        let mut weights = vec![0.0; set.points.len()];
        let mut ends = [Xy::default(); 2];
        for (cut, share) in &active.cuts {
            for (end, index) in ends.iter_mut().zip(facing_pair(set, cut.chosen_at)) {
                weights[index] += share.rounded();
                *end = *end + set.points[index] * share.rounded();
            }
        }
        Some(Self { active, weights, ends: ends.map(|end| end + set.origin) })
    }

    /// Whether the hulls overlap or touch, to within the rounding of the points.
    pub fn is_closed(&self) -> bool {
        self.active.is_level_with_zero(1.0, 1.0)
    }
}

pub fn fit(set: &TrainingSet) -> Option<Fit> {
    let gap = HullGap::between_classes(set)?;
    if gap.is_closed() {
        return Some(Fit::Inseparable { witness: gap.ends[0] });
    }
    let v = gap.active.w;
    let factor = Precise::of(2.0) / v.dot(v);
    let w = (v * factor).rounded();
    let [positive, negative] = facing_pair(set, w);
    let b = -(set.score(positive, w) + set.score(negative, w)) / 2.0;
    let multipliers = gap.weights.iter().map(|weight| weight * factor.rounded()).collect();
    Some(Fit::Solved(Solution::new(set, v * factor, b, multipliers, 0.0)))
}

/// The positive point that is least far along `w`, and the negative point that is farthest.
fn facing_pair(set: &TrainingSet, w: Xy) -> [usize; 2] {
    let (mut pair, mut least) = ([0; 2], [f64::INFINITY; 2]);
    for index in 0..set.points.len() {
        let class = usize::from(!set.is_positive[index]);
        let margin = set.label(index) * set.score(index, w);
        if margin < least[class] {
            (pair[class], least[class]) = (index, margin);
        }
    }
    pair
}
