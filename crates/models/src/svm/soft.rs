//! The soft margin, ½‖w‖² + CΣmax(0, 1 − yᵢ(w·xᵢ + b)), with b eliminated.
//!
//! For a fixed w, point i's hinge bends at b = yᵢ − w·xᵢ. The sum's slope in b starts at −n₊ and
//! gains one at each bend, so the best b lies between bends n₊ and n₊ + 1 in ascending order. The
//! points that pay there are the negative ones among the first n₊ and the positive ones among the
//! rest. They are equally many, and they make the highest cut at w.

use super::Solution;
use super::cutting_planes::{self, ActiveCuts};
use super::training_set::TrainingSet;
use math::geometry::Xy;
use math::geometry::precise::{Precise, PreciseXy};

struct Hinges<'a> {
    set: &'a TrainingSet<'a>,
    /// The larger class's label. Bends are measured from it, so that when w is tiny the bends of
    /// that class, among which the best b then lies, keep their order.
    majority: f64,
    /// In the points' order, and again with the least first.
    bends: Vec<f64>,
    ranked: Vec<f64>,
    /// Room for the indices that [`Hinges::paying`] returns.
    indices: Vec<usize>,
}

impl Hinges<'_> {
    /// Ranks the n₊ least bends at `w` first, and returns the greatest of those.
    fn last_of_first_bends(&mut self, w: Xy) -> f64 {
        let (set, majority) = (self.set, self.majority);
        let labels = [-1.0 - majority, 1.0 - majority];
        for ((bend, point), &is_positive) in
            self.bends.iter_mut().zip(&set.points).zip(set.is_positive)
        {
            *bend = labels[usize::from(is_positive)] - (w.x * point.x + w.y * point.y);
        }
        self.ranked.clone_from(&self.bends);
        math::order::select(&mut self.ranked, set.positives - 1)
    }

    /// The points of the highest cut at `w`.
    fn paying(&mut self, w: Xy) -> &[usize] {
        let last = self.last_of_first_bends(w);
        let first_bends = &self.ranked[..self.set.positives];
        let mut ties_among_first = first_bends.iter().filter(|&&bend| bend == last).count();
        let (indices, mut count) = (&mut self.indices[..], 0);
        for (index, (&bend, &is_positive)) in
            self.bends.iter().zip(self.set.is_positive).enumerate()
        {
            let mut is_among_first = bend < last;
            if bend == last && ties_among_first > 0 {
                (is_among_first, ties_among_first) = (true, ties_among_first - 1);
            }
            indices[count] = index;
            count += usize::from(is_among_first != is_positive);
        }
        &indices[..count]
    }

    fn minimise(&mut self, c: f64) -> Option<ActiveCuts> {
        let set = self.set;
        cutting_planes::minimise(c, &mut |w| set.cut(self.paying(w), w))
    }

    /// aᵢ is C times the total share of the cuts that hold point i.
    fn multipliers(&mut self, active: &ActiveCuts, c: f64) -> Vec<f64> {
        let mut shares = vec![Precise::default(); self.bends.len()];
        for &(cut, share) in &active.cuts {
            for &index in self.paying(cut.chosen_at) {
                shares[index] = shares[index] + share;
            }
        }
        shares.iter().map(|share| c * share.rounded().min(1.0)).collect()
    }
}

pub fn fit(set: &TrainingSet, c: f64) -> Option<Solution> {
    let count = set.points.len();
    let most_pairs = set.positives.min(count - set.positives) as f64;
    let majority = if 2 * set.positives > count { 1.0 } else { -1.0 };
    let mut hinges = Hinges {
        set,
        majority,
        bends: vec![0.0; count],
        ranked: Vec::new(),
        indices: vec![0; count],
    };
    let mut active = hinges.minimise(c)?;
    if active.is_level_with_zero(most_pairs, c) {
        if active.cuts.iter().any(|(cut, _)| cut.pairs < most_pairs) {
            // The shares for w = 0 are the same at every C. At this one ‖w‖‖xᵢ‖ stays below ½,
            // so the whole smaller class pays, as it does at w = 0.
            let reach = set.points.iter().fold(0.0, |reach, point| point.length().max(reach));
            active = hinges.minimise(0.25 / (most_pairs * reach * reach))?;
        }
        active.w = PreciseXy::default();
    }
    let low = hinges.last_of_first_bends(active.w.rounded());
    let high = hinges.ranked[set.positives..].iter().copied().fold(f64::INFINITY, f64::min);
    let b = (low + high) / 2.0 + majority;
    Some(Solution::new(set, active.w, b, hinges.multipliers(&active, c), c))
}
