//! Minimises ½‖w‖² + C·h(w) over the plane, where h is the greatest of many affine functions.
//!
//! Each function is a *cut*: choose k points from each class, and it is their total shortfall
//! Σ(1 − yᵢ(w·xᵢ + b)) = 2k − w·Σyᵢxᵢ, in which b cancels. There are too many to list, so Kelley's
//! cutting-plane method asks for the highest cut at the current w, and moves to the minimum under
//! the cuts seen so far. At most three cuts hold that minimum in place, and it has a closed form.
//! The method therefore ends at the exact solution, and ties among points need no special care.

use math::geometry::Xy;
use math::geometry::precise::{Precise, PreciseXy};

/// A cut that is higher by less than this share of its terms is level with the others.
const LEVEL: f64 = 1e-24;
/// Many times what any data set has been seen to need.
const MAX_PIVOTS: usize = 5000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cut {
    /// k, the number of points chosen from each class.
    pub pairs: f64,
    /// Σyᵢxᵢ over the chosen points.
    pub pull: PreciseXy,
    /// Σ|xᵢ| over the chosen points as they were given, which bounds their rounding.
    pub size: Xy,
    /// The w at which the points were chosen. Choosing there again names them.
    pub chosen_at: Xy,
}

impl Cut {
    /// How much higher than `other` this cut is at `w`, beyond the error of saying so.
    fn rise_over(&self, other: &Self, w: PreciseXy) -> f64 {
        let rise = self.offset_from(other) - w.dot(self.pull - other.pull);
        rise.rounded() - LEVEL * absolute_dot(w.rounded(), self.size + other.size)
    }

    fn offset_from(&self, other: &Self) -> Precise {
        Precise::of(2.0 * (self.pairs - other.pairs))
    }
}

fn absolute_dot(w: Xy, size: Xy) -> f64 {
    w.x.abs() * size.x + w.y.abs() * size.y
}

/// The point where one, two or three cuts are level and w = CΣθⱼ·pullⱼ, with Σθⱼ = 1.
#[derive(Clone, Debug)]
pub struct ActiveCuts {
    pub w: PreciseXy,
    /// Each cut with its share θⱼ.
    pub cuts: Vec<(Cut, Precise)>,
}

impl ActiveCuts {
    fn of_one(cut: Cut, c: Precise) -> Self {
        Self { w: cut.pull * c, cuts: vec![(cut, Precise::of(1.0))] }
    }

    /// Each part of w has its own formula: summing the pulls would cancel badly at large C.
    fn of_two(p: Cut, q: Cut, c: Precise) -> Self {
        let (edge, offset) = (p.pull - q.pull, p.offset_from(&q));
        let square = edge.dot(edge);
        let across = edge.perpendicular() * (c * q.pull.cross(p.pull) / square);
        let share_p = (offset / c - q.pull.dot(edge)) / square;
        let share_q = (p.pull.dot(edge) - offset / c) / square;
        Self { w: edge * (offset / square) - across, cuts: vec![(p, share_p), (q, share_q)] }
    }

    /// Level cuts fix w by Cramer's rule. The shares are barycentric coordinates of w/C.
    fn of_three(p: Cut, q: Cut, r: Cut, c: Precise) -> Self {
        let (to_q, to_r) = (q.pull - p.pull, r.pull - p.pull);
        let turned = to_q * r.offset_from(&p) - to_r * q.offset_from(&p);
        let w = turned.perpendicular() * (Precise::of(1.0) / to_q.cross(to_r));
        let mean_pull = w * (Precise::of(1.0) / c);
        let area = |a: Cut, b: Cut| (a.pull - mean_pull).cross(b.pull - mean_pull);
        let [at_p, at_q, at_r] = [area(q, r), area(r, p), area(p, q)];
        let whole = at_p + at_q + at_r;
        Self { w, cuts: vec![(p, at_p / whole), (q, at_q / whole), (r, at_r / whole)] }
    }

    fn rise_of(&self, cut: &Cut) -> f64 {
        cut.rise_over(&self.cuts[0].0, self.w)
    }

    /// The minimum under these cuts and a `higher` one, which must be among those that hold it.
    /// It is the candidate with no negative share that leaves no cut above it.
    fn pivot(&self, higher: Cut, c: Precise) -> Option<Self> {
        let mut best = (f64::INFINITY, None);
        let mut consider = |candidate: Self| {
            let is_mean = candidate.cuts.iter().all(|(_, share)| share.rounded() >= 0.0);
            if is_mean && candidate.w.rounded().is_finite() {
                let rises = self.cuts.iter().map(|(cut, _)| candidate.rise_of(cut));
                let rise = rises.fold(0.0, f64::max);
                if rise < best.0 {
                    best = (rise, Some(candidate));
                }
            }
        };
        consider(Self::of_one(higher, c));
        for (index, &(cut, _)) in self.cuts.iter().enumerate() {
            consider(Self::of_two(higher, cut, c));
            for &(earlier, _) in &self.cuts[..index] {
                consider(Self::of_three(higher, cut, earlier, c));
            }
        }
        best.1
    }

    /// Whether w = 0 does as well, once the points may move by their own rounding error.
    /// `most_pairs` is the k of the highest cut at w = 0.
    pub fn is_level_with_zero(&self, most_pairs: f64, c: f64) -> bool {
        let w = self.w.rounded();
        let (mut gain, mut rounding) = ((w.x * w.x + w.y * w.y) / c, 0.0);
        for (cut, share) in &self.cuts {
            gain += share.rounded() * 2.0 * (most_pairs - cut.pairs);
            rounding += share.rounded() * 2.0 * f64::EPSILON * absolute_dot(w, cut.size);
        }
        gain <= rounding
    }
}

/// `None` if rounding keeps the method from finishing.
pub fn minimise(c: f64, highest_cut: &mut dyn FnMut(Xy) -> Cut) -> Option<ActiveCuts> {
    let mut seen = vec![highest_cut(Xy::default())];
    let mut active = ActiveCuts::of_one(seen[0], Precise::of(c));
    for _ in 0..MAX_PIVOTS {
        let higher = match seen.iter().rfind(|cut| active.rise_of(cut) > 0.0) {
            Some(&cut) => cut,
            None => {
                let cut = highest_cut(active.w.rounded());
                if active.rise_of(&cut) <= 0.0 {
                    return Some(active);
                }
                seen.push(cut);
                cut
            }
        };
        active = active.pivot(higher, Precise::of(c))?;
    }
    None
}
