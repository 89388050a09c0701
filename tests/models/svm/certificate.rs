//! Checks that need no reference answer: a fit carries its own proof.

use math::geometry::{Xy, xy};
use models::svm::{self, Fit, Solution};

#[derive(Clone, Debug)]
pub struct Data {
    pub points: Vec<Xy>,
    pub is_positive: Vec<bool>,
}

pub fn dot(a: Xy, b: Xy) -> f64 {
    a.x * b.x + a.y * b.y
}

impl Data {
    pub fn of(negative: &[(f64, f64)], positive: &[(f64, f64)]) -> Self {
        let points: Vec<Xy> = negative.iter().chain(positive).map(|&(x, y)| xy(x, y)).collect();
        let is_positive = (0..points.len()).map(|index| index >= negative.len()).collect();
        Self { points, is_positive }
    }

    pub fn label(&self, index: usize) -> f64 {
        if self.is_positive[index] { 1.0 } else { -1.0 }
    }

    pub fn class(&self, is_positive: bool) -> Vec<Xy> {
        let labelled = self.points.iter().zip(&self.is_positive);
        labelled.filter(|(_, class)| **class == is_positive).map(|(&point, _)| point).collect()
    }

    /// Fits, and panics unless the result proves itself.
    pub fn certified(&self, c: Option<f64>) -> Fit {
        let fit = svm::fit(&self.points, &self.is_positive, c).unwrap();
        match &fit {
            Fit::Solved(solution) => self.assert_optimal(solution, c),
            Fit::Inseparable { witness } => {
                assert_eq!(c, None);
                assert_in_hull(*witness, &self.class(true));
                assert_in_hull(*witness, &self.class(false));
            }
        }
        fit
    }

    pub fn solved(&self, c: Option<f64>) -> Solution {
        match self.certified(c) {
            Fit::Solved(solution) => solution,
            inseparable => panic!("expected a solution, found {inseparable:?}"),
        }
    }

    /// The Karush–Kuhn–Tucker conditions and the duality gap, each to the rounding of its terms.
    fn assert_optimal(&self, solution: &Solution, c: Option<f64>) {
        let Solution { w, b, objective, support, multipliers, .. } = solution;
        let ceiling = c.unwrap_or(f64::INFINITY);
        let sizes = self.points.iter().map(|at| (w.x * at.x).abs() + (w.y * at.y).abs());
        let rounding = 1e-14 * sizes.fold(1.0, f64::max);
        let (mut balance, mut pull, mut pull_size) = (0.0, Xy::default(), Xy::default());
        let mut slack = 0.0;
        assert_eq!(multipliers.len(), self.points.len());
        for (index, (&point, &a)) in self.points.iter().zip(multipliers).enumerate() {
            let margin = self.label(index) * (dot(*w, point) + b);
            assert!((0.0..=ceiling).contains(&a), "multiplier {a}");
            assert!(a == 0.0 || margin <= 1.0 + rounding, "a = {a} at margin {margin}");
            assert!(a == ceiling || margin >= 1.0 - rounding, "a = {a} at margin {margin}");
            if (margin - svm::SUPPORT_MARGIN).abs() > rounding {
                assert_eq!(support.binary_search(&index).is_ok(), margin < svm::SUPPORT_MARGIN);
            }
            balance += a * self.label(index);
            pull = pull + point * (a * self.label(index));
            pull_size = pull_size + xy(point.x.abs(), point.y.abs()) * a;
            slack += if a == ceiling { a * (1.0 - margin) } else { 0.0 };
        }
        let total: f64 = multipliers.iter().sum();
        let summing = 1e-14 * self.points.len() as f64;
        assert!(balance.abs() <= summing * total, "Σay = {balance}");
        assert!((pull - *w).length() <= summing * pull_size.length(), "Σayx = {pull:?}, w = {w:?}");
        let (primal, dual) = (dot(*w, *w) / 2.0 + slack, total - dot(*w, *w) / 2.0);
        for bound in [primal, dual] {
            let gap = (objective - bound).abs();
            assert!(gap <= (rounding + summing) * total, "{objective} against {bound}");
        }
    }
}

/// A point is outside a hull only if an axis, or the normal to two members, tells them apart.
fn assert_in_hull(witness: Xy, members: &[Xy]) {
    let size = members.iter().fold(0.0, |size, at| at.length().max(size));
    let corners = svm::hull(members);
    let normals = corners.iter().zip(corners.iter().cycle().skip(1));
    let normals = normals.map(|(&from, &to)| (to - from).perpendicular().unit());
    for direction in normals.chain([xy(1.0, 0.0), xy(-1.0, 0.0), xy(0.0, 1.0), xy(0.0, -1.0)]) {
        let is_behind = |&member: &Xy| dot(member - witness, direction) <= 1e-14 * size;
        assert!(members.iter().any(is_behind), "{witness:?} is outside a hull");
    }
}
