//! The maximum-margin classifier for two features, solved exactly.
//!
//! Labels are yᵢ = ±1, and the functional margin of point i is yᵢ(w·xᵢ + b). The hard margin
//! minimises ½‖w‖² with every functional margin at least 1. The soft margin minimises ½‖w‖² plus C
//! times their total shortfall from 1.

pub mod checks;
mod cutting_planes;
mod hard;
mod hull;
pub mod kernel;
mod margins;
mod soft;
pub mod subgradient;
mod training_set;

pub use hull::{closest_pair, hull};
pub use margins::{Classes, Hulls, Line};

use math::geometry::Xy;
use math::geometry::precise::{Precise, PreciseXy};
use std::ops::RangeInclusive;
use training_set::TrainingSet;

pub const MAX_POINTS: usize = 200_000;
pub const C_RANGE: RangeInclusive<f64> = 1e-4..=1e6;
/// The greatest functional margin that a support vector has.
pub const SUPPORT_MARGIN: f64 = 1.0 + 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub enum Fit {
    Solved(Solution),
    /// No line separates the classes, because `witness` lies in the convex hull of each.
    Inseparable {
        witness: Xy,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// Exactly zero where no line does better than none.
    pub w: Xy,
    /// The midpoint, where a range is optimal.
    pub b: f64,
    /// 1/‖w‖, half the band's width. Infinite where w is zero.
    pub margin: f64,
    pub objective: f64,
    /// The points on the band's edge or short of it, ascending.
    pub support: Vec<usize>,
    /// aᵢ for each point: w = Σaᵢyᵢxᵢ and Σaᵢyᵢ = 0. Where several choices are optimal, one of them.
    pub multipliers: Vec<f64>,
}

impl Fit {
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solved(solution) = self { Some(solution) } else { None }
    }
}

impl Solution {
    pub fn line(&self) -> Line {
        Line { w: self.w, b: self.b }
    }

    /// The objective less the dual's value, Σaᵢ − ½‖w‖². Only rounding keeps it from zero.
    pub fn gap(&self) -> f64 {
        let mut total = Precise::default();
        self.multipliers.iter().for_each(|&multiplier| total.accumulate(multiplier));
        (self.objective + self.w.dot(self.w) / 2.0 - total.rounded()).max(0.0)
    }

    /// `b` is for the set's own origin, and `c` is the price of slack.
    fn new(set: &TrainingSet, exact_w: PreciseXy, b: f64, multipliers: Vec<f64>, c: f64) -> Self {
        let w = exact_w.rounded();
        let (mut support, mut slack) = (Vec::new(), 0.0);
        for (index, &multiplier) in multipliers.iter().enumerate() {
            let margin = set.label(index) * (set.score(index, w) + b);
            if margin <= SUPPORT_MARGIN || multiplier > 0.0 {
                support.push(index);
            }
            // Only a point whose multiplier has reached C has slack. In any other, C would
            // magnify mere rounding.
            if multiplier == c {
                slack += (1.0 - margin).max(0.0);
            }
        }
        Self {
            w,
            b: (Precise::of(b) - exact_w.dot(PreciseXy::of(set.origin))).rounded() + 0.0,
            margin: 1.0 / w.length(),
            objective: exact_w.dot(exact_w).rounded() / 2.0 + c * slack,
            support,
            multipliers,
        }
    }
}

/// The soft margin with the price `c` on slack, or the hard margin without one.
pub fn fit(points: &[Xy], is_positive: &[bool], c: Option<f64>) -> Result<Fit, String> {
    checks::count(points.len())?;
    checks::price(c)?;
    let set = TrainingSet::new(points, is_positive)?;
    let fit = match c {
        None => hard::fit(&set),
        Some(c) => soft::fit(&set, c).map(Fit::Solved),
    };
    let overflows = |fit: &Fit| matches!(fit, Fit::Solved(it) if !it.objective.is_finite());
    fit.filter(|fit| !overflows(fit)).ok_or_else(|| {
        "The coordinates are too extreme in scale to find the margin exactly. Rescale them.".into()
    })
}
