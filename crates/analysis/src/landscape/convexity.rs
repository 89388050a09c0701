//! The chord inequality J((1 − s)a + sb) ≤ (1 − s)J(a) + sJ(b), and what can be said from it.
//!
//! One chord that breaks it refutes convexity. No number of chords that keep it proves anything,
//! so [`proof`] reads the formula and never samples.

use super::samples::{self, evenly_spread};
use formula::Objective;
use math::eigen::{Curvature, absolute_dot};
use math::geometry::{Point, Range, round_step, snap};
use math::order;
use std::cell::Cell;

/// Samples along a chord, before the extremes are refined.
const SAMPLES: usize = 256;
/// So many halvings of their spacing come down to the rounding of a share.
const HALVINGS: usize = 42;
/// Short chords are tried around this many points when no long one violates.
const CENTRES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chord {
    /// The s at which the objective is highest above the chord, or if it is nowhere above,
    /// lowest below.
    pub worst_share: f64,
    /// The objective minus the chord there. Zero if they agree throughout, to within rounding.
    pub excess: f64,
    /// Whether the excess is positive by more than rounding can explain.
    pub violates: bool,
    /// False if the chord ends outside the domain, or is seen to cross a gap or a pole. The other
    /// fields then describe the part that is defined.
    pub is_defined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// A quadratic whose Hessian has no negative eigenvalue.
    Eigenvalues,
    /// Built from convex parts by operations that keep convexity.
    Rules,
}

/// Why the objective is convex everywhere. `None` does not mean that it is not.
pub fn proof(objective: &Objective) -> Option<Proof> {
    let origin = Point::zero(objective.dimension());
    let curves_up = |it: Curvature| it.eigenvalues.iter().all(|&lambda| lambda >= 0.0);
    if objective.is_quadratic() && objective.curvature(&origin).is_some_and(curves_up) {
        return Some(Proof::Eigenvalues);
    }
    objective.is_convex_by_rules().then_some(Proof::Rules)
}

/// The objective along a segment.
struct Slice<'a> {
    objective: &'a Objective,
    ends: [Point; 2],
    heights: [f64; 2],
}

impl<'a> Slice<'a> {
    fn new(objective: &'a Objective, ends: [Point; 2]) -> Self {
        Self { objective, ends, heights: ends.map(|end| objective.value(&end)) }
    }

    fn at(&self, share: f64) -> Point {
        self.ends[0] + (self.ends[1] - self.ends[0]) * share
    }

    fn excess(&self, share: f64) -> f64 {
        let chord = (1.0 - share) * self.heights[0] + share * self.heights[1];
        self.objective.value(&self.at(share)) - chord
    }

    /// What rounding may add to the excess: in three values, and in the point between the ends.
    fn doubt(&self, share: f64) -> f64 {
        let ([a, b], between) = (self.ends, self.at(share));
        let gradient = self.objective.gradient(&between);
        let drift = absolute_dot(&gradient, &a) + absolute_dot(&gradient, &b);
        let error = |at: &Point| {
            self.objective.rounding(at).value + f64::EPSILON * self.objective.value(at).abs()
        };
        let errors = [error(&a), error(&b), error(&between), f64::EPSILON * drift];
        4.0 * errors.iter().filter(|error| error.is_finite()).sum::<f64>() + f64::MIN_POSITIVE
    }

    /// The share near `sampled` where `sign` times the excess peaks, and whether there is a pole.
    /// At a pole, or where only rounding is gained, it is `sampled` itself.
    fn peak(&self, sampled: f64, sign: f64) -> (f64, bool) {
        let meets_gap = Cell::new(false);
        let height = |share: f64| {
            let height = sign * self.excess(share);
            meets_gap.set(meets_gap.get() || !height.is_finite());
            height
        };
        let peak = samples::climb(&height, sampled, 1.0 / SAMPLES as f64, HALVINGS);
        let doubt = self.doubt(sampled);
        let is_pole = meets_gap.get()
            || !self.objective.is_total()
                && peak.y > doubt
                && [-1e-7, 1e-7].iter().all(|by| height(peak.x + by) < 0.8 * peak.y);
        (if !is_pole && peak.y > height(sampled) + doubt { peak.x } else { sampled }, is_pole)
    }
}

impl Chord {
    pub fn test(objective: &Objective, ends: [Point; 2]) -> Self {
        let slice = Slice::new(objective, ends);
        let share = |index: usize| (index + 1) as f64 / SAMPLES as f64;
        let excesses: Vec<f64> = (0..SAMPLES - 1).map(|index| slice.excess(share(index))).collect();
        let is_defined = excesses.iter().all(|excess| excess.is_finite());
        let mut chord = Self { worst_share: 0.5, excess: 0.0, violates: false, is_defined };
        let Some([lowest, highest]) = samples::extremes(&excesses) else { return chord };
        for (index, sign) in [(lowest, -1.0), (highest, 1.0)] {
            let (share, is_pole) = slice.peak(share(index), sign);
            chord.is_defined &= !is_pole;
            let excess = slice.excess(share);
            if sign * excess > slice.doubt(share) {
                chord = Self { worst_share: share, excess, violates: excess > 0.0, ..chord };
            }
        }
        chord
    }
}

/// A chord in the window that the objective rises above, chosen to be easy to see and to read.
pub fn violating_chord(objective: &Objective, window: &[Range]) -> Option<[Point; 2]> {
    if proof(objective).is_some() {
        return None;
    }
    let mut search = Search { objective, window, view_height: 0.0, best: None, best_score: 0.0 };
    if window.len() <= 2 {
        search.try_round_ends();
    }
    if search.best.is_none() {
        search.try_short_chords();
        return search.best.map(|ends| search.rounded(ends));
    }
    search.best
}

struct Search<'a> {
    objective: &'a Objective,
    window: &'a [Range],
    /// The range of values that a plot shows beside the chord's own. In two variables the chord
    /// is drawn on its own slice, so there are none.
    view_height: f64,
    best: Option<[Point; 2]>,
    best_score: f64,
}

impl Search<'_> {
    /// Every chord between round points, clear of the window's edges so that it can be dragged.
    fn try_round_ends(&mut self) {
        let divisions = if self.window.len() == 1 { 24.0 } else { 10.0 };
        let marks = |axis: usize| {
            let range = self.window[axis];
            range.padded(-0.04, -0.04).multiples(round_step(range.width() / divisions))
        };
        // Chords then run from left to right.
        let points = order::sorted_by(&samples::lattice(self.window.len(), &marks), &|at| at[0]);
        if self.window.len() == 1 {
            self.view_height =
                Range::holding(points.iter().map(|at| self.objective.value(at))).width();
        }
        for (index, &to) in points.iter().enumerate() {
            points[..index].iter().for_each(|&from| self.consider([from, to]));
        }
    }

    /// Chords of several lengths along the direction that curves down most. Where none does, a
    /// kink still may, so the direction is arbitrary.
    fn try_short_chords(&mut self) {
        let dimension = self.window.len();
        let widths: Point = self.window.iter().map(|range| range.width()).collect();
        for index in 0..CENTRES {
            let centre = samples::point_at(self.window, &evenly_spread(index, dimension));
            let direction = match Curvature::of(&self.objective.hessian(&centre)) {
                Some(it) if it.eigenvalues[0] < 0.0 => it.eigenvectors[0],
                _ => {
                    let turn = evenly_spread(index * index + 1, dimension);
                    (0..dimension).map(|i| (turn[i] - 0.5) * widths[i]).collect()
                }
            };
            let across: Point = (0..dimension).map(|i| direction[i] / widths[i]).collect();
            for length in [0.3, 0.1, 0.03, 0.008, 0.002] {
                let half = direction * (length / across.norm());
                self.consider([centre - half, centre + half]);
            }
        }
    }

    fn contains(&self, ends: &[Point; 2]) -> bool {
        ends.iter().all(|end| self.window.iter().zip(&**end).all(|(it, &x)| it.contains(x)))
    }

    /// Scores a chord by its length, and by the share of the picture's height that its gap fills.
    fn consider(&mut self, ends: [Point; 2]) {
        if !self.contains(&ends) {
            return;
        }
        let slice = Slice::new(self.objective, ends);
        let (mut share, mut above, mut below) = (0.5, 0.0, 0.0_f64);
        for sample in [0.5, 0.21, 0.77] {
            let excess = slice.excess(sample);
            below = below.max(-excess);
            if excess > above && excess.is_finite() {
                (share, above) = (sample, excess);
            }
        }
        let height = (slice.heights[1] - slice.heights[0]).abs() + above + 4.0 * below;
        let span =
            self.window.iter().enumerate().map(|(i, it)| (ends[1][i] - ends[0][i]) / it.width());
        let score = above / (height + self.view_height) * span.collect::<Point>().norm().sqrt();
        if score > self.best_score && above > slice.doubt(share) {
            let chord = Chord::test(self.objective, ends);
            // A chord across a pole or a gap is a last resort.
            let score = if chord.is_defined { score } else { 1e-6 * score };
            if chord.violates && score > self.best_score {
                (self.best, self.best_score) = (Some(ends), score);
            }
        }
    }

    /// The roundest ends nearby that keep half the excess.
    fn rounded(&self, ends: [Point; 2]) -> [Point; 2] {
        let exact = Chord::test(self.objective, ends);
        let candidates = [1e1, 1e2, 1e3, 1e4, 1e5].into_iter().map(|divisions| {
            let round =
                |(range, &x): (&Range, &f64)| snap(x, round_step(range.width() / divisions));
            ends.map(|end| self.window.iter().zip(&*end).map(round).collect())
        });
        let is_as_good = |ends: &[Point; 2]| {
            let chord = Chord::test(self.objective, *ends);
            chord.excess >= exact.excess / 2.0 && chord.is_defined == exact.is_defined
        };
        candidates.filter(|ends| self.contains(ends)).find(is_as_good).unwrap_or(ends)
    }
}
